// The cells of a table, with each note and error beside the one that it is about.

import { roughly, textOf } from "../model/draft.js";
import { box, button, fill, h, idOf } from "../parts/dom.js";
import { explained, sentence } from "../parts/messages.js";
import { Pager } from "../parts/pager.js";
import { COLUMNS, filledColumns, letters } from "./import-options.js";

/** Columns past this many are shown only if they are used. */
const MOST_COLUMNS = 30;
const NEAR = 10;
const KINDS = { error: "error", doubt: "warning", omission: "info", decision: "info", remark: "info" };

export class ImportTable {
  /** @type {HTMLElement} */
  #general = box("findings");
  /** @type {HTMLElement} */
  #cells = h("div", { className: "grid cells" });
  /** @type {Pager} */
  #pager = new Pager(() => this.#draw());
  /** @type {HTMLElement} */
  element = box("", this.#general, this.#pager.element, this.#cells);
  /** @type {Preview | null} */
  #preview = null;
  /** The site that each row became. @type {Map<number, Row>} */
  #sites = new Map();
  /** @type {Arrival} */
  #arrival;
  /** @type {import("../parts/messages.js").Speller} */
  #spell;
  /** @type {() => void} */
  #changed;

  /** @param {Arrival} arrival @param {import("../parts/messages.js").Speller} spell @param {() => void} changed */
  constructor(arrival, spell, changed) {
    [this.#arrival, this.#spell, this.#changed] = [arrival, spell, changed];
  }

  /** @param {Preview} preview @param {Draft | null} draft @returns {void} */
  show(preview, draft) {
    const place = preview.rows.findIndex((row) => row.number === preview.findings[0]?.rows[0]);
    if (!this.#preview && !draft) this.#pager.turnTo(place);
    this.#preview = preview;
    this.#sites = new Map(draft?.sites.map((site, at) => [preview.site_rows[at], site]));
    const numbers = new Set(preview.rows.map((row) => row.number));
    const [placed, unplaced] = [true, false].map((wanted) =>
      preview.findings.filter((it) => numbers.has(it.rows[0]) === wanted),
    );
    const jumps = placed
      .filter(({ kind }) => KINDS[kind] !== "info")
      .toSorted((a, b) => a.rows[0] - b.rows[0])
      .map(({ rows: [number], kind }) =>
        button(
          `Row ${number}`,
          () => {
            this.#pager.turnTo(preview.rows.findIndex((row) => row.number === number));
            this.#draw();
            this.#focus(`${number}:use`);
          },
          `small ${KINDS[kind]}`,
        ),
      );
    const [grave, mild] = [true, false].map((wanted) =>
      unplaced.filter(({ kind }) => (KINDS[kind] !== "info") === wanted),
    );
    const notes =
      mild.length > 0 &&
      h("ul", { className: "quiet" }, ...mild.map(({ text }) => h("li", {}, ...sentence(text, this.#spell))));
    fill(
      this.#general,
      ...grave.map((finding) => this.#message(finding)),
      notes,
      jumps.length > 0 && box("actions", h("span", { className: "quiet" }, "Go to"), ...jumps),
    );
    this.#draw();
  }

  /** @param {Finding} finding @returns {HTMLElement} */
  #message({ kind, text, help }) {
    const words = kind === "error" ? explained({ cause: text, help }, this.#spell) : sentence(text, this.#spell);
    return box(`message ${KINDS[kind]}`, h("p", {}, ...words));
  }

  /** @returns {void} */
  #draw() {
    const preview = this.#preview;
    if (!preview) return;
    const focused = document.activeElement;
    const roles = new Map(Object.entries(preview.columns).map(([name, column]) => [column, name]));
    const columns = filledColumns(preview).filter((column, place) => place < MOST_COLUMNS || roles.has(column));
    const headings = columns.map((column) =>
      h(
        "th",
        { scope: "col" },
        letters(column),
        " ",
        roles.has(column) && h("span", { className: "role" }, COLUMNS[roles.get(column) ?? ""]),
      ),
    );
    const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Row"), ...headings));
    const rows = this.#pager.of(preview.rows).flatMap((row) => this.#rows(row, columns, roles, preview));
    const scrolled = this.#cells.scrollLeft;
    this.#cells.hidden = rows.length === 0;
    // A cell that is being typed in loses the focus as it is replaced, and is not finished.
    if (focused instanceof HTMLInputElement && focused.dataset.cell) focused.onblur = null;
    fill(this.#cells, h("table", { ariaLabel: "The table as it was read" }, head, h("tbody", {}, ...rows)));
    this.#cells.scrollLeft = scrolled;
    if (!(focused instanceof HTMLInputElement) || !focused.dataset.cell) return;
    const again = this.#focus(focused.dataset.cell);
    if (again?.type !== "text") return;
    if (focused.value !== focused.defaultValue) again.value = focused.value;
    again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  /** @param {string} cell @returns {HTMLInputElement | undefined} */
  #focus(cell) {
    const input = this.#cells.querySelector(`[data-cell="${cell}"]`);
    if (!(input instanceof HTMLInputElement)) return;
    input.focus();
    return input;
  }

  /** A row of cells, and one of messages if it has any. @param {PreviewRow} row @param {number[]} columns @param {Map<number, string>} roles @param {Preview} preview @returns {HTMLElement[]} */
  #rows({ number, cells }, columns, roles, preview) {
    const { amendments } = this.#arrival;
    const findings = preview.findings.filter((finding) => finding.rows.includes(number));
    // A note on rows that are near each other is worded once, and the others are only marked.
    const messages = findings
      .filter(({ rows }) => !rows.some((other) => other < number && other >= number - NEAR))
      .map((finding) => this.#message(finding));
    const said = h("td", { colSpan: columns.length + 1 }, ...messages);
    const site = this.#sites.get(number);
    const use = h("input", {
      type: "checkbox",
      checked: !amendments.left_out.includes(number),
      ariaLabel: `Use row ${number}`,
    });
    use.dataset.cell = `${number}:use`;
    use.onchange = () => {
      amendments.left_out = [
        ...amendments.left_out.filter((other) => other !== number),
        ...(use.checked ? [] : [number]),
      ];
      this.#changed();
    };
    /** @type {(column: number) => HTMLElement} */
    const cell = (column) => {
      const text = cells[column] ?? "";
      const input = h("input", {
        defaultValue: text,
        ariaLabel: `Cell ${letters(column)}${number}`,
        size: Math.min(Math.max(text.length, 6), 28),
      });
      input.dataset.cell = `${number}:${column}`;
      const commit = () => {
        if (input.value === input.defaultValue || !input.isConnected) return;
        input.defaultValue = input.value;
        const others = amendments.corrections.filter((it) => it.row !== number || it.column !== column);
        amendments.corrections = [...others, { row: number, column, text: input.value }];
        this.#changed();
      };
      input.onblur = commit;
      input.onkeydown = ({ key }) => {
        if (key === "Enter") commit();
      };
      const finding = findings.find((it) => it.column === column);
      if (finding?.kind === "error") input.ariaInvalid = "true";
      if (finding && messages.length > 0) input.setAttribute("aria-describedby", idOf(said));
      const amount = textOf(site, { cost_column: "cost", gain_column: "gain" }[roles.get(column) ?? ""] ?? "");
      const asRead =
        amount &&
        amount !== text &&
        h("span", { className: "as-read" }, `= ${roughly(amount).toLocaleString("en", { maximumFractionDigits: 8 })}`);
      return h(
        "td",
        { className: `${roles.has(column) ? "" : "unused"} ${finding ? KINDS[finding.kind] : ""}` },
        box("cell", input, asRead),
      );
    };
    const isOut = !use.checked || (this.#sites.size > 0 && !site);
    const className = number === preview.header?.number ? "heading" : isOut ? "left-out" : "";
    const name = h(
      "th",
      { scope: "row", className: findings[0] ? KINDS[findings[0].kind] : "" },
      h("label", { className: "tick" }, use, String(number)),
    );
    const own = h("tr", { className }, name, ...columns.map(cell));
    return messages.length > 0 ? [own, h("tr", { className: "said" }, said)] : [own];
  }
}
