// Saves the work as it changes, and never over a version that this tab has not seen.

import { button } from "../parts/dom.js";
import { call, put, Refusal, readWork, UNREACHED } from "../server.js";
import { canonical } from "./draft.js";
import { changesOf, downloadWork, newId, united } from "./work.js";

/** In milliseconds: the pause before a save, and the time between looks at the server. */
const PAUSE = 300;
const PERIOD = 2000;

export class Keeper {
  /** @type {"Saved" | "Saving…" | "Not saved"} */
  state = "Saved";
  /** Hears the scenario file's revision. @type {(revision: string | null) => void} */
  onFile = () => {};
  /** @type {() => void} */
  onReconnect = () => {};
  /** @type {import("./desk.js").Desk} */
  #desk;
  /** @type {import("../parts/messages.js").Notices} */
  #notices;
  /** What the server has, as far as this tab knows. @type {{work: Work, revision: string | null}} */
  #saved;
  /** The work as it was last put in the browser's own storage, and whether there was room. @type {{work: Work, isKept: boolean}} */
  #stashed;
  /** Each tab has a key of its own there. @type {string} */
  #key;
  /** Those of other tabs, to remove once what they held is saved. @type {string[]} */
  #inherited = [];
  /** @type {number | undefined} */
  #timer;
  /** @type {boolean} */
  #isSyncing = false;
  /** @type {boolean} */
  #isCutOff = false;

  /** @param {import("./desk.js").Desk} desk @param {string | null} revision @param {import("../parts/messages.js").Notices} notices */
  constructor(desk, revision, notices) {
    [this.#desk, this.#notices, this.#key] = [desk, notices, `unsaved:${desk.id}:${newId()}`];
    [this.#saved, this.#stashed] = [
      { work: desk.work, revision },
      { work: desk.work, isKept: true },
    ];
    desk.watch(() => this.#stash());
    this.#recover();
    this.#schedule(0);
    addEventListener("focus", () => this.#schedule(0));
    addEventListener("beforeunload", (event) => {
      if (!this.#stashed.isKept && desk.work !== this.#saved.work) event.preventDefault();
    });
  }

  /** Saves now, and says whether the server has all. @returns {Promise<boolean>} */
  async flush() {
    while (this.#isSyncing) await new Promise((resolve) => setTimeout(resolve, 20));
    await this.#sync();
    return this.state === "Saved";
  }

  /** Keeps an edit in the browser at once, in case the tab or the server goes before it is saved. @returns {void} */
  #stash() {
    const { work } = this.#desk;
    if (work === this.#stashed.work) return;
    this.#stashed = { work, isKept: this.#keepInBrowser() };
    if (this.state === "Saved") this.state = "Saving…";
    this.#schedule(PAUSE);
  }

  /** @returns {boolean} */
  #keepInBrowser() {
    const [{ work }, { revision }] = [this.#desk, this.#saved];
    try {
      localStorage.setItem(this.#key, JSON.stringify({ work, revision, changes: changesOf(this.#saved.work, work) }));
      return true;
    } catch {
      // An older copy must not come back as if it were the latest.
      localStorage.removeItem(this.#key);
      return false;
    }
  }

  /** Takes in what earlier tabs could not save. @returns {void} */
  #recover() {
    const desk = this.#desk;
    this.#inherited = Object.keys(localStorage).filter((key) => key.startsWith(`unsaved:${desk.id}:`));
    for (const key of this.#inherited) {
      const { work, revision, changes } = JSON.parse(localStorage.getItem(key) ?? "");
      if (canonical(work) === canonical(desk.work)) continue;
      const follows = revision === this.#saved.revision && desk.work === this.#saved.work;
      desk.adopt(follows ? work : united(desk.work, work, changes));
      if (!follows)
        this.#notices.show(
          "recovered",
          "info",
          "Edits that another tab had not saved are kept, as cases of their own.",
        );
    }
  }

  /** @param {number} delay @returns {void} */
  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sync(), delay);
  }

  /** @returns {Promise<void>} */
  async #sync() {
    if (this.#isSyncing) return;
    const before = this.state;
    this.#isSyncing = true;
    try {
      await this.#exchange();
      this.#notices.hide("server");
      if (this.#isCutOff) this.onReconnect();
      this.#isCutOff = false;
    } catch (error) {
      this.#explain(error);
    }
    this.#isSyncing = false;
    this.#schedule(this.state === "Saving…" ? PAUSE : PERIOD);
    if (this.state !== before) this.#desk.announce();
  }

  /** @returns {Promise<void>} */
  async #exchange() {
    const desk = this.#desk;
    /** @type {Status} */
    const status = await (await call(`works/${desk.id}/status`)).json();
    this.onFile(status.file_revision);
    if (status.revision !== this.#saved.revision) {
      const theirs = status.revision ? await readWork(desk.id) : null;
      // A save whose reply was lost looks like another tab's.
      if (theirs && canonical(theirs.work) === canonical(desk.work)) this.#saved = { ...theirs, work: desk.work };
      else if (theirs && desk.work === this.#saved.work) this.#follow(theirs);
      else return this.#askWhich(theirs);
    }
    this.#notices.hide("conflict");
    const { work } = desk;
    if (work !== this.#saved.work || !this.#saved.revision) {
      this.#saved = { work, revision: (await put(`works/${desk.id}`, work, this.#saved.revision)).revision };
    }
    for (const key of [this.#key, ...this.#inherited.splice(0)]) localStorage.removeItem(key);
    this.state = desk.work === work ? "Saved" : "Saving…";
    if (desk.work !== work) this.#stashed.isKept = this.#keepInBrowser();
  }

  /** @param {{work: Work, revision: string | null}} theirs @returns {void} */
  #follow(theirs) {
    this.#desk.adopt(theirs.work);
    this.#saved = { ...theirs, work: this.#desk.work };
    this.#notices.show(
      "followed",
      "info",
      "This work was changed in another tab or on disk, and now shows that version. Undo brings the earlier one back.",
    );
  }

  /** @param {{work: Work, revision: string | null} | null} theirs @returns {void} */
  #askWhich(theirs) {
    const [desk, base] = [this.#desk, this.#saved.work];
    /** @type {(label: string, choose: (theirs: Work) => Work) => HTMLElement} */
    const choice = (label, choose) =>
      button(label, async () => {
        this.#notices.hide("conflict");
        // It may have changed again while the question stood. If it has, the next look asks anew.
        this.#saved = theirs ?? { work: desk.work, revision: null };
        desk.adopt(choose(this.#saved.work));
      });
    this.state = "Not saved";
    if (!theirs) {
      this.#notices.show(
        "conflict",
        "warning",
        "This work was deleted in another tab or on disk.",
        choice("Save it again", () => desk.work),
      );
      return;
    }
    const hasTwoGames = desk.work.game !== base.game && canonical(theirs.work.game) !== canonical(base.game);
    const games = hasTwoGames ? " Both have played the war game, and keeping both keeps this tab's game." : "";
    const text = `This work was changed in another tab or on disk while you edited it here. Your edits are not saved until you choose.${games}`;
    this.#notices.show(
      "conflict",
      "warning",
      text,
      choice("Keep both, as cases", (work) => united(work, desk.work, changesOf(base, desk.work))),
      choice("Take the other version", (work) => work),
    );
  }

  /** @param {unknown} error @returns {void} */
  #explain(error) {
    const status = error instanceof Refusal ? error.status : UNREACHED;
    // Another tab saved between the look and the save. The next look finds what.
    if (status === 412) return;
    this.#isCutOff = true;
    if (this.#desk.work !== this.#saved.work) this.state = "Not saved";
    const kept = this.#stashed.isKept
      ? "Your edits are kept in this browser, and will be there if it has the same port."
      : "This browser has no room for your edits, so download them first.";
    const { cause, help } = error instanceof Refusal ? error.fault : { cause: String(error), help: null };
    const text = {
      [UNREACHED]: `The server has stopped. Run \`landgrab serve\` again, and use the page that it opens. ${kept}`,
      403: `The server was started again, with a new address. Use the page that it opened. ${kept}`,
    }[status];
    const download = button("Download my work", () => downloadWork(this.#desk.work));
    this.#notices.show(
      "server",
      "error",
      text ?? `Your work cannot be saved: ${[cause, help].filter(Boolean).join("; ")}`,
      download,
    );
  }
}
