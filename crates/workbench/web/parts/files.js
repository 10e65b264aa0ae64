// Files to and from the user's machine.

import { button, h } from "./dom.js";

/** @param {string} name @param {BlobPart} contents @returns {void} */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's name, without its ending, from titles. @param {(string | undefined)[]} titles @returns {string} */
export function stem(...titles) {
  const words = titles
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return [...(words?.join("-") ?? "market")].slice(0, 60).join("");
}

/** @param {string} label @param {(file: File) => unknown} take @param {string} [className] @returns {HTMLElement} */
export function chooser(label, take, className) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    // Otherwise the same file could not be chosen twice.
    input.value = "";
    if (file) take(file);
  };
  return h(
    "span",
    {},
    button(label, () => input.click(), className),
    input,
  );
}

/** Takes a file that is dropped anywhere, which the browser would otherwise leave the page for. @param {(file: File) => unknown} take @returns {void} */
export function acceptDrops(take) {
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    document.body.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
}
