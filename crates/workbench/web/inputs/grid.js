// A draft's sites, bonuses or caps, as a table that sorts, filters and takes pasted cells.

import { membersOf, roughly, textOf, withoutRow, withRows } from "../model/draft.js";
import { box, button, count, fill, h } from "../parts/dom.js";
import { empty } from "../parts/messages.js";
import { Pager } from "../parts/pager.js";
import { GridRow, labelOf } from "./grid-row.js";

/** @typedef {import("./grid-row.js").Column} Column */
/** @typedef {{one: string, many: string, whenEmpty: string}} Words */

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export class Grid {
  /** Hears of an edit that may have done more than was meant. @type {(text: string) => void} */
  onWarning = () => {};
  /** @type {import("../model/desk.js").Desk} */
  #desk;
  /** @type {List} */
  #list;
  /** @type {Column[]} */
  #columns;
  /** @type {Words} */
  #words;
  /** The rows that pass the filter, as they are sorted. Typing does not move one. @type {number[]} */
  #order = [];
  /** Those on the page. @type {Map<number, GridRow>} */
  #rows = new Map();
  /** @type {{column: Column, sign: number} | null} */
  #sort = null;
  /** The case and the number of rows that the order was made for. @type {string} */
  #shape = "";
  /** @type {HTMLInputElement} */
  #filter = h("input", { type: "search", oninput: () => this.#arrange() });
  /** @type {Pager} */
  #pager = new Pager(() => this.#turn());
  /** @type {HTMLTableSectionElement} */
  #body = h("tbody", { onkeydown: (event) => this.#move(event), onpaste: (event) => this.#paste(event) });
  /** @type {HTMLElement} */
  #nothing = box("");
  /** @type {HTMLElement[]} */
  #headings;
  /** @type {HTMLElement} */
  #table;

  /** @param {import("../model/desk.js").Desk} desk @param {List} list @param {Column[]} columns @param {Words} words @param {Child[]} tools */
  constructor(desk, list, columns, words, ...tools) {
    [this.#desk, this.#list, this.#words] = [desk, list, words];
    this.#columns = [...columns, { key: "delete", label: "Delete", rank: null, cell: (at) => this.#deleter(at) }];
    this.#headings = this.#columns.map((column) =>
      h(
        "th",
        { scope: "col", className: `${column.key} ${column.isNumber ? "number" : ""}` },
        column.rank === null ? h("span") : button("", () => this.#sortBy(column)),
      ),
    );
    this.#filter.ariaLabel = this.#filter.placeholder = `Filter the ${words.many}`;
    this.#table = h("table", { ariaLabel: words.many }, h("thead", {}, h("tr", {}, ...this.#headings)), this.#body);
    /** @type {HTMLElement} */
    this.element = box(
      "list",
      box("tools", this.#filter, ...tools, this.#pager.element),
      box("grid", this.#table, this.#nothing),
    );
    desk.watch(() => this.#sync());
  }

  /** Adds rows, and goes to the first of them. @param {Row[]} rows @param {string} key @returns {void} */
  add(rows, key) {
    const { draft } = this.#desk;
    const first = draft[this.#list].length;
    this.#desk.edit(
      withRows(
        draft,
        this.#list,
        rows.map((row, index) => [first + index, row]),
      ),
    );
    this.focus(first, key);
  }

  /** Brings a row into view, whatever the filter and the page. @param {number} at @returns {GridRow | undefined} */
  reveal(at) {
    if (!this.#order.includes(at)) {
      this.#filter.value = "";
      this.#arrange();
    }
    if (!this.#rows.has(at)) {
      this.#pager.turnTo(this.#order.indexOf(at));
      this.#draw();
    }
    const [row, frame] = [this.#rows.get(at), this.#table.parentElement];
    const left = frame?.scrollLeft ?? 0;
    row?.element.scrollIntoView({ block: "nearest" });
    frame?.scrollTo({ left });
    return row;
  }

  /** @param {number} at @param {string | null} key @returns {void} */
  focus(at, key) {
    const control = this.reveal(at)?.controls[this.#columns.findIndex((column) => column.key === key)];
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  /** @param {number} at @returns {{element: HTMLElement, sync: () => void}} */
  #deleter(at) {
    const desk = this.#desk;
    const element = button(
      "✕",
      () => {
        const place = this.#order.indexOf(at);
        const sets =
          this.#list === "sites"
            ? desk.draft.bonuses.filter((set) => !set.need && membersOf(desk.draft, set).includes(at)).length
            : 0;
        if (sets > 0) {
          this.onWarning(
            `“${desk.draft.sites[at].id}” was needed for ${count(sets, "bonus", "bonuses")}, which can now be earned without it. To take a site off the market instead, undo this and make its owner Third party.`,
          );
        }
        desk.edit(withoutRow(desk.draft, this.#list, at));
        const next = this.#order[place] ?? this.#order.at(-1);
        if (next === undefined) this.#filter.focus();
        else this.focus(next, "delete");
      },
      "bare",
    );
    const sync = () => {
      const row = desk.draft[this.#list][at];
      element.ariaLabel = `Delete ${textOf(row, "id") || textOf(row, "name") || `row ${at + 1}`}`;
    };
    return { element, sync };
  }

  /** @param {Column} column @returns {void} */
  #sortBy(column) {
    const sign = this.#sort?.column === column ? this.#sort.sign : 0;
    this.#sort = sign < 0 ? null : { column, sign: sign ? -1 : 1 };
    this.#pager.turnTo(0);
    this.#arrange();
  }

  /** @returns {void} */
  #arrange() {
    const rows = this.#desk.draft[this.#list];
    const words = this.#filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {(row: Row) => string} */
    const wordsOf = (row) =>
      this.#columns
        .map(
          ({ key, choices }) =>
            choices?.(this.#desk.draft).find(([value]) => value && value === row[key])?.[1] ?? textOf(row, key),
        )
        .join(" ")
        .toLowerCase();
    this.#order = [...rows.keys()].filter(
      (at) => words.length === 0 || words.every((word) => wordsOf(rows[at]).includes(word)),
    );
    if (this.#sort) {
      const { column, sign } = this.#sort;
      const keys = rows.map(
        (row) => column.rank?.(row) ?? (column.isNumber ? roughly(textOf(row, column.key)) : textOf(row, column.key)),
      );
      /** Blanks go last either way. @type {(key: string | number) => number} */
      const blank = (key) => Number(key === "" || Number.isNaN(key));
      /** @type {(a: string | number, b: string | number) => number} */
      const compare = (a, b) =>
        blank(a) - blank(b) || sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b)) || 0;
      this.#order.sort((a, b) => compare(keys[a], keys[b]));
    }
    this.#draw();
  }

  /** @returns {void} */
  #turn() {
    this.#draw();
    this.#table.parentElement?.scrollTo({ top: 0 });
  }

  /** @returns {void} */
  #draw() {
    const [desk, { one, many, whenEmpty }] = [this.#desk, this.#words];
    const page = this.#pager.of(this.#order);
    const focused = document.activeElement;
    this.#rows = new Map(
      page.map((at) => [at, this.#rows.get(at) ?? new GridRow(desk, this.#list, this.#columns, at)]),
    );
    const wasHere = this.#body.contains(focused);
    fill(this.#body, ...[...this.#rows.values()].flatMap((row) => [row.element, row.under]));
    if (wasHere && focused instanceof HTMLElement) focused.focus();
    for (const [index, { key, isNumber, cell }] of this.#columns.entries()) {
      const longest = Math.max(0, ...page.map((at) => textOf(desk.draft[this.#list][at], key).length));
      if (isNumber && !cell) this.#headings[index].style.minWidth = `${Math.min(longest, 20) + 4}ch`;
    }
    this.#table.hidden = page.length === 0;
    const isFiltered = desk.draft[this.#list].length > 0;
    fill(
      this.#nothing,
      page.length === 0 &&
        (isFiltered
          ? empty(`No ${one} matches`, "Change or clear the filter.")
          : empty(`There are no ${many}`, whenEmpty)),
    );
    this.#sync();
  }

  /** @returns {void} */
  #sync() {
    const { draft, index, problems } = this.#desk;
    const shape = `${index}:${draft[this.#list].length}`;
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#arrange();
      return;
    }
    for (const [at, column] of this.#columns.entries()) {
      const [heading, label] = [this.#headings[at], labelOf(column, draft)];
      if (heading.textContent !== label) heading.firstElementChild?.replaceChildren(label);
      heading.ariaSort = this.#sort?.column === column ? (this.#sort.sign > 0 ? "ascending" : "descending") : null;
    }
    const own = Map.groupBy(
      problems.filter(({ part }) => part === this.#list),
      ({ row }) => row,
    );
    for (const [at, row] of this.#rows) row.sync(own.get(at) ?? []);
  }

  /** The place in the order, and the column, of the control that had an event. @param {Event} event @returns {[number, number] | null} */
  #cellOf({ target }) {
    for (const [at, { controls }] of this.#rows) {
      if (target instanceof HTMLElement && controls.includes(target))
        return [this.#order.indexOf(at), controls.indexOf(target)];
    }
    return null;
  }

  /** Enter and the arrows go up and down a column, as in a spreadsheet. @param {KeyboardEvent} event @returns {void} */
  #move(event) {
    const { target } = event;
    const usesArrows = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.list);
    const enter = target instanceof HTMLButtonElement ? 0 : event.shiftKey ? -1 : 1;
    const step = { Enter: enter, ArrowDown: usesArrows ? 0 : 1, ArrowUp: usesArrows ? 0 : -1 }[event.key];
    const cell = this.#cellOf(event);
    if (!step || !cell || event.isComposing || event.altKey) return;
    event.preventDefault();
    const next = this.#order[cell[0] + step];
    if (next !== undefined) this.focus(next, this.#columns[cell[1]].key);
  }

  /** A block of cells fills the cells that can be typed in, from this one on, and adds rows if it needs more. @param {ClipboardEvent} event @returns {void} */
  #paste(event) {
    const [text, cell] = [event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "") ?? "", this.#cellOf(event)];
    if (!cell || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const { draft } = this.#desk;
    const keys = this.#columns
      .slice(cell[1])
      .filter((column) => !column.cell)
      .map(({ key }) => key);
    const [targets, block] = [this.#order.slice(cell[0]), cellsOf(text)];
    /** @type {[number, Row][]} */
    const changes = block.map((cells, index) => [
      targets[index] ?? draft[this.#list].length + index - targets.length,
      Object.fromEntries(cells.slice(0, keys.length).map((value, column) => [keys[column], value])),
    ]);
    this.#desk.edit(withRows(draft, this.#list, changes));
    const lost = block.flatMap((cells) => cells.slice(keys.length)).filter(Boolean).length;
    const doubtful = changes
      .flatMap(([, row]) => Object.entries(row))
      .find(([key, value]) => /cost|gain/.test(key) && /^[1-9]\d{0,2}\.\d{3}$/.test(String(value)));
    const warnings = [
      lost > 0 && `${count(lost, "pasted cell")} fell past the last column, and went nowhere.`,
      doubtful &&
        `The point in “${doubtful[1]}” is read as a decimal point. If it marks thousands, undo this and drop the table on the page as a file.`,
    ].filter(Boolean);
    if (warnings.length > 0) this.onWarning(warnings.join(" "));
  }
}

/** The rows that a spreadsheet put on the clipboard. It quotes a cell that has a line break. @param {string} text @returns {string[][]} */
function cellsOf(text) {
  const plain = text.replace(/(?<=^|[\t\n])"((?:[^"]|"")*)"(?=$|[\t\r\n])/g, (_, inner) =>
    inner.replaceAll('""', '"').replace(/\s+/g, " "),
  );
  return plain.split(/\r?\n/).map((line) => line.split("\t").map((value) => value.trim()));
}
