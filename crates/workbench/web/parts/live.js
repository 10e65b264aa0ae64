// An answer that follows its inputs. It is marked the moment that they change, and its search is cancelled.

import { answers, Refusal, UNACCEPTED } from "../server.js";
import { box, button, fill, h } from "./dom.js";
import { failure } from "./messages.js";

/**
 * @typedef {object} Question
 * @property {() => unknown[]} inputs All that the answer depends on. They are compared by identity.
 * @property {() => boolean} isWanted Whether it is on the screen.
 * @property {() => Script | HTMLElement | null} script What to ask; or what to say instead; or `null` to wait.
 * @property {(line: Answered, index: number) => boolean | void} show It gives `true` if no later step could add anything.
 * @property {() => void} [outdated]
 * @property {import("./messages.js").Speller} [spell]
 * @property {boolean} [isBrief] Whether it answers too soon to need a line on its progress.
 */

export class Live {
  /** @type {HTMLElement} */
  body = box("answer");
  /** @type {HTMLElement} */
  status = h("div", { className: "status", role: "status" });
  /** @type {HTMLElement} */
  #message = box("");
  /** @type {HTMLElement} */
  element = box("live", this.status, this.#message, this.body);
  /** @type {Question} */
  #question;
  /** @type {unknown[]} */
  #inputs = [];
  /** @type {AbortController | null} */
  #search = null;
  /** @type {"waiting" | "running" | "done" | "failed"} */
  #state = "waiting";

  /** @param {Question} question */
  constructor(question) {
    this.#question = question;
  }

  /** Whether the body shows an answer to the inputs as they are. @returns {boolean} */
  get isCurrent() {
    return !this.body.inert;
  }

  /** Call it whenever anything may have changed. @returns {void} */
  update() {
    const inputs = this.#question.inputs();
    const isChanged = inputs.length !== this.#inputs.length || inputs.some((input, at) => input !== this.#inputs[at]);
    const isWanted = this.#question.isWanted();
    if (isChanged || (!isWanted && this.#state === "running")) {
      this.#search?.abort();
      this.#state = "waiting";
    }
    if (isChanged) {
      this.#inputs = inputs;
      this.#markStale(true);
      this.#question.outdated?.();
    }
    if (this.#state !== "waiting" || !isWanted) return;
    const script = this.#question.script();
    if (script instanceof HTMLElement) {
      this.#say(this.body.hasChildNodes() ? "Out of date" : "No answer yet", false);
      // The same message stays, and so does the focus if it is there.
      if (!script.isEqualNode(this.#message.firstChild)) fill(this.#message, script);
    } else {
      this.#say(
        this.body.hasChildNodes() && !this.isCurrent ? "Out of date: working it out again" : "Working it out",
        true,
      );
      if (script) this.#run(script);
    }
  }

  /** Asks again if the last try failed. @returns {void} */
  retry() {
    if (this.#state !== "failed") return;
    this.#state = "waiting";
    this.update();
  }

  /** @param {Script} script @returns {Promise<void>} */
  async #run(script) {
    const search = new AbortController();
    [this.#search, this.#state] = [search, "running"];
    fill(this.#message);
    const stop = button(
      "Stop",
      () =>
        this.#finish(
          "Stopped: this is the best so far",
          button("Search again", () => this.#run(script), "small"),
        ),
      "small",
    );
    let index = 0;
    try {
      for await (const line of answers(script, search.signal)) {
        if (search.signal.aborted) return;
        this.#markStale(false);
        if (this.#question.show(line, index++)) break;
        if (index === 1) this.#say("Still searching: the proved range may narrow", true, stop);
      }
      if (!search.signal.aborted) this.#finish("Up to date");
    } catch (error) {
      if (search.signal.aborted) return;
      this.#state = "failed";
      this.#say(this.isCurrent ? "The search failed: this is the best so far" : "No answer to these figures", false);
      // The same figures would be refused again.
      const isFinal = error instanceof Refusal && error.status === UNACCEPTED;
      fill(this.#message, failure(error, this.#question.spell, !isFinal && button("Try again", () => this.retry())));
    }
  }

  /** @param {string} words @param {Child} [action] @returns {void} */
  #finish(words, action) {
    this.#search?.abort();
    this.#state = "done";
    this.#say(words, false, action);
  }

  /** @param {string} words @param {boolean} isBusy @param {Child} [action] @returns {void} */
  #say(words, isBusy, action) {
    const isSilent = this.#question.isBrief && this.isCurrent;
    fill(this.status, !isSilent && words && h("span", { className: isBusy ? "busy" : "" }, words), !isSilent && action);
  }

  /** @param {boolean} isStale @returns {void} */
  #markStale(isStale) {
    this.body.inert = isStale;
    this.status.classList.toggle("stale", isStale);
  }
}
