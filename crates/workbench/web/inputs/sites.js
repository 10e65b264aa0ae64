// The grid of sites, with what the answer says of each.

import { firmChoices, gainName, regionNames, textOf } from "../model/draft.js";
import { button, fill, h } from "../parts/dom.js";
import { Grid } from "./grid.js";

/** @typedef {import("../model/desk.js").Desk} Desk */
/** @typedef {import("./grid-row.js").Column} Column */

/** The id of the list that suggests regions. */
export const REGIONS = "regions";

/** @param {Desk} desk @returns {Column[]} */
export function siteColumns(desk) {
  /** A figure from the answer. It is blank while that is out of date. @type {(key: "fate" | "loss" | "walk_away", label: string, rank: (id: string) => unknown) => Column} */
  const figure = (key, label, rank) => ({
    key,
    label,
    isNumber: key !== "fate",
    rank: (row) => Number(rank(textOf(row, "id")) ?? Number.NaN),
    cell: (at) => {
      const element = h("span");
      const sync = () => {
        const [site, id] = [desk.draft.sites[at], textOf(desk.draft.sites[at], "id")];
        const figures = desk.known?.figures.get(id);
        const text = site.owner ? (key === "fate" ? "Not for sale" : "") : (figures?.[key] ?? (desk.known ? "" : "…"));
        const isAdvised = key === "fate" && desk.known?.report.advice.buy?.includes(id);
        element.className = key === "fate" && figures?.buyer ? `${figures.buyer} ${isAdvised ? "advised" : ""}` : "";
        if (element.title !== text) [element.title, element.textContent] = [text, isAdvised ? "Buy now" : text];
      };
      return { element, sync };
    },
  });
  /** @type {(amount: string | null | undefined) => number | null} */
  const amount = (text) =>
    text
      ? text
          .split("/")
          .map(Number)
          .reduce((top, bottom) => top / bottom)
      : null;
  /** @type {(id: string) => number | null} */
  const order = (id) => {
    const { buyer, turn } = desk.known?.figures.get(id) ?? {};
    return turn ? turn + (buyer === "us" ? 0 : 1e9) : null;
  };
  return [
    { key: "choose", label: "Show", rank: null, cell: (at) => chooser(desk, at) },
    { key: "id", label: "Site" },
    { key: "cost", label: "Price", isNumber: true },
    { key: "gain", label: gainName, isNumber: true },
    figure("fate", "Likely buyer", order),
    figure("loss", "Loss", (id) => amount(desk.known?.worths.get(id)?.loss)),
    figure("walk_away", "Walk-away", (id) => amount(desk.known?.worths.get(id)?.walk_away)),
    { key: "region", label: "Region", list: REGIONS },
    {
      key: "owner",
      label: "Owner",
      choices: (draft) => [["", "For sale"], ...firmChoices(draft), ["other", "Third party"]],
    },
    { key: "from_turn", label: "From turn", isNumber: true, blank: "1" },
    { key: "only", label: "Open to", choices: (draft) => [["", "Both"], ...firmChoices(draft)] },
    { key: "rival_cost", label: "Rival's price", isNumber: true, blank: "same" },
    {
      key: "rival_gain",
      label: (draft) => `Rival's ${gainName(draft).replace(/^Gain$/, "gain")}`,
      isNumber: true,
      blank: "same",
    },
    { key: "lat", label: "Latitude", isNumber: true },
    { key: "lon", label: "Longitude", isNumber: true },
  ];
}

/** @param {Desk} desk @param {number} at @returns {{element: HTMLElement, sync: () => void}} */
function chooser(desk, at) {
  const id = () => textOf(desk.draft.sites[at], "id");
  const element = button("", () => desk.choose(desk.chosenRow === at ? null : id(), at), "bare pick");
  const sync = () => {
    element.ariaLabel = element.title = `Show ${id()} and its what-ifs`;
    element.ariaPressed = String(desk.chosen === id() && desk.chosenRow === at);
  };
  return { element, sync };
}

/** @param {Desk} desk @returns {Grid} */
export function siteGrid(desk) {
  const add = button("Add a site", () => {
    const taken = new Set(desk.draft.sites.map((site) => site.id));
    let number = desk.draft.sites.length + 1;
    while (taken.has(`Site ${number}`)) number++;
    grid.add([{ id: `Site ${number}` }], "id");
  });
  const regions = h("datalist", { id: REGIONS });
  const words = {
    one: "site",
    many: "sites",
    whenEmpty: "Add one, and then type its figures or paste a block of cells.",
  };
  /** @type {Grid} */
  const grid = new Grid(desk, "sites", siteColumns(desk), words, add);
  // The suggestions are needed only once a cell is entered.
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.list)
      fill(regions, ...regionNames(desk.draft).map((name) => new Option(name)));
  });
  document.head.append(regions);
  /** @type {string | null} */
  let chosen = null;
  desk.watch(() => {
    const isTyping =
      document.activeElement instanceof HTMLInputElement && grid.element.contains(document.activeElement);
    if (desk.chosen !== chosen && desk.chosenRow >= 0 && !isTyping)
      requestAnimationFrame(() => desk.chosenRow >= 0 && grid.reveal(desk.chosenRow));
    chosen = desk.chosen;
  });
  return grid;
}
