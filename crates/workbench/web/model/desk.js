// All that one tab shows: the work, the case and the site that are chosen, and what is known of them.

import { answer, Refusal } from "../server.js";
import { textOf } from "./draft.js";
import { freeName } from "./work.js";

const MOST_UNDO = 200;
/** A pause in typing of this many milliseconds starts the search. */
const PAUSE = 150;

/** @typedef {{cases: Case[], index: number, whole?: Work}} Snapshot It has the whole only where more than the cases changed. */
/** @typedef {{report: Reported, figures: Map<string, SiteFigures>, worths: Map<string, Worth>}} Known */

export class Desk {
  /** The id of the chosen site. @type {string | null} */
  chosen = null;
  /** Those of the draft that was last reviewed. @type {Problem[]} */
  problems = [];
  /** Why the draft could not be reviewed. @type {unknown} */
  fault = null;
  /** The latest report, if it is about the draft as it is. @type {Known | null} */
  known = null;
  /** @type {Snapshot[]} */
  past = [];
  /** @type {Snapshot[]} */
  future = [];
  /** Its row when it was chosen. While a name is being typed, another row may have the same. @type {number} */
  #chosenAt = -1;
  /** @type {Draft | null} */
  #reviewed = null;
  /** @type {AbortController | null} */
  #review = null;
  /** What the last edit was to. More typing there is the same step to undo. @type {unknown} */
  #typing = null;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Start} start @param {string} id @param {Work} work @param {number} index */
  constructor(start, id, work, index) {
    /** @type {Start} */
    this.start = start;
    /** @type {string} */
    this.id = id;
    /** @type {Work} */
    this.work = work;
    /** @type {number} */
    this.index = work.cases[index] ? index : 0;
    this.review(0);
  }

  /** @returns {Draft} */
  get draft() {
    return this.work.cases[this.index].draft;
  }

  /** The longest that one request may search. @returns {number} */
  get seconds() {
    return this.start.limits.seconds ?? 3600;
  }

  /** @returns {boolean} */
  get isReviewed() {
    return this.#reviewed === this.draft;
  }

  /** @returns {Problem[]} */
  get errors() {
    return this.problems.filter((problem) => !problem.is_warning);
  }

  /** The draft as a source for a request. It is refused here if it has an error. @returns {{draft: Draft}} */
  get source() {
    if (this.errors.length === 0) return { draft: this.draft };
    throw new Refusal({ cause: "this case has a value to put right", help: "the Advice tab says which" });
  }

  /** The chosen site's row, or -1. @returns {number} */
  get chosenRow() {
    if (this.chosen && this.draft.sites[this.#chosenAt]?.id === this.chosen) return this.#chosenAt;
    return this.draft.sites.findIndex((site) => textOf(site, "id") === this.chosen);
  }

  /** @param {() => void} watcher @returns {void} */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {void} */
  announce() {
    for (const watcher of this.#watchers) watcher();
  }

  /** @param {Draft} draft @param {unknown} [typing] The control that is being typed in. @returns {void} */
  edit(draft, typing = null) {
    this.setCases(this.work.cases.with(this.index, { ...this.work.cases[this.index], draft }), this.index, typing);
  }

  /** A step that can be undone. @param {Case[]} cases @param {number} index @param {unknown} [typing] @returns {void} */
  setCases(cases, index, typing = null) {
    if (!typing || typing !== this.#typing) this.past = [...this.past.slice(1 - MOST_UNDO), this.#snapshot()];
    this.future = [];
    this.#restore({ cases, index: Math.min(index, cases.length - 1) });
    this.#typing = typing;
  }

  /** The next edit is a step of its own. @returns {void} */
  endTyping() {
    this.#typing = null;
  }

  /** @returns {boolean} */
  get isFull() {
    return this.work.cases.length >= this.start.limits.cases;
  }

  /** @param {string} name @param {Draft} draft @param {string | null} [revision] By default, that of the case that is open. @returns {void} */
  addCase(name, draft, revision = this.work.cases[this.index].file_revision) {
    const { cases } = this.work;
    this.setCases([...cases, { name: freeName(cases, name), draft, file_revision: revision }], cases.length);
  }

  /** @param {number} index @returns {void} */
  openCase(index) {
    this.#restore({ cases: this.work.cases, index });
  }

  /** Makes a change that is no step to undo, such as a turn of the war game. @param {Partial<Work>} changes @returns {void} */
  set(changes) {
    this.work = { ...this.work, ...changes };
    this.announce();
  }

  /** Takes another version of the whole. Undo brings the earlier one back. @param {Work} work @returns {void} */
  adopt(work) {
    const open = work.cases.findIndex(({ name }) => name === this.work.cases[this.index].name);
    this.past = [...this.past.slice(1 - MOST_UNDO), { ...this.#snapshot(), whole: this.work }];
    this.future = [];
    this.#restore({
      cases: work.cases,
      index: open >= 0 ? open : Math.min(this.index, work.cases.length - 1),
      whole: work,
    });
  }

  /** @returns {void} */
  undo() {
    this.#step(this.past, this.future);
  }

  /** @returns {void} */
  redo() {
    this.#step(this.future, this.past);
  }

  /** @param {string | null} id @param {number} [at] @returns {void} */
  choose(id, at = -1) {
    [this.chosen, this.#chosenAt] = [id, at];
    this.announce();
  }

  /** Call it before a site is renamed, so that it stays chosen if it is. @param {number} at @param {string} id @returns {void} */
  followRename(at, id) {
    if (this.chosenRow === at) [this.chosen, this.#chosenAt] = [id, at];
  }

  /** @param {Reported} report @param {SiteFigures[]} sites @returns {void} */
  learn(report, sites) {
    const figures = new Map(sites.map((site) => [site.id, site]));
    this.known = { report, figures, worths: new Map(report.sites.sites.map((row) => [row.site.id, row])) };
    this.announce();
  }

  /** Has the server read the draft, after so many milliseconds. @param {number} delay @returns {void} */
  review(delay) {
    this.#review?.abort();
    this.#review = new AbortController();
    this.fault = null;
    const [{ signal }, draft] = [this.#review, this.draft];
    setTimeout(async () => {
      try {
        const found = await answer({ steps: [{ request: { review: draft } }] }, signal);
        signal.throwIfAborted();
        [this.problems, this.#reviewed] = [found.answer.problems ?? [], draft];
      } catch (error) {
        if (signal.aborted) return;
        this.fault = error;
      }
      this.announce();
    }, delay);
  }

  /** @returns {Snapshot} */
  #snapshot() {
    return { cases: this.work.cases, index: this.index };
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to @returns {void} */
  #step(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push({ ...this.#snapshot(), whole: snapshot.whole && this.work });
    this.#restore(snapshot);
  }

  /** @param {Snapshot} snapshot @returns {void} */
  #restore({ cases, index, whole }) {
    const [before, isSameCase] = [this.draft, index === this.index];
    this.work = whole ?? this.work;
    if (cases !== this.work.cases) this.work = { ...this.work, cases };
    [this.index, this.#typing] = [index, null];
    if (this.draft !== before) {
      // A problem names a row by its number, which holds only while the rows do.
      const isAligned =
        isSameCase &&
        /** @type {List[]} */ (["sites", "bonuses", "caps"]).every(
          (list) => before[list].length === this.draft[list].length,
        );
      [this.known, this.#reviewed, this.problems] = [null, null, isAligned ? this.problems : []];
      this.review(PAUSE);
    }
    this.announce();
  }
}
