// The values that a scenario has one of: each firm's money and terms, the rules, and the labels.

import { firmChoices, firmName, gainName, withValues } from "../model/draft.js";
import { aside, box, h, labelled, offer, setValue } from "../parts/dom.js";
import { explain, mark } from "./problems.js";

/** @typedef {import("../model/desk.js").Desk} Desk */
/** @typedef {{form: Form, key: string, label: string, blank?: string, hint?: string, choices?: (draft: Draft) => Choices}} Field */

/** Those that are changed most, and are always in view. @type {Field[]} */
const MAIN = [
  { form: "us", key: "cash", label: "Our cash" },
  { form: "rival", key: "cash", label: "Rival's cash" },
  { form: "top", key: "horizon", label: "Horizon", blank: "none" },
  { form: "top", key: "target", label: "Target", blank: "none" },
];

/** @param {Firm} form @returns {Field[]} */
function termsOf(form) {
  const whose = form === "us" ? "Our" : "Rival's";
  return [
    { form, key: "name", label: `${whose} name`, blank: form === "us" ? "Us" : "Rival" },
    { form, key: "funding", label: `${whose} funding`, blank: "0", hint: "New cash after each turn" },
    { form, key: "max_deals", label: `${whose} deals a turn`, blank: "no limit", hint: "The most sites in one turn" },
    {
      form,
      key: "leverage",
      label: `${whose} debt multiple`,
      blank: "0",
      hint: "Borrows this many times a site's gain",
    },
    {
      form,
      key: "reinvest",
      label: `${whose} reinvested share`,
      blank: "100%",
      hint: "The part of gain that becomes cash",
    },
  ];
}

/** @type {Field[]} */
const RULES = [
  {
    form: "top",
    key: "first",
    label: "Moves first",
    choices: (draft) => [["", firmName(draft, "us")], firmChoices(draft)[1]],
  },
  {
    form: "top",
    key: "goal",
    label: "To win",
    choices: () => [
      ["", "Be first to the target"],
      ["reach", "Just reach the target"],
    ],
  },
  { form: "rival", key: "target", label: "Rival's target", blank: "the same as ours" },
  {
    form: "top",
    key: "max_passes",
    label: "Passes allowed in a row",
    blank: "no limit",
    hint: "A firm that passes more often loses",
  },
];

/** @type {Field[]} */
const LABELS = [
  { form: "top", key: "name", label: "Title" },
  { form: "top", key: "unit", label: "Unit", blank: "such as k€", hint: "A label: it converts nothing" },
  { form: "top", key: "gain_label", label: "Your word for gain", blank: "such as EBITDA" },
  { form: "top", key: "start_year", label: "First year", blank: "such as 2027" },
];

export const FIELDS = [...MAIN, ...termsOf("us"), ...termsOf("rival"), ...RULES, ...LABELS];

export class Terms {
  /** @type {Map<Field["label"], HTMLElement>} */
  #controls = new Map();
  /** @type {Desk} */
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    /** @type {(fields: Field[]) => HTMLElement[]} */
    const all = (fields) => fields.map((field) => this.#field(field));
    /** @type {(legend: string, className: string, ...children: Child[]) => HTMLElement} */
    const group = (legend, className, ...children) =>
      h("fieldset", { className }, h("legend", {}, legend), ...children);
    const unit = aside();
    desk.watch(() => {
      const { draft } = desk;
      unit.textContent = `${draft.top.unit ? `Amounts are in ${draft.top.unit}. ` : ""}The horizon is how many turns we have, and the target the ${gainName(draft).replace(/^Gain$/, "gain")} to reach.`;
    });
    /** @type {HTMLElement} */
    this.main = box("main-terms", ...all(MAIN), unit);
    /** @type {HTMLElement} */
    this.rest = box(
      "terms",
      group("Our firm", "us", ...all(termsOf("us"))),
      group("The rival", "rival", ...all(termsOf("rival"))),
      group("Rules", "", ...all(RULES)),
      group("Labels", "", ...all(LABELS)),
      this.#notes(),
    );
  }

  /** @param {Problem} problem @returns {boolean} */
  static isMain({ part, key }) {
    return MAIN.some((field) => field.form === part && field.key === key);
  }

  /** @param {Problem} problem @returns {string | undefined} */
  static labelOf({ part, key }) {
    return FIELDS.find((field) => field.form === part && field.key === key)?.label;
  }

  /** @param {Problem} problem @returns {void} */
  focus(problem) {
    this.#controls.get(Terms.labelOf(problem) ?? "")?.focus();
  }

  /** @param {Field} field @returns {HTMLElement} */
  #field({ form, key, label, blank, hint, choices }) {
    const desk = this.#desk;
    const control = choices
      ? h("select")
      : h("input", { placeholder: blank ?? "", autocomplete: "off", spellcheck: false });
    const said = h("div", { ariaLive: "polite" });
    control.oninput = () => desk.edit(withValues(desk.draft, form, { [key]: control.value }), choices ? null : control);
    control.onblur = () => desk.endTyping();
    desk.watch(() => {
      const value = desk.draft[form][key] ?? "";
      if (control instanceof HTMLSelectElement) offer(control, choices?.(desk.draft) ?? [], value);
      else setValue(control, value);
      const problems = desk.problems.filter((problem) => problem.part === form && problem.key === key);
      mark(control, problems[0], said);
      explain(said, problems);
    });
    this.#controls.set(label, control);
    return box("", labelled(label, control), said, hint && h("p", { className: "hint" }, hint));
  }

  /** @returns {HTMLElement} */
  #notes() {
    const [desk, notes] = [this.#desk, h("textarea", { rows: 4 })];
    const lines = () => notes.value.split("\n").filter((line) => line.trim());
    notes.oninput = () => desk.edit({ ...desk.draft, notes: lines() }, notes);
    notes.onblur = () => desk.endTyping();
    desk.watch(() => {
      // A blank line that has just been begun must stay.
      if (lines().join("\n") !== desk.draft.notes.join("\n")) setValue(notes, desk.draft.notes.join("\n"));
    });
    return box("wide", labelled("Notes on the figures, one to a line", notes));
  }
}
