// The half of the bench that holds the figures.

import { textOf } from "../model/draft.js";
import { h } from "../parts/dom.js";
import { Tabs } from "../parts/tabs.js";
import { labelOf } from "./grid-row.js";
import { setColumns, setGrid } from "./sets.js";
import { siteColumns, siteGrid } from "./sites.js";
import { Terms } from "./terms.js";

export class Inputs {
  /** @type {import("../model/desk.js").Desk} */
  #desk;
  /** @type {Terms} */
  #terms;
  /** @type {Record<List, import("./grid.js").Grid>} */
  #grids;
  /** @type {Tabs<List | "firms">} */
  #tabs;

  /** @param {import("../model/desk.js").Desk} desk @param {import("../parts/messages.js").Notices} notices */
  constructor(desk, notices) {
    [this.#desk, this.#terms] = [desk, new Terms(desk)];
    this.#grids = { sites: siteGrid(desk), bonuses: setGrid(desk, "bonuses"), caps: setGrid(desk, "caps") };
    for (const grid of Object.values(this.#grids)) grid.onWarning = (text) => notices.show("grid", "warning", text);
    const { sites, bonuses, caps } = this.#grids;
    this.#tabs = new Tabs(
      "Figures",
      [
        ["sites", "Sites", sites.element],
        ["firms", "Firms and rules", this.#terms.rest],
        ["bonuses", "Bonuses", bonuses.element],
        ["caps", "Caps", caps.element],
      ],
      () => {},
    );
    /** @type {HTMLElement} */
    this.element = h("section", { className: "inputs", ariaLabel: "Figures" }, this.#terms.main, this.#tabs.element);
    desk.watch(() => {
      const tabs = desk.errors.map(tabOf);
      for (const name of /** @type {const} */ (["sites", "firms", "bonuses", "caps"]))
        this.#tabs.flag(name, tabs.filter((tab) => tab === name).length);
    });
  }

  /** Where a problem is, in the page's own words. @param {Problem} problem @returns {string | undefined} */
  placeOf(problem) {
    const [list, { draft }] = [listOf(problem), this.#desk];
    if (!list || problem.row === null) return Terms.labelOf(problem);
    const columns = list === "sites" ? siteColumns(this.#desk) : setColumns(this.#desk, list);
    const [row, column] = [draft[list][problem.row], columns.find(({ key }) => key === problem.key)];
    const name =
      textOf(row, "id") ||
      textOf(row, "name") ||
      `${{ sites: "site", bonuses: "bonus", caps: "cap" }[list]} ${problem.row + 1}`;
    return `${column ? labelOf(column, draft) : problem.key} of ${name}`;
  }

  /** @param {Problem} problem @returns {void} */
  focus(problem) {
    const list = listOf(problem);
    this.#tabs.show(tabOf(problem));
    if (list && problem.row !== null) this.#grids[list].focus(problem.row, problem.key);
    else this.#terms.focus(problem);
  }
}

/** @param {Problem} problem @returns {List | null} */
function listOf({ part }) {
  return part === "sites" || part === "bonuses" || part === "caps" ? part : null;
}

/** @param {Problem} problem @returns {List | "firms" | null} */
function tabOf(problem) {
  return listOf(problem) ?? (problem.part && !Terms.isMain(problem) ? "firms" : null);
}
