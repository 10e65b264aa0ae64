// The first screen: a file, pasted cells, an example, or earlier work.

import { admit, arrivalOf, fromExample, fromFile, settle, stopWaiting, waitingTables } from "../model/arrivals.js";
import { blankDraft } from "../model/draft.js";
import { confirmed } from "../parts/dialog.js";
import { aside, box, button, count, fill, h, labelled } from "../parts/dom.js";
import { acceptDrops, chooser } from "../parts/files.js";
import { attempt } from "../parts/messages.js";
import { call } from "../server.js";
import { header } from "./header.js";

/** @param {Start} start @returns {Promise<void>} */
export async function startScreen(start) {
  const outcome = box("outcome");
  /** @type {(arrive: () => Promise<Arrival> | Arrival) => Promise<void>} */
  const open = async (arrive) => {
    await attempt(outcome, "Reading", async () => location.assign(await admit(await arrive())));
    outcome.scrollIntoView({ block: "nearest" });
  };
  /** @type {(file: File) => unknown} */
  const take = (file) => open(() => fromFile(file, start));
  /** @type {(text: string) => unknown} */
  const takeCells = (text) =>
    open(() => arrivalOf(text.includes("\t") ? "Pasted cells.tsv" : "Pasted text", new Blob([text])));
  acceptDrops(take);
  const cells = h("textarea", {
    rows: 4,
    required: true,
    placeholder: "Name\tPrice\tEBITDA\nHarbour\t500k\t90k\nBeach\t400k\t65k",
  });
  document.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain");
    // A spreadsheet also puts a picture of the cells on the clipboard, so text comes first.
    if (text?.trim().includes("\n") && !cells.value) takeCells(text);
    else if (!text && event.clipboardData?.files[0]) take(event.clipboardData.files[0]);
  };
  const paste = h(
    "form",
    { className: "card" },
    h("h2", {}, "Or paste cells"),
    labelled("Copy them from your spreadsheet, with their headings", cells),
    h("button", {}, "Read these cells"),
  );
  paste.onsubmit = (event) => {
    event.preventDefault();
    takeCells(cells.value);
  };
  const blank = button(
    "Start with no sites",
    () =>
      attempt(outcome, "Opening", async () => location.assign(await settle(arrivalOf("", new Blob()), blankDraft()))),
    "link",
  );
  const examples = start.examples.map(({ name, about }) =>
    h(
      "button",
      { type: "button", className: "card", onclick: () => open(() => fromExample(name)) },
      h("b", {}, name),
      h("span", { className: "quiet" }, about),
    ),
  );
  const main = h(
    "main",
    { className: "page start" },
    h("h1", {}, "What should we buy first?"),
    h(
      "p",
      { className: "lead" },
      "Bring a list of the sites that you and a rival both want. landgrab says what to buy now, what each site is worth, and what you can be sure of whatever the rival does.",
    ),
    box(
      "ways",
      box(
        "card drop",
        h("h2", {}, "Drop a spreadsheet here"),
        aside(
          "A row for each site, with its name, its price and what it earns. CSV, XLSX, XLS and ODS are read, and so are scenario files.",
        ),
        chooser("Choose a file", take, "primary"),
      ),
      paste,
    ),
    outcome,
    await earlierWork(start, outcome),
    h("section", {}, h("h2", {}, "Try an example"), box("examples", ...examples)),
    h("footer", {}, h("p", {}, blank), aside(`Nothing leaves this machine. Your work is kept in ${start.folder}.`)),
  );
  fill(document.body, header(h("span", { className: "quiet" }, `version ${start.version}`)), main);
}

/** @param {Start} start @param {HTMLElement} outcome @returns {Promise<Child>} */
async function earlierWork(start, outcome) {
  /** @type {(href: string, name: string, about: string, remove: () => Promise<unknown>) => HTMLElement} */
  const entry = (href, name, about, remove) => {
    const removal = button(
      "Delete",
      async () => {
        if (
          !(await confirmed(
            `Delete “${name}”?`,
            "Delete",
            h("p", {}, "Its cases and edits are lost for good. The file that it came from is not touched."),
          ))
        )
          return;
        await attempt(outcome, "Deleting", () => remove().then(() => location.assign("?home")));
      },
      "small",
    );
    removal.ariaLabel = `Delete ${name}`;
    return h("li", {}, h("a", { href }, name), h("span", { className: "quiet" }, about), removal);
  };
  const tables = (await waitingTables()).map(({ key, name }) =>
    entry(`?import=${key}`, name, "Its import is not finished", () => stopWaiting(key)),
  );
  const works = start.works.map(({ id, name, sites, cases, modified }) => {
    const when = new Date(1000 * modified).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      const { revision } = await (await call(`works/${id}/status`)).json();
      await call(`works/${id}`, { method: "DELETE", headers: { "If-Match": revision } });
    };
    return entry(
      `?work=${id}`,
      name ?? "Untitled",
      cases ? `${count(sites, "site")} · ${count(cases, "case")} · ${when}` : "It cannot be read",
      remove,
    );
  });
  return (
    tables.length + works.length > 0 &&
    h("section", {}, h("h2", {}, "Carry on"), h("ul", { className: "works" }, ...tables, ...works))
  );
}
