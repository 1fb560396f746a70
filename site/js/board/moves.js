// An outcome's steps, each with the board that it starts from.

import { ask } from "../api.js";

/** @import { Outcome, Step } from "../replies.js" */

/** @typedef {Step & {before: string, played: number}} Move `played` includes this action. */

/**
 * Lines that already match on a bare board become an extra first move, with no action.
 * @param {Outcome} outcome @param {AbortSignal} signal @returns {Promise<Move[]>}
 */
export async function movesOf({ start, steps }, signal) {
  /** @type {Step[]} */
  const opening = [];
  if ("clears" in start && start.clears.length > 0) {
    // The board after those clears is only in the outcome of the empty plan.
    const query = { board: start.board, cursor: `${start.cursor.row},${start.cursor.column}` };
    const { board, cursor, frames } = await ask("simulate", query, signal);
    opening.push({ action: "", frame: 0, frames, board, cursor, clears: start.clears });
  }
  return [...opening, ...steps].map((step, index, all) => ({
    ...step,
    before: (all[index - 1] ?? start).board,
    played: index + 1 - opening.length,
  }));
}
