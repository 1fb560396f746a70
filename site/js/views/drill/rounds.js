// A route's lessons round by round, and how much of each round is learnt.

import { html } from "../../dom.js";
import { button } from "../../parts/buttons.js";
import { stageOrder } from "../../words.js";
import { isLearnt, masteryOf } from "./deck.js";

/** @import { Lesson } from "./lessons.js" */

/** @typedef {{round: number, keys: string[]}} Round `keys` includes the boards met in earlier rounds. */

/** @param {Lesson[]} lessons @returns {Round[]} */
export function roundsOf(lessons) {
  const met = lessons.flatMap(({ key, stages }) =>
    stages.map(({ round, stage }) => ({ key, round, stage })),
  );
  met.sort((a, b) => stageOrder(a) - stageOrder(b));
  return [...Map.groupBy(met, ({ round }) => round)].map(([round, all]) => ({
    round,
    keys: [...new Set(all.map(({ key }) => key))],
  }));
}

/** @param {string[]} keys */
export const learntOf = (keys) => keys.filter((key) => isLearnt(masteryOf(key))).length;

/** The first round with a chosen board still to learn, or else the last. @param {Round[]} rounds */
export function currentRound(rounds) {
  const isDue = (/** @type {string} */ key) => masteryOf(key).chosen && !isLearnt(masteryOf(key));
  return rounds.find(({ keys }) => keys.some(isDue)) ?? rounds[rounds.length - 1];
}

/**
 * A button for each round, with its progress.
 * @param {Round[]} rounds @param {(round: number) => void} drill
 */
export function roundButtons(rounds, drill) {
  const current = currentRound(rounds);
  const item = (/** @type {Round} */ { round, keys }) => {
    const label = [
      html("b", {}, `Round ${round}`),
      html("small", {}, ` ${learntOf(keys)} of ${keys.length} learnt`),
      html("progress", { max: keys.length, value: learntOf(keys), "aria-hidden": "true" }),
    ];
    const attributes = {
      title: `Drill Round ${round} alone`,
      "aria-current": round === current.round && "step",
      disabled: !keys.some((key) => masteryOf(key).chosen),
    };
    return html(
      "li",
      {},
      button(label, () => drill(round), attributes),
    );
  };
  return html("ol", { class: "rounds" }, rounds.map(item));
}
