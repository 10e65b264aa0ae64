// Making elements. Text goes in as text; only `markup` parses HTML, and only the server's.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** @template {Element} Parent @param {Parent} parent @param {Child[]} children @returns {Parent} */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return parent;
}

/** @param {string} className @param {Child[]} children @returns {HTMLDivElement} */
export function box(className, ...children) {
  return h("div", { className }, ...children);
}

/** @param {Child[]} children @returns {HTMLParagraphElement} */
export function aside(...children) {
  return h("p", { className: "quiet" }, ...children);
}

/** @param {string} label @param {() => unknown} onclick @param {string} [className] @returns {HTMLButtonElement} */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", className, onclick: () => onclick() }, label);
}

/** @param {Choices} choices @param {string} [value] @returns {HTMLSelectElement} */
export function select(choices, value = choices[0]?.[0]) {
  return offer(h("select"), choices, value);
}

/** Gives a list new choices. A value that is none of them is shown as it is. @param {HTMLSelectElement} list @param {Choices} choices @param {string} value @returns {HTMLSelectElement} */
export function offer(list, choices, value) {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  // Replacing the choices would close a list that is open.
  if (String(all) !== String([...list.options].map((option) => [option.value, option.label]))) {
    fill(list, ...all.map(([own, label]) => new Option(label, own)));
  }
  list.value = value;
  return list;
}

/** @param {Child} label @param {HTMLElement} control @returns {HTMLLabelElement} */
export function labelled(label, control) {
  const isTick = control instanceof HTMLInputElement && control.type === "checkbox";
  const text = h("span", {}, label);
  return isTick ? h("label", { className: "tick" }, control, text) : h("label", { className: "field" }, text, control);
}

let ids = 0;

/** @template {Element} Own @param {Own} element @returns {string} */
export function idOf(element) {
  element.id ||= `e${ids++}`;
  return element.id;
}

/** Changes a control only if it differs, so that the caret stays where it is. @param {HTMLInputElement | HTMLTextAreaElement} control @param {string} value @returns {void} */
export function setValue(control, value) {
  if (control.value !== value) control.value = value;
}

const policy = window.trustedTypes?.createPolicy("panel", { createHTML: (html) => html });

/** A panel, which the server has escaped. @param {string} html @returns {DocumentFragment} */
export function markup(html) {
  const template = h("template", { innerHTML: policy?.createHTML(html) ?? html });
  for (const element of template.content.querySelectorAll("[data-style]")) {
    if (element instanceof HTMLElement) element.style.cssText = element.dataset.style ?? "";
  }
  return template.content;
}

/** @param {number} number @param {string} one @param {string} [many] @returns {string} */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}
