// The windows of the 256 menu counts, and the count to recommend. A window is the counts on which
// one count's plans work.

import { ask } from "./api.js";
import { range } from "./dom.js";
import { countSpan, counted } from "./words.js";

/** @import { Query } from "./links.js" */
/** @import { CountWindow, Ranked, Route } from "./replies.js" */

/** A person's press is seldom off by more than this many frames, either way. */
const ENOUGH_MARGIN = 12;
/** A person often misses by this many frames. */
const LEAST_MARGIN = 4;

/** @param {CountWindow} window */
export function countsIn({ first, length }) {
  return range(first, first + length - 1).map((count) => count % 256);
}

/** How many frames early and late a press for `count` may be. @param {number} count @param {CountWindow} window */
export function marginsOf(count, { first, length }) {
  const early = (count - first + 256) % 256;
  return [early, length - 1 - early];
}

/**
 * Says to aim for the sheet's own count, since another count's sheet may have other plans.
 * @param {number} count @param {CountWindow} window
 */
export function aimInWords(count, window) {
  if (window.length === 1) return `Aim for ${count}. You must press on exactly that frame.`;
  const [early, late] = marginsOf(count, window);
  const room =
    early === 0 || late === 0
      ? `up to ${counted(early + late, "frame")} ${early ? "early, but not late" : "late, but not early"}`
      : `up to ${counted(early, "frame")} early or ${late} late`;
  return `Aim for ${count}. Its plans work for counts ${countSpan(window)}, so you may press ${room}.`;
}

/** Whether a person would often miss a route's window. @param {Route} route */
export function isHardToHit({ plan_window, stages: [{ menu_count = null }] }) {
  return (
    plan_window !== null &&
    menu_count !== null &&
    Math.min(...marginsOf(menu_count, plan_window)) < LEAST_MARGIN
  );
}

/** @param {Ranked} count */
const marginOf = ({ menu_count, plan_window }) => Math.min(...marginsOf(menu_count, plan_window));

/** A key that only the routes of one window share. @param {Ranked} count */
export function windowKey({ plan_window }) {
  return `${plan_window.first}+${plan_window.length}`;
}

/** The route to aim at in each window, best first. @param {Ranked[]} routes Best first. */
export function middlesOf(routes) {
  const windows = [...Map.groupBy(routes, windowKey).values()];
  return windows.map((members) => members.toSorted((a, b) => marginOf(b) - marginOf(a))[0]);
}

/**
 * The one count that every view recommends: the middle of the best window. Safe sheets differ
 * little, so for them a wide margin comes before the rank.
 * @param {Ranked[]} routes @param {Query} run
 */
export function recommended(routes, { steer }) {
  const middles = middlesOf(routes);
  if (String(steer) !== "safe") return middles[0];
  const complete = middles.filter((it) => !it.blocked_at);
  const room = (/** @type {Ranked} */ it) => Math.min(marginOf(it), ENOUGH_MARGIN);
  return (complete.length > 0 ? complete : middles).toSorted((a, b) => room(b) - room(a))[0];
}

/**
 * The count for a link that names no start.
 * @param {Query} run @param {AbortSignal} signal
 */
export async function recommendedCount(run, signal) {
  return recommended((await ask("routes", run, signal)).routes, run).menu_count;
}
