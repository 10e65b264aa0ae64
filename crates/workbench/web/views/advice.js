// The answer: the report, asked for again and again with more time, so that its range narrows.

import { box, fill, h, markup } from "../parts/dom.js";
import { empty } from "../parts/messages.js";
import { stages } from "../server.js";
import { showPanel } from "./links.js";

/** Seconds for the first answer. Each later one has this many times as long. */
const FIRST = 0.35;
const GROWTH = 2;

/** The summary is in view beside every tab. @param {import("./context.js").Context} context @returns {{summary: HTMLElement, element: HTMLElement}} */
export function adviceView(context) {
  const { desk } = context;
  const figures = box("figures");
  const times = stages(FIRST, GROWTH, desk.seconds);
  const live = context.live({
    inputs: () => [desk.draft, desk.work.period],
    isWanted: () => true,
    outdated: () => {
      figures.inert = true;
    },
    script: () =>
      context.ifRight(() => {
        if (desk.draft.sites.length === 0)
          return empty("There are no sites yet", "Add some in the grid, or drop a spreadsheet on this page.");
        const steps = times.map((seconds) => /** @type {Step} */ ({ request: "report", seconds, show: "panel" }));
        return { source: { draft: desk.draft }, page: { period: desk.work.period }, steps };
      }),
    show: ({ answer: { report }, panel }, index) => {
      if (!report || !panel) return;
      // The figures that show a chosen site go next to the advice.
      showPanel(live.body, panel.html, desk.chosen, (sections) =>
        sections.querySelector("#advice")?.after(...sections.querySelectorAll("#chart, #map")),
      );
      fill(figures, markup(panel.summary ?? ""));
      figures.inert = false;
      desk.learn(report, panel.sites);
      const { exact, winner, proved, seconds } = report.advice;
      return exact && report.sites.exact && (proved || !winner) && seconds < times[index] / 2;
    },
  });
  return {
    summary: h("section", { className: "summary", ariaLabel: "The answer in brief" }, figures, live.status),
    element: live.element,
  };
}
