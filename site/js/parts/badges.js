// How far a board or a plan can be trusted, in a word.

import { html } from "../dom.js";

/** @import { Evidence } from "../replies.js" */

export const BADGES = {
  measured: ["measured", "Published measurements of the cartridge confirm this board."],
  read: ["read", "A model read the rule in the game's code; nobody has run it in an emulator."],
  estimated: ["estimated", "It rests on a table byte that was filled in from the table's pattern."],
  optimal: ["proved", "No plan of shifts alone does better."],
  partly_proved: ["proved", "The other plans come with no such proof."],
  best_known: ["best known", "The best plan found so far; a better one may exist."],
  impossible: ["impossible", "Proved: no shifts clear this board without new cookies."],
  unknown: ["no plan found", "No plan was found, and none was ruled out."],
  steered: ["steered", "It is bent to change the next boards, and needs frame-perfect input."],
  cued: ["cued", "It waits for a new line to appear, which changes the next boards on purpose."],
  by_hand: [
    "by hand",
    "Chosen for the run as a person plays it; nothing is claimed for this board alone.",
  ],
  given: ["own plan", "The plan came with the link; nothing is claimed for it."],
};

/** @typedef {keyof typeof BADGES} Badge */

/** @param {Badge} kind @param {string} prefix */
export function badge(kind, prefix = "") {
  const [word, meaning] = BADGES[kind];
  return html("span", { class: `badge ${kind}`, title: meaning }, prefix + word);
}

/**
 * What is known of a plan, and of its board. A bare board needs no evidence.
 * @param {import("../dom.js").Content} plan
 * @param {{evidence: Evidence} | {board: string}} subject
 */
export function badges(plan, subject) {
  const evidence = "evidence" in subject && badge(subject.evidence, "evidence: ");
  return html("div", { class: "badges" }, plan, evidence);
}
