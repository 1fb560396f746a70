// The boards that a route asks its runner to learn, with how well each is known.

import { strip } from "../../board/picture.js";
import { html, median } from "../../dom.js";
import { checkbox } from "../../parts/fields.js";
import { note } from "../../parts/layout.js";
import { counted, listed, stageName } from "../../words.js";
import { isLearnt, masteryOf, revise } from "./deck.js";

/** @import { Route, RouteStage } from "../../replies.js" */

/**
 * @typedef {object} Lesson The stages with one pattern, plan and cues.
 * @property {string} key The lesson's key in the player's records.
 * @property {RouteStage[]} stages
 * @property {boolean} hasTwin Whether another stage plays the same shape differently.
 */

/** @param {RouteStage} stage */
function keyOf({ pattern, plan, cues, cue_events }) {
  const waits = (cue_events ?? []).map(({ axis }, index) => `${axis}@${cues?.[index]}`);
  return [pattern, plan, ...waits].join(" ");
}

/** A route's lessons, in the order that a run meets them. @param {Route} route @returns {Lesson[]} */
export function lessonsOf({ stages, blocked_at }) {
  const learnable = stages
    .slice(0, blocked_at ? -1 : undefined)
    .filter(({ plan }) => plan && !/[BW]/.test(plan));
  const groups = [...Map.groupBy(learnable, keyOf)];
  return groups.map(([key, alike]) => {
    const hasTwin = stages.some((it) => it.pattern === alike[0].pattern && keyOf(it) !== key);
    return { key, stages: alike, hasTwin };
  });
}

/** @param {string} key */
function masteryInWords(key) {
  const mastery = masteryOf(key);
  const { tries, slips, seconds } = mastery;
  if (tries === 0) return "Not drilled yet.";
  const pace = seconds.length > 0 ? `, ${median(seconds).toFixed(2)} s a shift` : "";
  return `${isLearnt(mastery) ? "Learnt" : "Weak"}: ${slips} of ${tries} missed${pace}.`;
}

/** @param {Lesson} lesson @param {number} index @param {() => void} chose @param {AbortSignal} signal */
export async function lessonCard({ key, stages, hasTwin }, index, chose, signal) {
  const choose = (/** @type {boolean} */ chosen) => (revise([key], () => ({ chosen })), chose());
  return html(
    "li",
    { class: "card stage" },
    html(
      "div",
      { class: "card-head" },
      html("h3", {}, `Board ${index + 1}`),
      checkbox(`Drill board ${index + 1}`, masteryOf(key).chosen, choose),
    ),
    await strip({ state: stages[0].state }, stages[0], signal),
    note(
      `${counted(stages.length, "stage")}: ${listed(stages.map(stageName))}.`,
      hasTwin && " Other stages play this shape differently.",
    ),
    html("p", { class: "note mastery" }, masteryInWords(key)),
  );
}
