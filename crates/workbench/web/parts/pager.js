// Long tables are shown a page at a time, so that 2,000 rows cost no more than a hundred.

import { box, button, h } from "./dom.js";

const SIZE = 100;

export class Pager {
  /** @type {number} */
  #page = 0;
  /** @type {HTMLElement} */
  #place = h("span", { className: "quiet", role: "status" });
  /** @type {HTMLButtonElement[]} */
  #buttons;

  /** @param {() => void} turned */
  constructor(turned) {
    this.#buttons = ["Previous", "Next"].map((label, index) =>
      button(label, () => {
        this.#page += index ? 1 : -1;
        turned();
      }),
    );
    /** @type {HTMLElement} */
    this.element = box("pager", this.#place, ...this.#buttons);
  }

  /** Goes to the page with this place in the list. @param {number} place @returns {void} */
  turnTo(place) {
    this.#page = Math.floor(Math.max(place, 0) / SIZE);
  }

  /** @template T @param {T[]} rows @returns {T[]} */
  of(rows) {
    const last = Math.max(Math.ceil(rows.length / SIZE) - 1, 0);
    this.#page = Math.max(Math.min(this.#page, last), 0);
    const [from, to] = [this.#page * SIZE, Math.min((this.#page + 1) * SIZE, rows.length)];
    this.element.hidden = last === 0;
    this.#place.textContent = `${(from + 1).toLocaleString("en")}–${to.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    // A button that is disabled would drop the keyboard's focus.
    this.#buttons[0].ariaDisabled = String(this.#page === 0);
    this.#buttons[1].ariaDisabled = String(this.#page === last);
    return rows.slice(from, to);
  }
}
