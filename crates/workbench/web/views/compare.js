// The named cases side by side.

import { box, button, h } from "../parts/dom.js";
import { stem } from "../parts/files.js";
import { empty, failure } from "../parts/messages.js";
import { answer, Refusal } from "../server.js";
import { addNamedCase } from "./cases.js";
import { comparison, isExact } from "./comparing.js";
import { downloadRendered } from "./files.js";
import { showPanel } from "./links.js";

/** Shows a comparison, with a button for its CSV. @param {import("./context.js").Context} context @param {HTMLElement} place @param {Answered} line @param {string} kind @returns {boolean} */
export function showComparison({ desk, notices }, place, line, kind) {
  const name = `${stem(desk.draft.top.name, kind)}.csv`;
  const csv = button(
    "Download as CSV",
    () => downloadRendered(desk, name, line.answer).catch((error) => notices.fail("download", error)),
    "small",
  );
  showPanel(place, line.panel?.html ?? "", desk.chosen, (panel) => panel.append(box("actions", csv)));
  return isExact(line);
}

/** @param {import("./context.js").Context} context @param {() => boolean} isWanted @returns {HTMLElement} */
export function compareView(context, isWanted) {
  const { desk } = context;
  /** The cases that were last reviewed, and what stands in the way of comparing them. @type {{cases: Case[], obstacle?: HTMLElement | null} | null} */
  let reviewed = null;
  /** @type {(cases: Case[]) => Promise<HTMLElement | null>} */
  const obstacleOf = async (cases) => {
    for (const [index, { name, draft }] of cases.entries()) {
      const { problems } = (await answer({ steps: [{ request: { review: draft } }] })).answer;
      if (problems?.some((problem) => !problem.is_warning)) {
        return empty(
          `“${name}” has a value to put right`,
          "The cases are compared once each of them can be read.",
          button("Open that case", () => desk.openCase(index)),
        );
      }
    }
    return null;
  };
  const live = context.live({
    inputs: () => [desk.work.cases, desk.work.period],
    isWanted,
    script: () =>
      context.ifRight(() => {
        const { cases } = desk.work;
        if (cases.length < 2) {
          live.body.replaceChildren();
          return empty(
            "There is one case so far",
            "Copy it under another name and change the copy. The cases then stand side by side here.",
            button("New case", () => addNamedCase(context), "primary"),
          );
        }
        if (reviewed?.cases !== cases) {
          /** @type {NonNullable<typeof reviewed>} */
          const review = { cases };
          reviewed = review;
          const again = button("Try again", () => {
            reviewed = null;
            desk.announce();
          });
          obstacleOf(cases)
            .catch((error) => failure(error, undefined, error instanceof Refusal && again))
            .then((obstacle) => {
              review.obstacle = obstacle;
              desk.announce();
            });
        }
        return reviewed.obstacle === null ? comparison(desk, cases, cases.length) : (reviewed.obstacle ?? null);
      }),
    show: (line) => showComparison(context, live.body, line, "cases"),
  });
  return h("section", {}, box("heading", h("h2", {}, "Cases side by side"), live.status), live.element);
}
