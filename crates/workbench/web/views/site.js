// The chosen site: what it is worth, and what if the rival takes it, it is withdrawn, or its price changes.

import { firmName, scaled, textOf, withRows } from "../model/draft.js";
import { aside, box, button, fill, h, labelled } from "../parts/dom.js";
import { comparison, isExact } from "./comparing.js";
import { showPanel } from "./links.js";

/** The what-if price is this many times the asking price, until another is typed. */
const DEARER = 1.2;
const PAUSE = 300;

/** @param {import("./context.js").Context} context @returns {HTMLElement} */
export function siteCard(context) {
  const { desk } = context;
  const [title, figures, keep] = [h("h2"), h("dl"), box("actions")];
  const price = h("input", { autocomplete: "off", size: 10 });
  /** The price that is asked about, and the site and asking price that it was suggested for. */
  let [asked, subject] = ["", ""];
  /** @type {() => Case[]} */
  const whatIfs = () => {
    const { draft, chosenRow } = desk;
    /** @type {[string, Row][]} */
    const changes = [
      [`${firmName(draft, "rival")} takes it`, { owner: "rival" }],
      ["Withdrawn", { owner: "other" }],
      [`Priced at ${asked}`, { cost: asked }],
    ];
    return changes
      .slice(0, asked ? 3 : 2)
      .map(([name, change]) => ({ name, draft: withRows(draft, "sites", [[chosenRow, change]]) }));
  };
  /** What had the focus when the card opened. @type {Element | null} */
  let opener = null;
  const dismiss = () => {
    desk.choose(null);
    if (opener instanceof HTMLElement) opener.focus();
  };
  const close = button("Close", dismiss, "small");
  const element = h("section", { className: "site-card", ariaLabel: "The chosen site", hidden: true });

  desk.watch(() => {
    const site = desk.draft.sites[desk.chosenRow];
    if (element.hidden) opener = document.activeElement;
    element.hidden = !site;
    if (!site) return;
    const [id, cost] = [textOf(site, "id"), textOf(site, "cost")];
    if (subject !== JSON.stringify([id, cost]))
      [subject, asked, price.value] = [JSON.stringify([id, cost]), scaled(cost, DEARER), scaled(cost, DEARER)];
    fill(title, id, " ", h("span", { className: "quiet" }, textOf(site, "region")));
    const known = desk.known?.figures.get(id);
    const substitute = desk.known?.worths.get(id)?.substitute;
    const pairs = known
      ? [
          ["Walk-away price", known.walk_away],
          ["Loss without it", known.loss],
          ["Multiple", known.multiple],
          ["Likely buyer", known.fate],
          ["Substitute", substitute],
        ]
      : [["Walk-away price", site.owner ? "It is not for sale" : "Not known yet"]];
    fill(
      figures,
      ...pairs.map(([name, figure]) => figure && box("", h("dt", { className: "label" }, name), h("dd", {}, figure))),
    );
  });
  /** @type {number | undefined} */
  let timer;
  price.oninput = () => {
    clearTimeout(timer);
    asked = price.value.trim();
    timer = setTimeout(() => {
      timer = undefined;
      desk.announce();
    }, PAUSE);
    desk.announce();
  };
  const live = context.live({
    inputs: () => [desk.draft, desk.chosen, asked, desk.work.period],
    isWanted: () => !element.hidden,
    outdated: () => fill(keep),
    script: () =>
      context.ifRight(() => {
        const cases = [{ name: "As it is", draft: desk.draft }, ...whatIfs()];
        return timer ? null : comparison(desk, cases, cases.length);
      }),
    show: (line, index) => {
      showPanel(live.body, line.panel?.html ?? "", desk.chosen);
      const buttons = whatIfs().map(({ name, draft }) =>
        button(name, () => context.addCase(`${desk.chosen}: ${name}`, draft), "small"),
      );
      if (index === 0) fill(keep, h("span", { className: "quiet" }, "Keep as a case"), ...buttons);
      return isExact(line);
    },
  });
  element.onkeydown = (event) => {
    if (event.key === "Escape") dismiss();
  };
  const caveat = aside("A rival that takes it has it from the start, and pays nothing from its cash.");
  return fill(
    element,
    box("heading", title, close),
    figures,
    box("heading", labelled("What if its price is", price), live.status),
    live.element,
    keep,
    caveat,
  );
}
