// The file that the server was started with: saving to it, and noticing when it changes on disk.

import { admit, fromGiven, read } from "../model/arrivals.js";
import { confirmed } from "../parts/dialog.js";
import { aside, box, button, h } from "../parts/dom.js";
import { attempt } from "../parts/messages.js";
import { put, Refusal } from "../server.js";

export class ScenarioFile {
  /** @type {import("./context.js").Context} */
  #context;
  /** @type {import("../model/keeper.js").Keeper} */
  #keeper;
  /** @type {Given} */
  #given;
  /** A revision that the user has set aside, or has just saved. @type {Set<string | null>} */
  #ignored = new Set();

  /** @param {import("./context.js").Context} context @param {import("../model/keeper.js").Keeper} keeper @param {Given} given */
  constructor(context, keeper, given) {
    [this.#context, this.#keeper, this.#given] = [context, keeper, given];
    keeper.onFile = (revision) => this.#notice(revision);
    const outcome = box("outcome");
    const save = button(`Save this case to ${given.name}`, () => attempt(outcome, "Saving", () => this.#save()));
    const advice = aside(
      "Your work is saved as you go, apart from this file. The file changes only when you save to it.",
    );
    /** @type {Child} */
    this.element =
      given.can_save && h("section", {}, h("h2", {}, "Your scenario file"), advice, box("actions", save), outcome);
  }

  /** Says that what is on the screen is earlier work, and may not be what the file holds. @returns {void} */
  tellOfResuming() {
    const text = `This is your earlier work on ${this.#given.name}, with its edits.`;
    this.#context.notices.show(
      "resumed",
      "info",
      text,
      button("Read it afresh", () => this.#reread(true)),
    );
  }

  /** @param {string | null} revision @returns {void} */
  #notice(revision) {
    const [{ desk, notices }, { name }] = [this.#context, this.#given];
    if (desk.work.cases.some((own) => revision && own.file_revision === revision) || this.#ignored.has(revision)) {
      notices.hide("file");
      return;
    }
    const ignore = button("Keep mine", () => {
      this.#ignored.add(revision);
      notices.hide("file");
    });
    if (!revision)
      notices.show("file", "warning", `The file ${name} can no longer be read. Your work here is safe.`, ignore);
    else {
      const text = `The file ${name} has changed on disk since it was read. What you see is not from that version.`;
      notices.show(
        "file",
        "warning",
        text,
        button("Read it as a new case", () => this.#reread(false)),
        button("Read it over this case", () => this.#reread(true)),
        ignore,
      );
    }
  }

  /** A table always makes a new case, by way of the import screen. @param {boolean} replaces @returns {Promise<void>} */
  async #reread(replaces) {
    const { desk, notices } = this.#context;
    try {
      const arrival = await fromGiven(this.#given);
      const { draft, table } = await read(arrival);
      if (table || !draft) {
        await this.#keeper.flush();
        location.assign(await admit(arrival));
        return;
      }
      const { cases } = desk.work;
      if (replaces)
        desk.setCases(
          cases.with(desk.index, { ...cases[desk.index], draft, file_revision: arrival.revision }),
          desk.index,
        );
      else this.#context.addCase(arrival.name, draft, arrival.revision);
      for (const topic of ["file", "resumed", "reading"]) notices.hide(topic);
    } catch (error) {
      notices.fail("reading", error);
    }
  }

  /** @returns {Promise<Child>} */
  async #save() {
    const [{ desk, notices }, { name }] = [this.#context, this.#given];
    const [{ draft }, open] = [desk.source, desk.work.cases[desk.index]];
    const saved = await put("given", draft, open.file_revision ?? null).catch(async (error) => {
      if (!(error instanceof Refusal) || error.status !== 412) throw error;
      const found = await fromGiven(this.#given).catch(() => null);
      const warning = h(
        "p",
        {},
        `It has changed since this case was read from it. Saving replaces that version with this case.`,
      );
      return (await confirmed(`Overwrite ${name}?`, "Overwrite", warning))
        ? put("given", draft, found?.revision ?? null)
        : null;
    });
    if (!saved) return null;
    this.#ignored.add(saved.revision);
    desk.set({
      cases: desk.work.cases.map((own) => (own.name === open.name ? { ...own, file_revision: saved.revision } : own)),
    });
    notices.hide("file");
    const backup = saved.backup
      ? ` Its comments and layout are not kept, so what it held is now in ${saved.backup}.`
      : "";
    return h("div", { className: "message success", role: "status" }, h("p", {}, `Saved to ${name}.${backup}`));
  }
}
