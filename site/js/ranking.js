// The 256 menu counts, best first, and their windows.

import { ask } from "./api.js";
import { range } from "./dom.js";
import { isByHand } from "./links.js";
import { countSpan, counted } from "./words.js";

/** @import { Query } from "./links.js" */
/** @import { CountWindow, Ranked } from "./replies.js" */

/** @typedef {Ranked & {span: CountWindow}} Count `span` is the window to press in. */

/** A person's press is seldom off by more than this many frames, either way. */
const ENOUGH_MARGIN = 12;

/**
 * For a route by hand, a window is the counts that share the same plans.
 * @param {Query} run @param {AbortSignal} signal
 */
export async function rankedCounts(run, signal) {
  const { routes } = await ask("routes", run, signal);
  return routes.map((it) => ({ ...it, span: isByHand(run.steer) ? it.plan_window : it.window }));
}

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
  const room = `up to ${counted(early, "frame")} early or ${late} late`;
  return `Aim for ${count}. Its plans work for counts ${countSpan(window)}, so you may press ${room}.`;
}

/** @param {Count} count */
const marginOf = ({ menu_count, span }) => Math.min(...marginsOf(menu_count, span));

/** A key that only the routes of one window share. @param {Count} count */
export function windowKey({ span }) {
  return `${span.first}+${span.length}`;
}

/** The route to aim at in each window, best first. @param {Count[]} routes Best first. */
export function middlesOf(routes) {
  const windows = [...Map.groupBy(routes, windowKey).values()];
  return windows.map((members) => members.toSorted((a, b) => marginOf(b) - marginOf(a))[0]);
}

/**
 * The count to recommend. Safe sheets differ little, so for them a wide margin comes first.
 * @param {Count[]} routes @param {Query} run
 */
export function bestOf(routes, { steer }) {
  /** @param {Count} it */
  const room = (it) =>
    String(steer) === "safe" && !it.blocked_at ? Math.min(marginOf(it), ENOUGH_MARGIN) : 0;
  return middlesOf(routes).toSorted((a, b) => room(b) - room(a))[0];
}

/**
 * The count to use for a link that names no start.
 * @param {Query} run @param {AbortSignal} signal
 */
export async function bestCount(run, signal) {
  return bestOf(await rankedCounts(run, signal), run).menu_count;
}
