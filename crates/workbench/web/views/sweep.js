// A plot of the result against one input or two.

import { FIELDS } from "../inputs/terms.js";
import { gainName, membersOf, scaled, textOf } from "../model/draft.js";
import { aside, box, h, labelled, offer, setValue } from "../parts/dom.js";
import { empty } from "../parts/messages.js";
import { showComparison } from "./compare.js";
import { comparison } from "./comparing.js";

const PAUSE = 400;
const FACTORS = [0.5, 0.75, 1, 1.25, 1.5];
/** What to try where the scenario has no value to start from. @type {Record<string, string[]>} */
const USUAL = {
  max_deals: ["1", "2", "3", "4", "6"],
  leverage: ["0", "1", "2", "3", "4"],
  reinvest: ["25%", "50%", "75%", "100%"],
  horizon: ["2", "3", "4", "5", "6"],
};

/** @typedef {{path: string, label: string, key: string, value: string}} Input */

/** @param {import("../model/desk.js").Desk} desk @returns {Input[]} */
function inputsOf({ draft, chosen, work }) {
  const fields = FIELDS.filter(({ key }) => key in USUAL || ["cash", "funding", "target"].includes(key));
  const terms = fields.map(({ form, key, label }) => ({
    path: form === "top" ? key : `${form}.${key}`,
    label,
    key,
    value: draft[form][key] ?? "",
  }));
  const isWanted = (/** @type {string} */ id) =>
    id === chosen || work.sweep.some(({ path }) => path.startsWith(`site."${id}".`));
  const sites = draft.sites
    .filter((site) => isWanted(textOf(site, "id")))
    .flatMap((site) =>
      [
        ["cost", "Price"],
        ["gain", gainName(draft)],
      ].map(([key, name]) => ({
        path: `site."${site.id}".${key}`,
        label: `${name} of ${site.id}`,
        key,
        value: textOf(site, key),
      })),
    );
  // The server varies a site's gain after it has worked out each share, so such a bonus would not follow.
  const shared = draft.bonuses
    .filter((set) => textOf(set, "gain").trim().endsWith("%"))
    .flatMap((set) => membersOf(draft, set));
  const barred = new Set(shared.map((at) => `site."${draft.sites[at]?.id}".gain`));
  return [...terms, ...sites.filter(({ path }) => !barred.has(path))];
}

/** @param {Input | undefined} input @param {Draft} draft @returns {string} */
function suggested(input, draft) {
  const base = Number(scaled(input?.value ?? "", 1))
    ? FACTORS.map((factor) => (factor === 1 ? input?.value : scaled(input?.value ?? "", factor)))
    : null;
  const values =
    USUAL[input?.key ?? ""] ?? base ?? [0, 0.1, 0.2, 0.3].map((share) => scaled(draft.us.cash ?? "", share));
  return values.join("; ");
}

/** @param {import("./context.js").Context} context @param {() => boolean} isWanted @returns {HTMLElement} */
export function sweepView(context, isWanted) {
  const { desk } = context;
  /** @type {number | undefined} */
  let timer;
  const axes = ["Input", "Second input"].map((name, axis) => {
    const [path, values] = [h("select"), h("input", { autocomplete: "off", spellcheck: false })];
    /** @type {(varied: Varied) => void} */
    const set = (varied) => desk.set({ sweep: desk.work.sweep.toSpliced(axis, 1, varied).filter((it) => it.path) });
    path.oninput = () =>
      set({
        path: path.value,
        values: suggested(
          inputsOf(desk).find((it) => it.path === path.value),
          desk.draft,
        ),
      });
    values.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        timer = undefined;
        desk.announce();
      }, PAUSE);
      set({ path: path.value, values: values.value });
    };
    const row = box("axis-fields", labelled(name, path), labelled(`Values of the ${name.toLowerCase()}`, values));
    desk.watch(() => {
      if (!isWanted()) return;
      const [own, other] = [desk.work.sweep[axis], desk.work.sweep[1 - axis]];
      const choices = inputsOf(desk)
        .filter((it) => it.path !== other?.path)
        .map((it) => /** @type {[string, string]} */ ([it.path, it.label]));
      offer(path, [["", "None"], ...choices], own?.path ?? "");
      setValue(values, own?.values ?? "");
      [values.disabled, row.hidden] = [!own, axis > desk.work.sweep.length];
    });
    return row;
  });
  const live = context.live({
    inputs: () => [desk.draft, desk.work.sweep, desk.work.period],
    isWanted,
    spell: (name) => name === "vary" && "the list of values",
    script: () =>
      context.ifRight(() => {
        const { sweep } = desk.work;
        if (sweep.length === 0 || sweep.some(({ values }) => !values.trim())) {
          live.body.replaceChildren();
          return empty(
            sweep.length ? "Give some values" : "Choose an input",
            "Our gain is worked out for each of its values. A second input makes a grid.",
          );
        }
        const inputs = sweep.map(({ path }) => inputsOf(desk).find((it) => it.path === path));
        if (inputs.includes(undefined)) {
          return empty(
            "Choose the input again",
            "Its site has another name now, or is gone, or has a bonus that follows its gain.",
          );
        }
        const count = sweep.reduce(
          (cases, { values }) => cases * values.split(values.includes(";") ? ";" : ",").length,
          1,
        );
        const labels = inputs.map((input) => input?.label ?? "");
        const vary = sweep.map(({ path, values }) => `${path}=${values}`);
        return timer ? null : comparison(desk, [desk.work.cases[desk.index]], count, vary, labels);
      }),
    show: (line) => showComparison(context, live.body, line, "plot"),
  });
  const advice = aside("Part the values with semicolons. To vary a site's figures, choose the site first.");
  return h(
    "section",
    {},
    box("heading", h("h2", {}, "Plot against an input"), live.status),
    ...axes,
    advice,
    live.element,
  );
}
