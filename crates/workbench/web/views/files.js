// Downloads, and certificates in and out.

import { downloadWork } from "../model/work.js";
import { aside, box, button, h, labelled, select } from "../parts/dom.js";
import { chooser, download, stem } from "../parts/files.js";
import { attempt } from "../parts/messages.js";
import { answer, checkSize, post, Refusal, upload } from "../server.js";

/** @typedef {import("../model/desk.js").Desk} Desk */

/** @param {Desk} desk @param {string} name @param {object} found @returns {Promise<void>} */
export async function downloadRendered(desk, name, found) {
  const text = await (await post("render", { answer: found, page: { period: desk.work.period } })).text();
  // Without this mark, Excel reads a CSV file in a local code page.
  download(name, name.endsWith(".csv") ? `\ufeff${text}` : text);
}

/** @param {Desk} desk @param {string} [kind] @returns {string} */
function nameOf(desk, kind) {
  return stem(desk.draft.top.name, desk.work.cases.length > 1 ? desk.work.cases[desk.index].name : "", kind);
}

/** @param {Desk} desk @returns {HTMLElement} */
function downloads(desk) {
  const outcome = box("outcome");
  /** @type {(label: string, format: string) => HTMLElement} */
  const scenario = (label, format) =>
    button(label, () =>
      attempt(outcome, "Writing", async () => {
        const found = await answer({ steps: [{ request: { export: { source: desk.source, format } } }] });
        download(`${nameOf(desk)}.${format}`, found.answer.document?.text ?? "");
      }),
    );
  /** @type {(label: string, kind: string, ending: string, part: (report: Reported) => object) => HTMLElement} */
  const result = (label, kind, ending, part) =>
    button(
      label,
      () =>
        attempt(outcome, "Writing", async () => {
          if (!desk.known)
            throw new Refusal({
              cause: "there is no answer to these figures yet",
              help: "try again when the Advice tab shows one",
            });
          await downloadRendered(desk, `${nameOf(desk, kind)}.${ending}`, part(desk.known.report));
        }),
      ending === "html" ? "primary" : "",
    );
  const period = select(["year", "quarter", "month", "week", "turn"].map((word) => [word, word]));
  period.oninput = () => desk.set({ period: period.value });
  desk.watch(() => {
    period.value = desk.work.period;
  });
  return h(
    "section",
    {},
    h("h2", {}, "Download"),
    aside("The report and the tables hold the answer as it stands now."),
    box(
      "actions",
      result("Report for a board", "report", "html", (report) => ({ report })),
      labelled("It calls a turn a", period),
    ),
    box(
      "actions",
      result("Sites as CSV", "sites", "csv", ({ sites }) => ({ sites })),
      result("Expected game as CSV", "game", "csv", ({ advice }) => ({ advice })),
      result("Openings as CSV", "openings", "csv", ({ openings }) => ({ openings })),
    ),
    box(
      "actions",
      scenario("Scenario as TOML", "toml"),
      scenario("Scenario as JSON", "json"),
      button("All my work", () => downloadWork(desk.work)),
    ),
    outcome,
  );
}

/** Where a task says what it found of the draft. An edit cancels it, and takes its words away. @param {Desk} desk @returns {{outcome: HTMLElement, run: (busy: string, task: (signal: AbortSignal) => Promise<Child>) => Promise<void>}} */
function aboutDraft(desk) {
  const outcome = box("outcome");
  let [running, draft] = [new AbortController(), desk.draft];
  desk.watch(() => {
    if (desk.draft === draft) return;
    draft = desk.draft;
    running.abort();
    if (outcome.hasChildNodes()) outcome.replaceChildren(aside("The figures have changed since, so do it again."));
  });
  /** @type {(busy: string, task: (signal: AbortSignal) => Promise<Child>) => Promise<void>} */
  const run = (busy, task) => {
    running.abort();
    running = new AbortController();
    return attempt(outcome, busy, () => task(running.signal));
  };
  return { outcome, run };
}

/** @param {Desk} desk @returns {HTMLElement} */
function certifying(desk) {
  const { outcome, run } = aboutDraft(desk);
  const question = select([
    ["advice", "The range of the advice"],
    ["value", "The gain that we can guarantee"],
    ["winner", "Who wins"],
    ["budget", "The cash that we need"],
  ]);
  const times = [...new Set([2, 10, 30, 60].map((seconds) => Math.min(seconds, desk.seconds)))];
  const seconds = select(
    times.map((time) => [String(time), `${time} s`]),
    String(times[1] ?? times[0]),
  );
  const certify = button("Download a certificate", () =>
    run("Searching, and recording the proof", async (signal) => {
      const [name, request] = [
        `${nameOf(desk, question.value)}.proof`,
        { source: desk.source, question: question.value, seconds: Number(seconds.value) },
      ];
      const bytes = new Uint8Array(await (await post("certify", request, signal)).arrayBuffer());
      const cut = bytes.indexOf("\n".charCodeAt(0)) + 1;
      download(name, bytes.subarray(cut));
      const { text } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, cut)));
      return box(
        "message info",
        h("p", {}, `${name} proves what is marked as proved here. Keep the scenario with it.`),
        h("pre", { tabIndex: 0 }, text),
      );
    }),
  );
  const advice = aside(
    "A certificate is a proof that anyone can check without trusting the solver. It takes a search of its own, so its range may differ from the one on the screen.",
  );
  return h(
    "section",
    {},
    h("h2", {}, "Certify"),
    advice,
    box("actions", labelled("What to prove", question), labelled("Search for", seconds), certify),
    outcome,
  );
}

/** @param {Desk} desk @param {Child} scenarioFile @returns {{element: HTMLElement, check: (file: File) => Promise<void>}} */
export function filesView(desk, scenarioFile) {
  const { outcome, run } = aboutDraft(desk);
  /** @type {(file: File) => Promise<void>} */
  const check = async (file) => {
    await run(`Checking ${file.name}`, async (signal) => {
      checkSize(
        file,
        desk.start.limits.certificate_bytes,
        "download the scenario, and check it with `landgrab verify`",
      );
      const response = await upload("verify", { source: desk.source }, file, signal).catch((error) => {
        const rejection = error instanceof Refusal && error.fault.rejection;
        if (!rejection) throw error;
        const help = rejection.other_scenario
          ? "it was made for other figures; open the case that it was made for"
          : `it fails at ${rejection.position}; make it again`;
        throw new Refusal({ cause: `${file.name} is rejected: ${error.fault.cause}`, help });
      });
      return box("message success", h("pre", { tabIndex: 0 }, (await response.json()).text));
    });
    outcome.scrollIntoView({ block: "nearest" });
  };
  const zone = box(
    "card drop",
    h("p", {}, "Drop a certificate here, to check it against this case."),
    chooser("Choose a certificate", check),
  );
  return {
    element: box(
      "",
      scenarioFile,
      downloads(desk),
      certifying(desk),
      h("section", {}, h("h2", {}, "Check a certificate"), zone, outcome),
    ),
    check,
  };
}
