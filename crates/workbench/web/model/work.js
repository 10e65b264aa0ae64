// A user's work on one market: its cases, and what goes with them.

import { download, stem } from "../parts/files.js";
import { canonical } from "./draft.js";

/** @returns {string} */
export function newId() {
  return crypto.randomUUID().replaceAll("-", "");
}

/** @param {Draft} draft @param {string | null} revision @returns {Work} */
export function newWork(draft, revision) {
  const cases = [{ name: "Base case", draft }];
  return { landgrab_work: 1, cases, period: "year", sweep: [], game: null, file_revision: revision };
}

/** `name`, with a number if a case has it already. @param {Case[]} cases @param {string} name @returns {string} */
export function freeName(cases, name) {
  let free = name;
  for (let number = 2; cases.some((other) => other.name === free); number++) free = `${name} (${number})`;
  return free;
}

/** `theirs`, with a copy of each of `mine`'s cases that it does not have. @param {Work} theirs @param {Work} mine @returns {Work} */
export function united(theirs, mine) {
  const cases = [...theirs.cases];
  const known = new Set(cases.map(({ draft }) => canonical(draft)));
  for (const { name, draft } of mine.cases) {
    if (!known.has(canonical(draft))) cases.push({ name: freeName(cases, name), draft });
  }
  return { ...theirs, cases, game: mine.game ?? theirs.game };
}

/** @param {Work} work @returns {void} */
export function downloadWork(work) {
  download(`${stem(work.cases[0].draft.top.name)}.landgrab.json`, JSON.stringify(work, null, 1));
}
