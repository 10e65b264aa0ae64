// Saying what is wrong with a value, at the control that holds it.

import { fill, h, idOf } from "../parts/dom.js";
import { explained } from "../parts/messages.js";

/** Marks `control` by its problem, if it has one. @param {HTMLElement} control @param {Problem | undefined} problem @param {HTMLElement} said Where the words are. @returns {void} */
export function mark(control, problem, said) {
  control.ariaInvalid = problem && !problem.is_warning ? "true" : null;
  control.classList.toggle("doubted", Boolean(problem?.is_warning));
  if (problem) control.setAttribute("aria-describedby", idOf(said));
  else control.removeAttribute("aria-describedby");
}

/** @param {HTMLElement} said @param {Problem[]} problems @param {(problem: Problem) => string} [place] @returns {void} */
export function explain(said, problems, place) {
  const lines = problems.map((problem) =>
    h(
      "p",
      { className: `problem ${problem.is_warning ? "warning" : "error"}` },
      place?.(problem),
      ...explained(problem),
    ),
  );
  // Words that are put in again are read out again.
  if (lines.map((line) => line.textContent).join("") !== said.textContent) fill(said, ...lines);
}
