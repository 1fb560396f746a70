// The boards that a mishap is likely to have left, given the part of the plan that was on the screen.

import { ask } from "../../api.js";
import { withBoardsBefore } from "../../board/moves.js";
import { BLANK, MAX_SIDE, rowsOf, shiftOf, sizeOf } from "../../board/notation.js";
import { cuesAt, withCues } from "../../board/picture.js";
import { areAlike, reverseOf } from "../faults.js";
import { playOf } from "./run.js";

/** @import { Axis, NextBoard } from "../../replies.js" */

/** @typedef {{first: number, end: number}} Span Shifts of a plan, counted from 0. */

const MAX_RESULTS = 8;

/**
 * The plan's shifts, each with the boards before and after it, and the board that it leaves.
 * @param {NextBoard} shown @param {AbortSignal} signal
 */
export async function replayed(shown, signal) {
  const { start, paced } = playOf(shown);
  const { steps, board } = await ask(
    "simulate",
    { ...start, plan: withCues(paced) || null },
    signal,
  );
  const moves = withBoardsBefore(steps, shown.board);
  return { shown, shifts: moves.filter(({ action }) => shiftOf(action)), left: board };
}

/** @typedef {Awaited<ReturnType<typeof replayed>>} Replay */

/**
 * The wrong shifts in place of `action`, with their weights. As for the simulated runner, the
 * opposite direction is as likely as the two neighbouring lines together.
 * @param {{action: string, before: string}} planned @returns {[string, number][]}
 */
function slipsFor({ action, before }) {
  const { width, height } = sizeOf(before);
  const [lines, line] = ["RL".includes(action[0]) ? height : width, Number(action.slice(1))];
  /** @type {[string, number][]} */
  const slips = [
    [reverseOf(action), 2],
    [action[0] + ((line + 1) % lines), 1],
    [action[0] + ((line + lines - 1) % lines), 1],
  ];
  return slips.filter(([slip]) => !areAlike(slip, action, before));
}

/**
 * The likeliest boards after one wrong shift. Those that lost a line come first, since the others
 * need only be shifted back.
 * @param {Replay} replay @param {Span} span @param {AbortSignal} signal
 */
export async function slippedBoards({ shifts }, { first, end }, signal) {
  const tries = shifts.slice(first, end).flatMap((planned, index) =>
    slipsFor(planned).map(async ([slip, weight]) => {
      const { board } = await ask("simulate", { board: planned.before, plan: slip }, signal);
      return {
        board,
        weight,
        hasCleared: board.length < planned.before.length,
        slip,
        turn: first + index + 1,
      };
    }),
  );
  const results = [...Map.groupBy(await Promise.all(tries), ({ board }) => board).values()]
    .map((alike) => ({ ...alike[0], weight: alike.reduce((sum, it) => sum + it.weight, 0) }))
    .filter(({ board }) => board);
  results.sort((a, b) => Number(b.hasCleared) - Number(a.hasCleared) || b.weight - a.weight);
  return results.slice(0, MAX_RESULTS);
}

/**
 * `board` with a blank line where one has landed, in place of any blank one that it had.
 * @param {string} board @param {Axis} axis
 */
export function withBlankLine(board, axis) {
  const isBlank = (/** @type {string} */ cells) => !cells.replaceAll(BLANK, "");
  let rows = rowsOf(board);
  if (rows.length > 1 && isBlank(rows[0])) rows = rows.slice(1);
  if (rows[0].length > 1 && isBlank(rows.map((row) => row.at(-1)).join("")))
    rows = rows.map((row) => row.slice(0, -1));
  const grown =
    axis === "row" ? [BLANK.repeat(rows[0].length), ...rows] : rows.map((row) => row + BLANK);
  return (Math.max(grown.length, grown[0].length) > MAX_SIDE ? rows : grown).join("/");
}

/**
 * The likeliest board after a landing, with the unknown cookies blank.
 * @param {Replay} replay @param {number} first The next shift.
 */
export function landedBoard({ shown, shifts, left }, first) {
  const cue = cuesAt(shown, first).find(({ event }) => event === "landed");
  const before = cue ? (shifts[first - 1]?.board ?? shown.board) : (shifts[first]?.before ?? left);
  return withBlankLine(before || shown.board, cue?.axis ?? "row");
}
