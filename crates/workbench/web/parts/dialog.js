// Questions that must be answered before anything else.

import { box, button, h, idOf, labelled } from "./dom.js";

/** Whether the user chose `action`. @param {string} title @param {string} action @param {Child[]} body @returns {Promise<boolean>} */
export function confirmed(title, action, ...body) {
  const heading = h("h2", {}, title);
  const actions = box(
    "actions",
    h("button", { className: "primary", value: "yes" }, action),
    button("Cancel", () => dialog.close()),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", {}, h("form", { method: "dialog" }, heading, ...body, actions));
  dialog.setAttribute("aria-labelledby", idOf(heading));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** @param {string} title @param {string} label @param {string} action @param {string} value @returns {Promise<string | null>} */
export async function typed(title, label, action, value) {
  const input = h("input", { value, required: true, pattern: ".*\\S.*" });
  const answer = confirmed(title, action, labelled(label, input));
  input.select();
  return (await answer) ? input.value.trim() : null;
}
