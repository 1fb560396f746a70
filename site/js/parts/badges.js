// How far a board or a plan can be trusted, in a word.

import { html } from "../dom.js";

/** @import { Evidence } from "../replies.js" */

export const BADGES = {
  measured: ["measured", "Published measurements of the cartridge confirm this board."],
  read: ["read", "Model-read from the game's code; nobody has run it in an emulator."],
  estimated: [
    "estimated",
    "It depends on a byte of the game that was guessed from its neighbours.",
  ],
  optimal: ["proved", "No plan of shifts alone does better."],
  partly_proved: ["proved", "The other plans come with no such proof."],
  best_known: ["best known", "The best plan found so far; a better one may exist."],
  impossible: ["impossible", "Proved: no shifts clear this board without new cookies."],
  unknown: ["no plan found", "No plan was found, and none was ruled out."],
  steered: ["steered", "Chosen to change the next boards. It needs frame-perfect input."],
  cued: ["cued", "It waits for a new line to appear, which changes the next boards on purpose."],
  by_hand: [
    "by hand",
    "Chosen for a person's whole run, so it may not be the best for this board alone.",
  ],
  given: ["own plan", "It is from a runner's own sheet or link, and may not be the best."],
};

/** @typedef {keyof typeof BADGES} Badge */

/** @param {Badge} kind @param {string} prefix */
export function badge(kind, prefix = "") {
  const [word, meaning] = BADGES[kind];
  return html("span", { class: `badge ${kind}`, title: meaning }, prefix + word);
}

/**
 * The badges for a plan and for its board's evidence. A bare board needs no evidence.
 * @param {import("../dom.js").Content} plan
 * @param {{evidence: Evidence} | {board: string}} subject
 */
export function badges(plan, subject) {
  const evidence = "evidence" in subject && badge(subject.evidence, "evidence: ");
  return html("div", { class: "badges" }, plan, evidence);
}
