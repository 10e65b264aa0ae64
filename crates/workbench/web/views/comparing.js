// Asking for the advice in several cases at once.

import { stages } from "../server.js";

/** Seconds for each case in the first answer, and in all of them. */
const FIRST = 0.25;
const MOST = 5;

/**
 * A quick comparison, and then a better one.
 * @param {import("../model/desk.js").Desk} desk @param {Case[]} cases @param {number} count How many it comes to.
 * @param {string[]} [vary] @param {string[]} [inputs] What the page calls those.
 * @returns {Script}
 */
export function comparison(desk, cases, count, vary = [], inputs = []) {
  const sources = cases.map(({ name, draft }) => ({ draft: { ...draft, top: { ...draft.top, name } } }));
  const times = stages(Math.min(FIRST * count, 3), 4, Math.min(MOST * count, desk.seconds));
  const request = { compare: { sources, how: { vary } } };
  return {
    page: { period: desk.work.period, inputs },
    steps: times.map((seconds) => ({ request, seconds, show: "panel" })),
  };
}

/** @param {Answered} line @returns {boolean} */
export function isExact({ answer }) {
  return Boolean(answer.compared?.cases.every(({ advice }) => advice.exact));
}
