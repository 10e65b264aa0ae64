// The war game. The server keeps none: each request carries the saved game, and gives the next.

import { canonical, firmName, withValues } from "../model/draft.js";
import { confirmed } from "../parts/dialog.js";
import { aside, box, button, fill, h, labelled, markup, offer } from "../parts/dom.js";
import { download, stem } from "../parts/files.js";
import { attempt } from "../parts/messages.js";
import { answer, Refusal } from "../server.js";
import { turnForm } from "./game-turn.js";

/** The longest that the engine thinks, in seconds. */
const THINKING = 3;

/** @param {Draft} draft @returns {Promise<string>} */
async function digestOf(draft) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(canonical(draft)));
  return [...new Uint32Array(digest, 0, 4)].map((word) => word.toString(16)).join("");
}

/** @param {import("./context.js").Context} context @param {() => boolean} isWanted @returns {HTMLElement} */
export function gameView(context, isWanted) {
  const { desk } = context;
  const [outcome, caveat] = [box("outcome"), aside()];
  /** @type {(...steps: Step[]) => Script} */
  const resumed = (...steps) => ({
    source: { text: desk.work.game?.saved },
    resume: true,
    page: { period: desk.work.period },
    steps,
  });
  const seconds = Math.min(THINKING, desk.seconds);
  /** Takes a step, and keeps the game that it leads to. @type {(request: Step["request"], busy: string, time?: number) => Promise<void>} */
  const act = (request, busy, time = 0) =>
    attempt(outcome, busy, async () => {
      const { game } = desk.work;
      const saved = (await answer(resumed({ request, seconds: time }, { request: "save" }))).answer.document?.text;
      if (!game || !saved || desk.work.game?.saved !== game.saved) return;
      if (saved === game.saved)
        return aside(
          request === "undo"
            ? "There is no turn of yours to take back."
            : "A site can be bought now, so there is nothing to skip.",
        );
      desk.set({ game: { ...game, saved } });
    });
  /** @type {Shown | undefined} */
  let position;
  const live = context.live({
    inputs: () => [desk.work.game?.saved, desk.work.period],
    isWanted: () => isWanted() && desk.work.game !== null,
    isBrief: true,
    script: () => resumed({ request: "show" }, { request: "history", show: "panel" }),
    show: ({ answer: { shown, played }, panel }) => {
      position = shown ?? position;
      if (!played || !position) {
        // The old board must not be played on while the rest of the new one is on its way.
        live.body.inert = true;
        return;
      }
      const mover = played.line.outcome ? null : played.sides.contestants[position.standing.mover === "us" ? 0 : 1];
      const hint = () => answer(resumed({ request: "hint", seconds, show: "panel" }));
      const think = () => act("play_machine", "The engine is thinking", seconds);
      const turn =
        mover === "human"
          ? turnForm(position, act, hint, outcome)
          : mover && box("actions", button("Let the engine move", think));
      const board = markup(panel?.html ?? "");
      board.firstElementChild?.after(box("", turn, outcome));
      const hadFocus = document.activeElement === document.body || element.contains(document.activeElement);
      fill(live.body, board);
      if (hadFocus) live.body.querySelector("h2")?.focus({ preventScroll: true });
      if (mover && mover !== "human") think();
    },
  });
  const end = button(
    "End this game",
    async () => {
      if (await confirmed("End this game?", "End it", h("p", {}, "Its turns are lost, unless you download it first.")))
        desk.set({ game: null });
    },
    "small",
  );
  const save = button(
    "Download it",
    () => download(`${stem(desk.draft.top.name, "game")}.toml`, desk.work.game?.saved ?? ""),
    "small",
  );
  const undo = button("Take back a turn", () => act("undo", "Taking it back"), "small");
  const playing = box("", box("actions", undo, save, end), caveat, live.element);
  const setup = setupForm(context);
  /** @type {unknown[]} */
  let compared = [];
  desk.watch(async () => {
    const [{ game }, { draft }] = [desk.work, desk];
    [playing.hidden, setup.hidden] = [!game, Boolean(game)];
    if (!game || !isWanted() || (compared[0] === draft && compared[1] === game.basis)) return;
    compared = [draft, game.basis];
    const isSame = (await digestOf(draft)) === game.basis;
    if (compared[0] !== draft) return;
    caveat.className = isSame ? "" : "message warning";
    caveat.textContent = isSame
      ? ""
      : "This game began from other figures, and goes on with those. End it to play the ones that you have now.";
  });
  const element = box("game", setup, playing);
  // Here the keys for undo take back a turn, and leave the figures alone.
  element.onkeydown = (event) => {
    if (!desk.work.game || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.stopPropagation();
    if (event.key === "z") undo.click();
  };
  return element;
}

/** @param {import("./context.js").Context} context @returns {HTMLElement} */
function setupForm({ desk }) {
  const [side, opponent, target, outcome] = [
    h("select"),
    h("select"),
    h("input", { autocomplete: "off" }),
    box("outcome"),
  ];
  offer(
    opponent,
    [
      ["engine", "The engine"],
      ["greedy", "A firm that buys the best multiples"],
      ["human", "A colleague at this screen"],
    ],
    "engine",
  );
  const suggestion = () => desk.draft.top.target ?? desk.known?.report.advice.expected ?? "";
  desk.watch(() => {
    offer(
      side,
      [
        ["us", firmName(desk.draft, "us")],
        ["rival", firmName(desk.draft, "rival")],
      ],
      side.value || "us",
    );
    target.placeholder = suggestion();
  });
  const form = h(
    "form",
    {},
    h("h2", {}, "Play it out"),
    aside(
      "Take one firm's part, turn by turn, with hints. The game is played for a target: if this case has none, it is the gain that we expect.",
    ),
    box("fields", labelled("You play", side), labelled("Against", opponent), labelled("Target of this game", target)),
    h("button", { className: "primary" }, "Start the game"),
    outcome,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(outcome, "Setting up", async () => {
      const [{ draft }, aim] = [desk.source, target.value.trim() || suggestion()];
      if (!aim) throw new Refusal({ cause: "the game has no target", help: "write the gain to reach" });
      const contestants = side.value === "us" ? ["human", opponent.value] : [opponent.value, "human"];
      const source = { draft: withValues(draft, "top", { target: aim }) };
      const found = await answer({ source, steps: [{ request: { seat: { contestants } } }, { request: "save" }] });
      desk.set({ game: { saved: found.answer.document?.text ?? "", basis: await digestOf(draft) } });
    });
  };
  return form;
}
