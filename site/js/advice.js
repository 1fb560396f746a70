// The best plan for a start, even where that means waiting for new cookies.

import { ask } from "./api.js";

/** @import { Query } from "./links.js" */
/** @import { Outcome } from "./replies.js" */

/**
 * Tries a plan of shifts alone first: it is quick to find, and a person can play it.
 * @param {Query} query @param {AbortSignal} signal
 */
export async function bestPlan(query, signal) {
  const best = await ask("solve", query, signal);
  if (best.plan !== null || String(query.incoming) === "use") return best;
  const waiting = await ask("solve", { ...query, incoming: "use" }, signal);
  return waiting.plan === null ? { ...best, progress: waiting.progress } : waiting;
}

/**
 * A plan through new cookies that a person can play: at `pace`, or else at the slowest pace that
 * has a plan.
 * @param {Query} start @param {{pace: number, tap: number}} limits @param {AbortSignal} signal
 */
export async function planByHand(start, { pace, tap }, signal) {
  const query = { ...start, incoming: "use", tap };
  const at = (/** @type {number} */ it) => ask("solve", { ...query, pace: it }, signal);
  const asked = await at(pace);
  const quicker = asked.plan === null ? asked.workable_pace : null;
  const found = quicker === null ? asked : await at(quicker);
  return { ...found, pace: quicker ?? pace, workable_speed: asked.workable_speed };
}

/**
 * The `pace` and `tap` that a player with this `think` and `walk` seldom exceeds.
 * @param {Query} player
 */
export function limitsOf({ think, walk }) {
  const [pace, tap] = [2 * Number(think ?? 20), Number(walk ?? 7) + 1];
  return { pace: Math.min(pace, 1000), tap: Math.min(tap, 60) };
}

/** @param {Pick<Outcome, "steps">} outcome */
export function actionsOf({ steps }) {
  return steps.map(({ action }) => action);
}

/** Whether a plan has new cookies land on the board. @param {Outcome} outcome */
export function hasLanding({ incoming }) {
  return incoming?.some(({ event }) => event === "landed") ?? false;
}

/**
 * The query parameters for the position after `outcome`.
 * @param {Outcome} outcome @returns {Query}
 */
export function momentOf({ state, board, cursor }) {
  return state ? { state } : { board, cursor: cursor && `${cursor.row},${cursor.column}` };
}
