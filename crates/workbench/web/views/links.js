// A site that is chosen anywhere is marked everywhere: in the advice, on the chart, on the map and among the cases.

import { button, markup } from "../parts/dom.js";

/** @param {Element} element @returns {string[]} */
function sitesOf(element) {
  return JSON.parse(element.getAttribute("data-sites") ?? "[]");
}

/** @param {ParentNode} parent @param {string | null} chosen @returns {void} */
function markChosen(parent, chosen) {
  for (const element of parent.querySelectorAll("[data-sites]")) {
    const isChosen = chosen !== null && sitesOf(element).includes(chosen);
    element.classList.toggle("chosen", isChosen);
    element.querySelector("button")?.setAttribute("aria-pressed", String(isChosen));
  }
}

/** @param {import("../model/desk.js").Desk} desk @returns {void} */
export function linkSites(desk) {
  document.addEventListener("click", ({ target }) => {
    const shown = target instanceof Element && target.closest("[data-sites]");
    if (!shown) return;
    // A dot of the chart stands for several sites, which it goes through.
    const sites = sitesOf(shown);
    desk.choose(sites[sites.indexOf(desk.chosen ?? "") + 1] ?? null);
  });
  /** @type {string | null} */
  let marked = null;
  desk.watch(() => {
    if (desk.chosen !== marked) markChosen(document, desk.chosen);
    marked = desk.chosen;
  });
}

/** Puts a panel in place of the last, and keeps the keyboard's focus on its site. @param {HTMLElement} place @param {string} html @param {string | null} chosen @param {(panel: DocumentFragment) => void} [arrange] @returns {void} */
export function showPanel(place, html, chosen, arrange) {
  const panel = markup(html);
  arrange?.(panel);
  for (const name of panel.querySelectorAll("tr[data-sites] > th, li[data-sites]")) {
    name.replaceChildren(button(name.textContent ?? "", () => {}, "link"));
  }
  for (const dot of panel.querySelectorAll(".dot[data-sites]")) dot.setAttribute("title", sitesOf(dot).join(", "));
  markChosen(panel, chosen);
  /** @type {(element: Element | null) => string} */
  const key = (element) =>
    `${element?.closest("section")?.id} ${element?.closest("[data-sites]")?.getAttribute("data-sites")}`;
  const focused = place.contains(document.activeElement) && key(document.activeElement);
  place.replaceChildren(panel);
  if (!focused) return;
  const again =
    [...place.querySelectorAll("button, a, [tabindex]")].find((element) => key(element) === focused) ??
    place.closest("[tabindex]");
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
