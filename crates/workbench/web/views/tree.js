// The tree of a textbook search, to unfold.

import { aside, box, button, fill, h, labelled, markup, select } from "../parts/dom.js";

const SECONDS = 5;

/** @param {import("./context.js").Context} context @param {() => boolean} isWanted @returns {HTMLElement} */
export function treeView(context, isWanted) {
  const { desk } = context;
  const algorithm = select([
    ["alphabeta", "Alpha-beta"],
    ["minimax", "Minimax"],
    ["sss", "SSS*"],
    ["mtdf", "MTD(f)"],
  ]);
  /** @type {Choices} */
  const depths = Array.from({ length: 12 }, (_, at) => [String(at + 1), String(at + 1)]);
  const depth = select([["", "The whole game"], ...depths]);
  const heuristic = select(
    ["1", "2", "3", "4", "5"].map((number) => [number, `h${number}`]),
    "5",
  );
  for (const control of [algorithm, depth, heuristic]) control.oninput = () => desk.announce();
  const live = context.live({
    inputs: () => [desk.draft, algorithm.value, depth.value, heuristic.value],
    isWanted,
    isBrief: true,
    spell: (name, value) => {
      if (name !== "depth" || !value) return { depth: "depth", max_nodes: "this page" }[name];
      return button(
        `A depth of ${value}`,
        () => {
          if (!depths.some(([own]) => own === value)) depth.append(new Option(value));
          depth.value = value;
          depth.focus();
          desk.announce();
        },
        "small",
      );
    },
    script: () =>
      context.ifRight(() => {
        const tree = {
          algorithm: algorithm.value,
          depth: Number(depth.value) || null,
          heuristic: Number(heuristic.value),
        };
        return {
          source: { draft: desk.draft },
          steps: [{ request: { tree }, seconds: Math.min(SECONDS, desk.seconds), show: "panel" }],
        };
      }),
    show: ({ panel }) => {
      fill(
        live.body,
        box(
          "actions",
          button("Unfold all", () => unfold(true), "small"),
          button("Fold all", () => unfold(false), "small"),
        ),
        markup(panel?.html ?? ""),
      );
    },
  });
  /** @type {(isOpen: boolean) => void} */
  const unfold = (isOpen) => {
    for (const node of live.body.querySelectorAll("details")) node.open = isOpen;
  };
  const fields = box(
    "fields",
    labelled("Search", algorithm),
    labelled("Turns ahead", depth),
    labelled("Heuristic at that depth", heuristic),
  );
  return box(
    "",
    h("h2", {}, "The tree of a textbook search"),
    aside("For a small market, such as the example “starter”."),
    fields,
    live.element,
  );
}
