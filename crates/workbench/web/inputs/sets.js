// The grids of bonuses and of caps. Each is of a region's sites, or of sites that are ticked.

import { firmChoices, membersOf, regionKey, regionNames, textOf, withRows } from "../model/draft.js";
import { confirmed, typed } from "../parts/dialog.js";
import { button, count, h } from "../parts/dom.js";
import { SitePicker } from "../parts/site-picker.js";
import { Grid } from "./grid.js";
import { REGIONS } from "./sites.js";

/** @typedef {import("../model/desk.js").Desk} Desk */
/** @typedef {import("./grid-row.js").Column} Column */

const KINDS = {
  bonuses: {
    one: "bonus",
    many: "bonuses",
    whenEmpty: "A bonus pays a firm that owns enough of a region, or of any set of sites.",
    key: "gain",
    question: "What each pays: an amount, or a share of its sites' gains",
    usual: "10%",
  },
  caps: {
    one: "cap",
    many: "caps",
    whenEmpty: "A cap limits how many sites a firm may own in a region, or in any set of sites.",
    key: "most",
    question: "The most sites that a firm may own in each",
    usual: "3",
  },
};

/** @param {Desk} desk @param {"bonuses" | "caps"} list @returns {Column[]} */
export function setColumns(desk, list) {
  /** @type {Column[]} */
  const own =
    list === "caps"
      ? [{ key: "most", label: "Most sites", isNumber: true }]
      : [
          { key: "gain", label: "Pays", isNumber: true },
          { key: "need", label: "Needs", isNumber: true, blank: "all" },
        ];
  return [
    { key: "name", label: "Name", blank: "no name" },
    { key: "region", label: "Region", list: REGIONS, blank: "chosen sites" },
    {
      key: "sites",
      label: "Sites",
      rank: (set) => membersOf(desk.draft, set).length,
      cell: (at) => members(desk, list, at),
    },
    ...own,
    { key: "firm", label: "For", choices: (draft) => [["", "Both"], ...firmChoices(draft)] },
  ];
}

/** @param {Desk} desk @param {List} list @param {number} at @returns {{element: HTMLElement, sync: () => void}} */
function members(desk, list, at) {
  const element = button(
    "",
    async () => {
      const { draft } = desk;
      const before = membersOf(draft, draft[list][at]);
      const picker = new SitePicker(["Site", "Region"], () => {});
      picker.show(
        draft.sites.map((site) => [textOf(site, "id"), textOf(site, "region")]),
        before,
      );
      const advice =
        draft[list][at].region &&
        h("p", { className: "quiet" }, "If you change them, it no longer follows its region.");
      if (!(await confirmed("Choose its sites", "Use these", advice ? advice : null, picker.element))) return;
      const sites = picker.ticked;
      // Another tab may have changed the rows while the question stood.
      if (desk.draft === draft && String(sites) !== String(before))
        desk.edit(withRows(draft, list, [[at, { sites, region: "" }]]));
    },
    "link",
  );
  const sync = () => {
    const text = `${count(membersOf(desk.draft, desk.draft[list][at]).length, "site")}…`;
    if (element.textContent !== text) element.textContent = text;
  };
  return { element, sync };
}

/** @param {Desk} desk @param {"bonuses" | "caps"} list @returns {Grid} */
export function setGrid(desk, list) {
  const kind = KINDS[list];
  const add = button(`Add a ${kind.one}`, () => grid.add([{ [kind.key]: kind.usual }], "region"));
  const addAll = button("Add one to each region", async () => {
    const taken = new Set(desk.draft[list].map((set) => regionKey(textOf(set, "region"))));
    const regions = regionNames(desk.draft).filter((name) => !taken.has(regionKey(name)));
    if (regions.length === 0) {
      await confirmed(
        `No region lacks a ${kind.one}`,
        "OK",
        h("p", {}, "A site gets its region in the grid of sites."),
      );
      return;
    }
    const value = await typed(
      `Add a ${kind.one} to ${count(regions.length, "region")}`,
      kind.question,
      "Add",
      kind.usual,
    );
    if (value)
      grid.add(
        regions.map((region) => ({ name: region, region, [kind.key]: value })),
        kind.key,
      );
  });
  /** @type {Grid} */
  const grid = new Grid(desk, list, setColumns(desk, list), kind, add, addAll);
  return grid;
}
