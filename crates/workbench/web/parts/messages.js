// What is said when there is no answer, or something needs a decision.

import { Refusal } from "../server.js";
import { box, button, fill, h } from "./dom.js";

/** @typedef {(name: string, value: string | undefined) => Child} Speller */

/**
 * A clause of the server's as a sentence. What it has in backticks is an option, which `spell` may make a control of.
 * @param {string} clause @param {Speller} [spell] @returns {Child[]}
 */
export function sentence(clause, spell) {
  const text = clause.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()).replace(/(?<![.?!])$/, ".");
  return text.split(/`([^`]+)`/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, value] = part.split(/ = ?/);
    return spell?.(name, value) || h("code", {}, part);
  });
}

/** @param {Pick<Fault, "cause" | "help">} fault @param {Speller} [spell] @returns {Child[]} */
export function explained({ cause, help }, spell) {
  return [h("b", {}, ...sentence(cause, spell)), ...(help ? [" ", ...sentence(help, spell)] : [])];
}

/** @param {unknown} error @param {Speller} [spell] @param {Child[]} actions @returns {HTMLElement} */
export function failure(error, spell, ...actions) {
  if (!(error instanceof Refusal)) console.error(error);
  /** @type {Fault} */
  const fault = error instanceof Refusal ? error.fault : { cause: String(error), help: "reload the page" };
  const { source, line, excerpt } = fault.place ?? {};
  const place = source && !/^(`|the draft)/.test(source) && `${source}${line ? `, line ${line}` : ""}: `;
  const text = box("", h("p", {}, place, ...explained(fault, spell)), excerpt && h("pre", {}, excerpt));
  return h("div", { className: "message error", role: "alert" }, text, ...actions);
}

/** @param {string} title @param {string} advice @param {Child[]} actions @returns {HTMLElement} */
export function empty(title, advice, ...actions) {
  return box("empty", h("h2", {}, title), h("p", {}, advice), ...actions);
}

/** Runs `task`, and shows in `place` that it is busy, and then what it gives or why it failed. @param {Element} place @param {string} busy @param {() => Promise<Child | void>} task @returns {Promise<void>} */
export async function attempt(place, busy, task) {
  const waiting = h("p", { className: "busy", role: "status" }, busy);
  fill(place, waiting);
  const result = await task().catch((error) => (error?.name === "AbortError" ? null : failure(error)));
  // A later task may have taken the place.
  if (waiting.isConnected) fill(place, result ?? null);
}

/** The strip under the header. It has at most one notice on each topic. */
export class Notices {
  /** @type {HTMLElement} */
  element = h("div", { className: "notices", role: "region", ariaLabel: "Notices", ariaLive: "polite" });
  /** @type {Map<string, {text: string, element: HTMLElement}>} */
  #shown = new Map();

  /** With no action of its own, it can be dismissed. @param {string} topic @param {"info" | "warning" | "error"} kind @param {string} text @param {Child[]} actions @returns {void} */
  show(topic, kind, text, ...actions) {
    if (this.#shown.get(topic)?.text === text) return;
    this.hide(topic);
    const dismiss = (kind === "info" || actions.length === 0) && button("Dismiss", () => this.hide(topic));
    const element = box(`message ${kind}`, h("p", {}, ...sentence(text)), ...actions, dismiss);
    this.#shown.set(topic, { text, element });
    this.element.append(element);
  }

  /** @param {string} topic @param {unknown} error @returns {void} */
  fail(topic, error) {
    this.hide(topic);
    const element = failure(
      error,
      undefined,
      button("Dismiss", () => this.hide(topic)),
    );
    this.#shown.set(topic, { text: "", element });
    this.element.append(element);
  }

  /** @param {string} topic @returns {void} */
  hide(topic) {
    this.#shown.get(topic)?.element.remove();
    this.#shown.delete(topic);
  }
}
