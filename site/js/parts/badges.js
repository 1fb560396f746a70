// How far a board or a plan can be trusted, in a word.

import { html } from "../dom.js";

export const BADGES = {
  measured: ["measured", "Published measurements of the cartridge confirm this board."],
  read: ["read", "A model read the rule in the game's code; nobody has run it in an emulator."],
  estimated: ["estimated", "It rests on a table byte that was filled in from the table's pattern."],
  optimal: ["proved", "No plan of shifts alone does better."],
  best_known: ["best known", "The best plan found so far; a better one may exist."],
  impossible: ["impossible", "Proved: no shifts clear this board without new cookies."],
  unknown: ["no plan found", "No plan was found, and none was ruled out."],
  steered: ["steered", "It is bent to change the next boards, and needs frame-perfect input."],
  given: ["own plan", "The plan came with the link; nothing is claimed for it."],
};

/** @typedef {keyof typeof BADGES} Badge */

/** @param {Badge} kind @param {string} prefix */
export function badge(kind, prefix = "") {
  const [word, meaning] = BADGES[kind];
  return html("span", { class: `badge ${kind}`, title: meaning }, prefix + word);
}

/** @param {import("../dom.js").Content[]} content */
export function badges(...content) {
  return html("div", { class: "badges" }, ...content);
}
