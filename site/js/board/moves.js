// An outcome's steps, each with the board that it starts from.

import { ask } from "../api.js";

/** @import { Outcome, Step } from "../replies.js" */

/** @typedef {Step & {before: string, played: number, holdsB?: boolean}} Move `played` includes this action. */

/** `steps`, each with the board before it. @param {Step[]} steps @param {string} first The board before them all. */
export function withBoardsBefore(steps, first) {
  return steps.map((step, index) => ({ ...step, before: steps[index - 1]?.board ?? first }));
}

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
  return withBoardsBefore([...opening, ...steps], start.board).map((step, index) => ({
    ...step,
    played: index + 1 - opening.length,
  }));
}

/** What the incoming lines did during a move. @param {Move} move @param {Outcome} outcome */
export function eventsOf({ frame, frames }, { incoming }) {
  return (incoming ?? []).filter((event) => event.frame >= frame && event.frame < frame + frames);
}

/**
 * Joins each run of waits into one move, which ends when a line appears or lands. An expert plan
 * has many of them, to hold B on exact frames.
 * @param {Move[]} moves @param {Outcome} outcome
 */
export function mergeWaits(moves, outcome) {
  const isWait = (/** @type {Move} */ { action }) => /^[BW]/.test(action);
  /** @type {Move[]} */
  const merged = [];
  for (const move of moves) {
    const last = merged.at(-1);
    if (!last || !isWait(last) || !isWait(move) || eventsOf(last, outcome).length > 0) {
      merged.push(move);
      continue;
    }
    const [{ before, frame }, frames] = [last, last.frames + move.frames];
    const holdsB = last.holdsB || [last.action, move.action].includes("B");
    merged[merged.length - 1] = { ...move, before, frame, frames, holdsB, action: `W${frames}` };
  }
  return merged;
}
