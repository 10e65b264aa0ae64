// What a table cannot say for itself: which column is which, and how to read it.

import { box, button, h, labelled, offer, setValue } from "../parts/dom.js";

/** @type {Record<string, string>} */
export const COLUMNS = {
  id_column: "Name",
  cost_column: "Price",
  gain_column: "Gain",
  region_column: "Region",
  owner_column: "Owner",
  from_column: "For sale from",
  lat_column: "Latitude",
  lon_column: "Longitude",
};

/** @type {Record<string, [label: string, kind: "text" | "count" | "amount" | "tick" | "list", example?: string]>} */
const OTHERS = {
  sheet: ["Sheet", "list"],
  us_name: ["Our name", "text", "as the owner column has it"],
  rival_name: ["The rival's name", "text", "as the owner column has it"],
  start_year: ["First year", "count", "such as 2027"],
  decimal: ["Decimal mark", "list"],
  encoding: ["Encoding", "text", "such as windows-1250"],
  unit: ["Unit", "text", "such as k€"],
  multiple: ["Gain is the price over", "amount", "such as 6"],
  region_bonus: ["Bonus per region, in %", "amount", "such as 10"],
  region_need: ["Sites that earn it", "count", "all"],
  region_cap: ["Cap per region", "count", "none"],
  skip_incomplete: ["Leave out incomplete rows", "tick"],
  trust_units: ["The units are right", "tick"],
};

/** `A`, `B`, … `AA`. @param {number} column @returns {string} */
export function letters(column) {
  return (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** The columns that have a cell. @param {Preview} preview @returns {number[]} */
export function filledColumns(preview) {
  return [...new Set(preview.rows.flatMap((row) => Object.keys(row.cells)))].map(Number).sort((a, b) => a - b);
}

export class ImportOptions {
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();
  /** @type {HTMLDetailsElement} */
  #more;
  /** @type {Arrival} */
  #arrival;

  /** @param {Arrival} arrival @param {() => void} changed */
  constructor(arrival, changed) {
    this.#arrival = arrival;
    /** @type {(name: string, label: string, control: HTMLInputElement | HTMLSelectElement) => HTMLElement} */
    const field = (name, label, control) => {
      control.onchange = () => {
        if (!control.reportValidity()) return;
        arrival.options = { ...arrival.options, table: { ...arrival.options.table, [name]: optionOf(name, control) } };
        // Cells and columns are known by their places, which another sheet does not share.
        if (name === "sheet") this.#forgetPlaces();
        changed();
      };
      this.#controls.set(name, control);
      return labelled(label, control);
    };
    const columns = Object.entries(COLUMNS).map(([name, label]) => field(name, label, h("select")));
    const others = Object.entries(OTHERS).map(([name, [label, kind, placeholder = ""]]) => {
      const pattern = { count: "\\s*\\d{1,9}\\s*", amount: "\\s*\\d+([.\\/]\\d+)?\\s*%?" }[String(kind)];
      const rules = pattern && {
        pattern,
        title: kind === "count" ? "A whole number" : "A number, with a point for decimals",
      };
      return field(
        name,
        label,
        kind === "list" ? h("select") : h("input", kind === "tick" ? { type: "checkbox" } : { placeholder, ...rules }),
      );
    });
    this.#more = h(
      "details",
      {},
      h("summary", {}, "More options: owners, years, decimals, bonuses and caps"),
      box("fields", ...others.slice(1)),
    );
    const headless = h("input", { type: "checkbox", checked: arrival.amendments.adds_header === true });
    headless.onchange = () => {
      arrival.amendments.adds_header = headless.checked;
      changed();
    };
    /** @type {HTMLElement} */
    this.element = h(
      "section",
      { className: "card" },
      h("h2", {}, "Which column is which"),
      box("fields", others[0], ...columns, labelled("It has no row of headings", headless)),
      this.#more,
    );
  }

  /** Whether every option has been taken. If not, it points to one that has not. @returns {boolean} */
  check() {
    const wrong = [...this.#controls.values()].find((control) => !control.checkValidity());
    this.#more.open ||= Boolean(wrong);
    return wrong?.reportValidity() ?? true;
  }

  /** @returns {void} */
  #forgetPlaces() {
    Object.assign(this.#arrival.amendments, { corrections: [], left_out: [] });
    for (const name in COLUMNS) delete this.#arrival.options.table?.[name];
  }

  /** @param {Preview} preview @returns {void} */
  show(preview) {
    const titles = preview.header?.cells ?? {};
    const folded = new Set(Object.values(titles).map((title) => title.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "")));
    /** A letter is read as a title first. @type {(column: number) => [string, string]} */
    const choice = (column) => [
      (folded.has(letters(column)) && titles[column]) || letters(column),
      `${letters(column)}: ${titles[column] ?? "no heading"}`,
    ];
    const columns = filledColumns(preview).slice(0, 1000).map(choice);
    for (const [name, control] of this.#controls) {
      const value = this.#arrival.options.table?.[name] ?? "";
      if (control instanceof HTMLInputElement) {
        if (control.type === "checkbox") control.checked = value === true;
        else if (control !== document.activeElement && control.checkValidity())
          setValue(control, name === "region_bonus" ? percentOf(String(value)) : String(value));
        continue;
      }
      const found = name === "sheet" ? preview.sheet : name in preview.columns && choice(preview.columns[name])[1];
      /** @type {Choices} */
      const own =
        name === "sheet"
          ? preview.sheets.map((sheet) => [sheet, sheet])
          : name === "decimal"
            ? [
                ["point", "Point: 1,200.5"],
                ["comma", "Comma: 1.200,5"],
              ]
            : columns;
      /** @type {Choices} */
      const none = /^(owner|from|region|lat|lon)_/.test(name) ? [["none", "Ignore it"]] : [];
      const automatic = value === "" && name !== "decimal" ? (found ? `${found} (found)` : "Not found") : "Automatic";
      offer(control, [["", automatic], ...own, ...none], String(value));
      if (name === "sheet" && control.parentElement) control.parentElement.hidden = preview.sheets.length < 2;
    }
  }

  /** An option that a message names, as a button that sets it or leads to it. @type {import("../parts/messages.js").Speller} */
  spell = (name, value) => {
    const control = this.#controls.get(name);
    if (!control) return null;
    if (/^[\d.]+%?$/.test(value ?? "")) return value;
    const label = name in COLUMNS ? `${COLUMNS[name]} column` : OTHERS[name][0];
    const option =
      control instanceof HTMLSelectElement && [...control.options].find((it) => value && it.value === value);
    const isTick = control.type === "checkbox";
    const act = () => {
      if (option) option.selected = true;
      else if (isTick && control instanceof HTMLInputElement) control.checked = true;
      if (option || isTick) control.dispatchEvent(new Event("change"));
      else {
        this.#more.open ||= this.#more.contains(control);
        control.focus();
      }
    };
    return button(option ? `${label}: ${option.label}` : isTick ? label : `${label}…`, act, "small");
  };
}

/** @param {string} name @param {HTMLInputElement | HTMLSelectElement} control @returns {string | number | boolean | null} */
function optionOf(name, control) {
  const [kind, text] = [OTHERS[name]?.[1], control.value.trim()];
  if (kind === "tick" && control instanceof HTMLInputElement) return control.checked;
  if (!text) return null;
  if (name === "region_bonus") return `${text.replace(/\s*%/, "")}e-2`;
  return kind === "count" ? Number(text) : kind === "list" ? control.value : text;
}

/** @param {string} share @returns {string} */
function percentOf(share) {
  return Number.isNaN(Number(share)) || !share
    ? share.replace(/e-2$/, "")
    : String(Number((100 * Number(share)).toPrecision(12)));
}
