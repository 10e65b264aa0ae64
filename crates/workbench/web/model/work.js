// A user's work on one market: its cases, and what goes with them.

import { download, stem } from "../parts/files.js";
import { canonical, regionKey, regionsOf, textOf } from "./draft.js";

/** @returns {string} */
export function newId() {
  return crypto.randomUUID().replaceAll("-", "");
}

/** @param {Draft} draft @param {string | null} revision @returns {Work} */
export function newWork(draft, revision) {
  const cases = [{ name: "Base case", draft, file_revision: revision }];
  return { landgrab_work: 1, cases, period: "year", sweep: [], game: null };
}

/** `name`, with a number if a case has it already. @param {Case[]} cases @param {string} name @returns {string} */
export function freeName(cases, name) {
  let free = name;
  for (let number = 2; cases.some((other) => other.name === free); number++) free = `${name} (${number})`;
  return free;
}

/** @param {Work} before @param {Work} after @returns {Changes} */
export function changesOf(before, after) {
  const cases = [...after.cases.keys()].filter((at) => !before.cases.includes(after.cases[at]));
  return {
    cases,
    keys: /** @type {const} */ (["period", "sweep", "game"]).filter((key) => before[key] !== after[key]),
  };
}

/** `theirs`, with `mine`'s changes. A case that was changed is added beside theirs. @param {Work} theirs @param {Work} mine @param {Changes} changes @returns {Work} */
export function united(theirs, mine, changes) {
  const cases = [...theirs.cases];
  const known = new Set(cases.map(({ name, draft }) => canonical([name, draft])));
  for (const own of changes.cases.map((at) => mine.cases[at])) {
    if (!known.has(canonical([own.name, own.draft]))) cases.push({ ...own, name: freeName(cases, own.name) });
  }
  return { ...theirs, ...Object.fromEntries(changes.keys.map((key) => [key, mine[key]])), cases };
}

/** A table's draft with what it does not say taken from `base`, and a sentence on that. @param {Draft} table @param {Case} base @returns {[Draft, string]} */
export function completed(table, { name, draft: base }) {
  const isOtherUnit = Boolean(table.top.unit) && table.top.unit !== base.top.unit;
  /** @type {(values: Values) => Values} */
  const kept = (values) =>
    Object.fromEntries(
      Object.entries(values).filter(([key]) => !isOtherUnit || !["cash", "funding", "target"].includes(key)),
    );
  const regions = regionsOf(table);
  /** @type {(set: Row) => boolean} */
  const fits = (set) =>
    regions.has(regionKey(textOf(set, "region"))) && (!isOtherUnit || !set.gain || textOf(set, "gain").endsWith("%"));
  const draft = {
    ...table,
    top: { ...kept(base.top), ...table.top },
    us: { ...kept(base.us), ...table.us },
    rival: { ...kept(base.rival), ...table.rival },
  };
  let left = 0;
  for (const list of /** @type {const} */ (["bonuses", "caps"])) {
    if (table[list].length > 0) continue;
    draft[list] = base[list].filter(fits).map((set) => ({ ...set, sites: [] }));
    left += base[list].length - draft[list].length;
  }
  const news = [
    `This case takes what its table does not say from “${name}”: the firms' terms, the rules, and bonuses and caps by region.`,
    isOtherUnit && `Its amounts are in another unit, ${table.top.unit}, so cash, funding and targets are left blank.`,
    !table.top.unit && base.top.unit && `Check that the table is in ${base.top.unit} too.`,
    left > 0 && `Bonuses and caps that do not fit it, and are left out: ${left}.`,
  ];
  return [draft, news.filter(Boolean).join(" ")];
}

/** @param {Work} work @returns {void} */
export function downloadWork(work) {
  download(`${stem(work.cases[0].draft.top.name)}.landgrab.json`, JSON.stringify(work, null, 1));
}
