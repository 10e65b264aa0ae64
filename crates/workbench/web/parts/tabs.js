// Panels of which one shows at a time.

import { box, h, idOf } from "./dom.js";

/** @template {string} Name */
export class Tabs {
  /** @type {Map<Name, {tab: HTMLButtonElement, panel: HTMLElement}>} */
  #all = new Map();
  /** @type {() => void} */
  #changed;

  /** @param {string} label @param {[Name, string, HTMLElement][]} entries @param {() => void} changed */
  constructor(label, entries, changed) {
    this.#changed = changed;
    /** @type {Name} */
    this.current = entries[0][0];
    for (const [name, title, content] of entries) {
      const tab = h("button", { type: "button", role: "tab", onclick: () => this.show(name) }, title);
      const panel = h("div", { className: `tab-panel ${name}`, role: "tabpanel", tabIndex: 0 }, content);
      tab.setAttribute("aria-controls", idOf(panel));
      panel.setAttribute("aria-labelledby", idOf(tab));
      this.#all.set(name, { tab, panel });
    }
    const all = [...this.#all.values()];
    const list = h("div", { role: "tablist", ariaLabel: label }, ...all.map(({ tab }) => tab));
    list.onkeydown = (event) => this.#move(event);
    /** @type {HTMLElement} */
    this.element = box("tabs", list, ...all.map(({ panel }) => panel));
    this.#mark();
  }

  /** @param {string | null} name @returns {void} */
  show(name) {
    this.current = [...this.#all.keys()].find((own) => own === name) ?? this.current;
    this.#mark();
    this.#changed();
  }

  /** Shows on a tab how many errors it holds. @param {Name} name @param {number} errors @returns {void} */
  flag(name, errors) {
    const tab = this.#all.get(name)?.tab;
    if (errors) tab?.setAttribute("data-errors", String(errors));
    else tab?.removeAttribute("data-errors");
  }

  /** @returns {void} */
  #mark() {
    for (const [name, { tab, panel }] of this.#all) {
      panel.hidden = name !== this.current;
      tab.ariaSelected = String(!panel.hidden);
      tab.tabIndex = panel.hidden ? -1 : 0;
    }
  }

  /** @param {KeyboardEvent} event @returns {void} */
  #move(event) {
    const names = [...this.#all.keys()];
    const at = names.indexOf(this.current);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.show(names.at(next) ?? null);
    this.#all.get(this.current)?.tab.focus();
  }
}
