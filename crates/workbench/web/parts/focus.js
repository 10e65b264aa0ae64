// A control that is taken off the page would leave the keyboard's focus nowhere.

/** Gives it to the nearest part of the page that is still there. @returns {void} */
export function catchFocus() {
  /** The control that has it, and each element around that. @type {HTMLElement[]} */
  let around = [];
  document.addEventListener("focusin", (event) => {
    around = event.composedPath().filter((part) => part instanceof HTMLElement);
  });
  const rescue = () => {
    if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
    const nearest = around.find((element) => element.checkVisibility() && !element.closest("[inert]"));
    if (!nearest || nearest === around[0]) return;
    if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
  new MutationObserver(rescue).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
}
