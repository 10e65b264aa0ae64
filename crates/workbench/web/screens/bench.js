// The main screen: the figures on one side, and the answer on the other.

import { Inputs } from "../inputs/pane.js";
import { admit, fromFile, NEWS } from "../model/arrivals.js";
import { Desk } from "../model/desk.js";
import { Keeper } from "../model/keeper.js";
import { box, button, fill, h } from "../parts/dom.js";
import { acceptDrops } from "../parts/files.js";
import { Notices } from "../parts/messages.js";
import { Tabs } from "../parts/tabs.js";
import { Refusal, readWork } from "../server.js";
import { adviceView } from "../views/advice.js";
import { caseBar, undoButtons } from "../views/cases.js";
import { compareView } from "../views/compare.js";
import { Context } from "../views/context.js";
import { filesView } from "../views/files.js";
import { gameView } from "../views/game.js";
import { linkSites } from "../views/links.js";
import { ScenarioFile } from "../views/scenario-file.js";
import { siteCard } from "../views/site.js";
import { sweepView } from "../views/sweep.js";
import { treeView } from "../views/tree.js";
import { header } from "./header.js";

/** @param {Start} start @param {string} id @param {URLSearchParams} query @returns {Promise<void>} */
export async function benchScreen(start, id, query) {
  const { work, revision } = await readWork(id);
  const [desk, notices] = [new Desk(start, id, work, Number(query.get("case"))), new Notices()];
  const keeper = new Keeper(desk, revision, notices);
  const inputs = new Inputs(desk, notices);
  const main = h("main", { className: "bench" });
  const panes = paneSwitch(main);
  const context = new Context(
    desk,
    notices,
    (problem) => inputs.placeOf(problem),
    (problem) => {
      panes.show("inputs");
      inputs.focus(problem);
    },
  );
  keeper.onReconnect = () => context.retry();
  const file = start.given?.id === id ? new ScenarioFile(context, keeper, start.given) : null;
  const news = sessionStorage.getItem(NEWS);
  sessionStorage.removeItem(NEWS);
  if (news) notices.show("arrival", "warning", news);
  if (query.has("resumed")) file?.tellOfResuming();

  /** @type {(name: string) => () => boolean} */
  const isOpen = (name) => () => tabs.current === name;
  const [advice, files] = [adviceView(context), filesView(desk, file?.element)];
  /** @type {Tabs<string>} */
  const tabs = new Tabs(
    "Answers",
    [
      ["advice", "Advice", advice.element],
      ["compare", "Compare", box("", compareView(context, isOpen("compare")), sweepView(context, isOpen("compare")))],
      ["game", "War game", gameView(context, isOpen("game"))],
      ["tree", "Tree", treeView(context, isOpen("tree"))],
      ["files", "Files", files.element],
    ],
    () => desk.announce(),
  );
  const results = h("section", { className: "results", ariaLabel: "Answers" }, tabs.element);
  const [title, saved] = [h("h1"), h("span", { className: "saved", role: "status" })];
  const skip = button(
    "Skip to the answer",
    () => {
      panes.show("results");
      results.querySelector("button")?.focus();
    },
    "skip",
  );
  fill(main, advice.summary, inputs.element, siteCard(context), results, panes.element);
  fill(document.body, header(skip, title, caseBar(context), saved, undoButtons(desk)), notices.element, main);
  linkSites(desk);
  desk.watch(() => {
    title.textContent = desk.draft.top.name || "Untitled";
    document.title = `${title.textContent} · landgrab`;
    if (saved.textContent !== keeper.state) saved.textContent = saved.dataset.state = keeper.state;
    const address = `?work=${id}&case=${desk.index}&view=${tabs.current}`;
    if (location.search !== address) history.replaceState(null, "", address);
  });
  tabs.show(query.get("view"));
  // A table gives no cash, so that is the first thing to type.
  if (!desk.draft.us.cash) inputs.element.querySelector("input")?.focus();

  acceptDrops(async (dropped) => {
    try {
      if (await isCertificate(dropped)) {
        tabs.show("files");
        panes.show("results");
        return await files.check(dropped);
      }
      if (!(await keeper.flush()))
        throw new Refusal({ cause: "your work is not saved yet", help: "see to that, and then drop the file again" });
      location.assign(await admit(await fromFile(dropped, start, id)));
    } catch (error) {
      notices.fail("drop", error);
    }
  });
}

/** A damaged one goes by its name, so that the checker can say what is wrong. @param {File} file @returns {Promise<boolean>} */
async function isCertificate(file) {
  const start = await file
    .slice(0, 20)
    .text()
    .catch(() => "");
  return start.startsWith("landgrab proof\n") || file.name.endsWith(".proof");
}

/** A narrow screen has room for one side at a time. @param {HTMLElement} main @returns {{element: HTMLElement, show: (pane: string) => void}} */
function paneSwitch(main) {
  const buttons = new Map(
    [
      ["inputs", "Figures"],
      ["results", "Answer"],
    ].map(([pane, label]) => [pane, button(label, () => show(pane))]),
  );
  /** @type {(pane: string) => void} */
  const show = (pane) => {
    main.dataset.pane = pane;
    for (const [own, control] of buttons) control.ariaPressed = String(own === pane);
  };
  show("results");
  return { element: h("nav", { className: "panes", ariaLabel: "Sides" }, ...buttons.values()), show };
}
