// The 256 counts in order of merit, and the windows that they fall into.

import { ask } from "./api.js";
import { range } from "./dom.js";
import { isByHand } from "./links.js";
import { countSpan, counted } from "./words.js";

/** @import { Query } from "./links.js" */
/** @import { CountWindow, Ranked } from "./replies.js" */

/** @typedef {Ranked & {span: CountWindow}} Count `span` is what its press may miss by. */

/** The frames either way that a person's press is seldom off by. */
const AMPLE_MARGIN = 12;

/** For a player, a window is the counts that take the same plans. @param {Query} run @param {AbortSignal} signal */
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

/** A sheet is aimed at by its own count: another count's sheet may have other plans. @param {number} count @param {CountWindow} window */
export function aimInWords(count, window) {
  if (window.length === 1) return `Aim for ${count}. It must be that very frame.`;
  const [early, late] = marginsOf(count, window);
  const room = `up to ${counted(early, "frame")} early or ${late} late`;
  return `Aim for ${count}. Its plans work for counts ${countSpan(window)}, so you may press ${room}.`;
}

/** @param {Count} count */
const marginOf = ({ menu_count, span }) => Math.min(...marginsOf(menu_count, span));

/** Routes of one window, and no others, have the same key. @param {Count} count */
export function windowKey({ span }) {
  return `${span.first}+${span.length}`;
}

/** The route to aim at in each window, best first. @param {Count[]} routes Best first. */
export function middlesOf(routes) {
  const windows = [...Map.groupBy(routes, windowKey).values()];
  return windows.map((members) => members.toSorted((a, b) => marginOf(b) - marginOf(a))[0]);
}

/** Safe sheets differ little, so there the room for the press comes first. @param {Count[]} routes @param {Query} run */
export function bestOf(routes, { steer }) {
  /** @param {Count} it */
  const room = (it) =>
    String(steer) === "safe" && !it.blocked_at ? Math.min(marginOf(it), AMPLE_MARGIN) : 0;
  return middlesOf(routes).toSorted((a, b) => room(b) - room(a))[0];
}

/** For a link that names no start. @param {Query} run @param {AbortSignal} signal */
export async function bestCount(run, signal) {
  return bestOf(await rankedCounts(run, signal), run).menu_count;
}
