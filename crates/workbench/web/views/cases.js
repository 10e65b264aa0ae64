// The row of named cases, and undo.

import { freeName } from "../model/work.js";
import { typed } from "../parts/dialog.js";
import { box, button, fill, h } from "../parts/dom.js";

/** @param {import("./context.js").Context} context @returns {Promise<void>} */
export async function addNamedCase(context) {
  const { desk } = context;
  const name = await typed(
    "New case",
    "It begins as a copy of this one. Its name",
    "Add",
    `Case ${desk.work.cases.length + 1}`,
  );
  if (name) context.addCase(name, desk.draft);
}

/** @param {import("./context.js").Context} context @returns {HTMLElement} */
export function caseBar(context) {
  const { desk } = context;
  const chips = box("chips");
  const rename = button(
    "Rename",
    async () => {
      const name = await typed("Rename this case", "Its name", "Rename", desk.work.cases[desk.index].name);
      const { cases } = desk.work;
      if (name)
        desk.setCases(
          cases.with(desk.index, { ...cases[desk.index], name: freeName(cases.toSpliced(desk.index, 1), name) }),
          desk.index,
        );
    },
    "link",
  );
  const remove = button(
    "Delete",
    () => {
      context.notices.show(
        "cases",
        "info",
        `The case “${desk.work.cases[desk.index].name}” is deleted. Undo brings it back.`,
      );
      desk.setCases(desk.work.cases.toSpliced(desk.index, 1), desk.index);
      chips.querySelector("button")?.focus();
    },
    "link",
  );
  [rename.ariaLabel, remove.ariaLabel] = ["Rename this case", "Delete this case"];
  let [shown, open] = ["", -1];
  desk.watch(() => {
    const names = desk.work.cases.map(({ name }) => name);
    if (shown !== JSON.stringify(names))
      fill(chips, ...names.map((name, index) => button(name, () => desk.openCase(index), "chip")));
    shown = JSON.stringify(names);
    for (const [index, chip] of [...chips.children].entries()) chip.ariaPressed = String(index === desk.index);
    if (open !== desk.index) chips.children[desk.index].scrollIntoView({ block: "nearest", inline: "nearest" });
    open = desk.index;
    remove.hidden = names.length < 2;
  });
  return h(
    "nav",
    { className: "cases", ariaLabel: "Cases" },
    chips,
    button("New case", () => addNamedCase(context), "link"),
    rename,
    remove,
  );
}

/** The page's undo stands in for the browser's, which knows only one field. @param {import("../model/desk.js").Desk} desk @returns {HTMLElement} */
export function undoButtons(desk) {
  const [undo, redo] = [button("Undo", () => desk.undo(), "small"), button("Redo", () => desk.redo(), "small")];
  [undo.title, redo.title] = ["Ctrl+Z", "Ctrl+Shift+Z"];
  desk.watch(() => {
    [undo.ariaDisabled, redo.ariaDisabled] = [String(desk.past.length === 0), String(desk.future.length === 0)];
  });
  document.addEventListener("keydown", (event) => {
    const [key, { target }] = [event.key?.toLowerCase(), event];
    const isOtherText = target instanceof HTMLInputElement && (target.type === "search" || !target.closest(".inputs"));
    if (
      !(event.ctrlKey || event.metaKey) ||
      event.altKey ||
      !["z", "y"].includes(key) ||
      isOtherText ||
      document.querySelector("dialog")
    )
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) desk.redo();
    else desk.undo();
  });
  return box("actions", undo, redo);
}
