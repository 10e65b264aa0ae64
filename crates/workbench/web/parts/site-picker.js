// A list of sites to tick.

import { box, fill, h } from "./dom.js";
import { Pager } from "./pager.js";

export class SitePicker {
  /** Each site's cells. The first is its name. @type {string[][]} */
  #rows = [];
  /** @type {Set<number>} */
  #ticked = new Set();
  /** @type {HTMLInputElement} */
  #filter = h("input", {
    type: "search",
    placeholder: "Find a site",
    ariaLabel: "Find a site",
    oninput: () => this.#draw(),
  });
  /** @type {Pager} */
  #pager = new Pager(() => this.#draw());
  /** @type {HTMLElement} */
  #body = h("tbody");
  /** @type {() => void} */
  #changed;

  /** Columns after the second hold numbers. @param {string[]} headings @param {() => void} changed */
  constructor(headings, changed) {
    this.#changed = changed;
    const head = h(
      "thead",
      {},
      h("tr", {}, ...headings.map((text, at) => h("th", { scope: "col", className: at > 1 ? "number" : "" }, text))),
    );
    // In a dialog, Enter would otherwise close it.
    this.#filter.onkeydown = (event) => event.key !== "Enter";
    /** @type {HTMLElement} */
    this.element = box(
      "picker",
      box("tools", this.#filter, this.#pager.element),
      box("frame", h("table", {}, head, this.#body)),
    );
  }

  /** Their places in the list, in order. @returns {number[]} */
  get ticked() {
    return [...this.#ticked].sort((a, b) => a - b);
  }

  /** Those that are ticked now come first. @param {string[][]} rows @param {number[]} ticked @returns {void} */
  show(rows, ticked) {
    [this.#rows, this.#ticked, this.#filter.value] = [rows, new Set(ticked), ""];
    this.#pager.turnTo(0);
    this.#draw();
    this.#body.closest(".frame")?.scrollTo({ top: 0 });
    this.#changed();
  }

  /** @returns {void} */
  #draw() {
    const word = this.#filter.value.trim().toLowerCase();
    const found = [...this.#rows.keys()].filter((at) =>
      this.#rows[at].slice(0, 2).join(" ").toLowerCase().includes(word),
    );
    found.sort((a, b) => Number(this.#ticked.has(b)) - Number(this.#ticked.has(a)));
    const rows = this.#pager.of(found).map((at) => {
      const [name, ...rest] = this.#rows[at];
      const tick = h("input", { type: "checkbox", checked: this.#ticked.has(at) });
      tick.onchange = () => {
        if (!this.#ticked.delete(at)) this.#ticked.add(at);
        this.#changed();
      };
      const cells = rest.map((text, column) => h("td", { className: column > 0 ? "number" : "" }, text));
      return h("tr", {}, h("td", {}, h("label", { className: "tick" }, tick, name)), ...cells);
    });
    fill(
      this.#body,
      ...rows,
      rows.length === 0 &&
        h(
          "tr",
          {},
          h(
            "td",
            { colSpan: 9 },
            word ? "No site matches. Change or clear the filter." : "There is no site to choose.",
          ),
        ),
    );
  }
}
