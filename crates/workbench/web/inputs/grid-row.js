// One row of a grid, and the line under it that says what is wrong with it.

import { textOf, withRows } from "../model/draft.js";
import { h, offer, setValue } from "../parts/dom.js";
import { explain, mark } from "./problems.js";

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string | ((draft: Draft) => string)} label
 * @property {boolean} [isNumber]
 * @property {string} [blank] What an empty cell means.
 * @property {(draft: Draft) => Choices} [choices]
 * @property {string} [list] The id of a list of suggestions.
 * @property {(at: number) => {element: HTMLElement, sync: () => void}} [cell] For a column that is not typed in.
 * @property {((row: Row) => number) | null} [rank] What it sorts by, if not by what is typed; `null` if it does not sort.
 */

/** @param {Column} column @param {Draft} draft @returns {string} */
export function labelOf({ label }, draft) {
  return typeof label === "string" ? label : label(draft);
}

export class GridRow {
  /** @type {HTMLElement[]} */
  controls;
  /** @type {HTMLTableRowElement} */
  element;
  /** @type {HTMLTableRowElement} */
  under;
  /** @type {(problems: Problem[]) => void} */
  sync;

  /** @param {import("../model/desk.js").Desk} desk @param {List} list @param {Column[]} columns @param {number} at */
  constructor(desk, list, columns, at) {
    const said = h("div", { ariaLive: "polite" });
    const cells = columns.map((column) => column.cell?.(at));
    this.controls = columns.map(({ key, choices, blank, list: suggestions }, index) => {
      if (cells[index]) return cells[index].element;
      const control = choices
        ? h("select")
        : h("input", { placeholder: blank ?? "", autocomplete: "off", spellcheck: false });
      if (suggestions) control.setAttribute("list", suggestions);
      control.oninput = () => {
        if (key === "id") desk.followRename(at, control.value);
        desk.edit(withRows(desk.draft, list, [[at, { [key]: control.value }]]), choices ? null : control);
      };
      control.onblur = () => desk.endTyping();
      return control;
    });
    this.element = h(
      "tr",
      {},
      ...columns.map(({ key, isNumber }, index) =>
        h("td", { className: `${key} ${isNumber ? "number" : ""}` }, this.controls[index]),
      ),
    );
    this.under = h("tr", { className: "said" }, h("td", { colSpan: columns.length }, said));

    /** What it was last drawn from. @type {unknown[]} */
    let drawn = [];
    this.sync = (problems) => {
      const { draft } = desk;
      for (const cell of cells) cell?.sync();
      const now = [draft[list][at], draft.top, draft.us, draft.rival, problems.length ? problems : null];
      if (now.every((part, index) => part === drawn[index])) return;
      drawn = now;
      const name = textOf(draft[list][at], list === "sites" ? "id" : "name") || `row ${at + 1}`;
      for (const [index, column] of columns.entries()) {
        const [control, value] = [this.controls[index], textOf(draft[list][at], column.key)];
        mark(
          control,
          problems.find(({ key }) => key === column.key),
          said,
        );
        if (column.cell) continue;
        control.ariaLabel = `${labelOf(column, draft)} of ${name}`;
        if (control instanceof HTMLSelectElement) offer(control, column.choices?.(draft) ?? [], value);
        else if (control instanceof HTMLInputElement) setValue(control, value);
      }
      this.under.hidden = problems.length === 0;
      explain(said, problems, ({ key }) => {
        const column = columns.find((it) => it.key === key);
        return `${column ? labelOf(column, draft) : key}: `;
      });
    };
  }
}
