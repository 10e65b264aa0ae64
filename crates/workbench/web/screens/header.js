// The bar at the top of every screen.

import { h } from "../parts/dom.js";

/** @param {Child[]} children @returns {HTMLElement} */
export function header(...children) {
  const home = h(
    "a",
    { className: "brand", href: "?home", title: "The first screen" },
    h("img", { src: "icon.svg", alt: "" }),
    h("span", {}, "landgrab"),
  );
  return h("header", { className: "top" }, home, ...children);
}
