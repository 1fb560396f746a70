// An outcome's steps, each with the board that it starts from.

import { ask } from "../api.js";

/** @import { Outcome, Step } from "../replies.js" */

/** @typedef {Step & {before: string, played: number}} Move `played` counts the actions to its end. */

/**
 * Lines that already match on a bare board make a first move, with no action.
 * @param {Outcome} outcome @param {AbortSignal} signal @returns {Promise<Move[]>}
 */
export async function movesOf({ start, steps }, signal) {
  /** @type {Step[]} */
  const opening = [];
  if ("clears" in start && start.clears.length > 0) {
    // Only the empty plan's outcome tells the board that those lines leave.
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
