// A table as it was read, to put right before it becomes a scenario.

import { keepWaiting, read, settle, stopWaiting, waitingTables } from "../model/arrivals.js";
import { aside, box, button, count, fill, h } from "../parts/dom.js";
import { acceptDrops } from "../parts/files.js";
import { attempt, failure } from "../parts/messages.js";
import { Refusal } from "../server.js";
import { header } from "./header.js";
import { ImportOptions } from "./import-options.js";
import { ImportTable } from "./import-table.js";

/** @param {string} key @returns {Promise<void>} */
export async function importScreen(key) {
  const arrival = (await waitingTables()).find((table) => table.key === key);
  if (!arrival) throw new Refusal({ cause: "this import is finished, or was begun in another browser" });
  const [verdict, outcome] = [h("p", { role: "status" }), box("outcome")];
  /** @type {Draft | null} */
  let draft = null;
  let reading = new AbortController();
  const use = button(
    "Use these sites",
    () =>
      attempt(outcome, "Opening", async () => {
        if (!draft || !options.check()) return;
        const address = await settle(arrival, draft);
        await stopWaiting(key);
        location.replace(address);
      }),
    "primary",
  );

  const reread = async () => {
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    [draft, use.disabled] = [null, true];
    fill(verdict, h("span", { className: "busy" }, "Reading"));
    try {
      await keepWaiting(key, arrival);
      const opened = await read(arrival, signal);
      signal.throwIfAborted();
      [draft, use.disabled] = [opened.draft, !opened.draft];
      fill(outcome);
      fill(verdict, summary(opened));
      if (opened.table) {
        options.show(opened.table);
        table.show(opened.table, opened.draft);
      }
    } catch (error) {
      if (signal.aborted) return;
      fill(verdict, "It could not be read.");
      fill(outcome, failure(error, options.spell, button("Try again", reread)));
    }
  };
  const options = new ImportOptions(arrival, reread);
  const table = new ImportTable(arrival, options.spell, reread);
  const cancel = button("Cancel", () => stopWaiting(key).then(() => location.replace("?home")));
  acceptDrops(() =>
    fill(outcome, box("message warning", h("p", {}, "Finish or cancel this import before you drop another file."))),
  );
  const bar = box("import-bar", box("", h("h1", {}, arrival.name), verdict), box("actions", cancel, use));
  const advice = aside("Choose a cell to type over it, or untick a row to leave it out. Your file is not changed.");
  document.title = `${arrival.name} · landgrab`;
  fill(
    document.body,
    header(),
    h("main", { className: "page import" }, bar, outcome, options.element, advice, table.element),
  );
  await reread();
}

/** @param {Opened} opened @returns {string} */
function summary({ draft, table }) {
  /** @type {(kind: string) => number} */
  const all = (kind) => table?.findings.filter((finding) => finding.kind === kind).length ?? 0;
  if (!draft) return `${count(all("error"), "thing")} to put right. Each is marked in red below, with the way out.`;
  const sets = [
    draft.bonuses.length > 0 && count(draft.bonuses.length, "bonus", "bonuses"),
    draft.caps.length > 0 && count(draft.caps.length, "cap"),
  ];
  const doubts = all("doubt") ? ` ${count(all("doubt"), "point")} to check, in amber below.` : "";
  return `Read ${[count(draft.sites.length, "site"), ...sets].filter(Boolean).join(", ")}.${doubts}`;
}
