// The 256 counts in order of merit, and the windows that they fall into.

import { ask } from "./api.js";

/** @import { Query } from "./links.js" */
/** @import { CountWindow, Ranked } from "./replies.js" */

/** What a press may miss by: for a player, the counts that take the same plans. @param {Ranked} route */
export function windowOf({ pace, plan_window, window }) {
  return pace === null ? window : plan_window;
}

/** The count with the most room to miss on both sides. @param {CountWindow} window */
export function middleOf({ first, length }) {
  return (first + Math.floor(length / 2)) % 256;
}

/** Routes of one window, and no others, have the same key. @param {Ranked} route */
export function windowKey(route) {
  const { first, length } = windowOf(route);
  return `${first}+${length}`;
}

/** The route to aim at in each window, best first. @param {Ranked[]} routes Best first. */
export function middlesOf(routes) {
  /** @param {Ranked} route */
  const offCentre = (route) => {
    const gap = Math.abs(route.menu_count - middleOf(windowOf(route)));
    return Math.min(gap, 256 - gap);
  };
  const windows = [...Map.groupBy(routes, windowKey).values()];
  return windows.map((members) => members.toSorted((a, b) => offCentre(a) - offCentre(b))[0]);
}

/** For a link that names no start. @param {Query} run @param {AbortSignal} signal */
export async function bestCount(run, signal) {
  const { routes } = await ask("routes", run, signal);
  return middlesOf(routes)[0].menu_count;
}
