// What every view of the answer is given.

import { box, button, count, h } from "../parts/dom.js";
import { Live } from "../parts/live.js";
import { explained, failure } from "../parts/messages.js";

/** @typedef {import("../parts/live.js").Question} Question */

const MOST_LISTED = 6;

export class Context {
  /** @type {Live[]} */
  #lives = [];
  /** @type {(problem: Problem) => string | undefined} */
  #placeOf;
  /** @type {(problem: Problem) => void} */
  #goTo;

  /**
   * @param {import("../model/desk.js").Desk} desk @param {import("../parts/messages.js").Notices} notices
   * @param {(problem: Problem) => string | undefined} placeOf @param {(problem: Problem) => void} goTo
   */
  constructor(desk, notices, placeOf, goTo) {
    /** @type {import("../model/desk.js").Desk} */
    this.desk = desk;
    /** @type {import("../parts/messages.js").Notices} */
    this.notices = notices;
    [this.#placeOf, this.#goTo] = [placeOf, goTo];
  }

  /** An answer that is kept up with the desk. @param {Question} question @returns {Live} */
  live(question) {
    const live = new Live(question);
    this.#lives.push(live);
    this.desk.watch(() => live.update());
    return live;
  }

  /** After the server has been out of reach. @returns {void} */
  retry() {
    if (this.desk.fault) this.desk.review(0);
    for (const live of this.#lives) live.retry();
  }

  /** What `ask` gives, once the draft is known to be right; or else what to mend. @param {() => Script | HTMLElement | null} ask @returns {Script | HTMLElement | null} */
  ifRight(ask) {
    const { desk } = this;
    if (desk.fault)
      return failure(
        desk.fault,
        undefined,
        button("Try again", () => desk.review(0)),
      );
    if (!desk.isReviewed) return null;
    const { errors } = desk;
    if (errors.length === 0) return ask();
    const items = errors.slice(0, MOST_LISTED).map((problem) => {
      const place = this.#placeOf(problem);
      return h(
        "li",
        {},
        place && button(place, () => this.#goTo(problem), "link"),
        place && ": ",
        ...explained(problem),
      );
    });
    const more = errors.length > MOST_LISTED && h("li", {}, `And ${errors.length - MOST_LISTED} more.`);
    const title = `${count(errors.length, "value")} to fill in or put right`;
    return box(
      "empty",
      h("h2", {}, title),
      h("p", {}, "The answer follows as soon as that is done."),
      h("ul", {}, ...items, more),
    );
  }

  /** Adds a case, unless there is no room. @param {string} name @param {Draft} draft @param {string | null} [revision] @returns {void} */
  addCase(name, draft, revision) {
    if (this.desk.isFull)
      this.notices.show("cases", "warning", `There may be ${this.desk.start.limits.cases} cases. Delete one first.`);
    else this.desk.addCase(name, draft, revision);
  }
}
