// A person's turn in the war game.

import { roughly } from "../model/draft.js";
import { box, button, count, h, markup } from "../parts/dom.js";
import { attempt } from "../parts/messages.js";
import { SitePicker } from "../parts/site-picker.js";

/**
 * The rules are the server's to check, so the sum here is only a guide.
 * @param {Shown} position @param {(request: Step["request"], busy: string) => Promise<void>} act
 * @param {() => Promise<Answered>} hint @param {HTMLElement} outcome
 * @returns {HTMLElement}
 */
export function turnForm({ heading, standing, free, pass_forfeits }, act, hint, outcome) {
  const side = standing.mover === "us" ? 0 : 1;
  const offers = free.filter((site) => site.on_sale);
  /** @type {(amount: number) => string} */
  const figure = (amount) => amount.toLocaleString("en", { maximumFractionDigits: amount < 1000 ? 3 : 0 });
  const [cash, sum] = [roughly(standing.cash[side]), h("p", { role: "status" })];
  const buy = button("", () => act({ play: picker.ticked.map((at) => offers[at].id) }, "Playing"), "primary");
  /** @type {SitePicker} */
  const picker = new SitePicker(["Site", "Region", "Price", "In cash", heading.gain_label ?? "Gain"], () => {
    const { ticked } = picker;
    const outlay = ticked.reduce((total, at) => total + roughly(offers[at].outlay[side]), 0);
    buy.textContent = ticked.length
      ? `Buy ${count(ticked.length, "site")}`
      : pass_forfeits
        ? "Pass, and forfeit"
        : "Pass";
    sum.textContent = `That takes ${figure(outlay)} of ${figure(cash)} in cash.`;
    sum.className = outlay > cash * (1 + 1e-9) ? "problem error" : "quiet";
  });
  const rows = offers.map((site) => {
    const amounts = side ? [site.rival_cost, site.outlay[1], site.rival_gain] : [site.cost, site.outlay[0], site.gain];
    return [site.id, site.region ?? "", ...amounts.map((amount) => figure(roughly(amount)))];
  });
  picker.show(rows, []);
  const advise = button("Hint", () =>
    attempt(outcome, "Looking ahead", async () => {
      const { answer, panel } = await hint();
      const ids = answer.solved?.move?.buy ?? [];
      picker.show(
        rows,
        [...offers.keys()].filter((at) => ids.includes(offers[at].id)),
      );
      return box("message info", markup(panel?.html ?? ""));
    }),
  );
  const isStuck = offers.every((site) => roughly(site.outlay[side]) > cash);
  const wait = isStuck && button("Skip until a firm can buy", () => act("wait", "Passing"));
  const title = h("h2", { tabIndex: -1 }, `Your turn, as ${heading.firm_names[side] ?? (side ? "the rival" : "us")}`);
  return h(
    "section",
    { className: `turn-form ${standing.mover}` },
    title,
    picker.element,
    box("actions", buy, advise, wait, sum),
  );
}
