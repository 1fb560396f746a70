// A course is a plan with the board before and after each shift, so that the board on the screen
// shows how far the player has got.

import { ask } from "../../api.js";
import { actionsOf } from "../../board/notation.js";
import { cuesAt } from "../../board/picture.js";

/** @import { Axis, CueEvent, Cued, Hint, NextBoard } from "../../replies.js" */

/**
 * @typedef {object} Course
 * @property {"sheet" | "hint"} source
 * @property {string[]} shifts
 * @property {string[]} boards The first board, and then the board after each shift.
 * @property {Partial<Cued>} cued
 * @property {boolean} hurry Whether B may be held once the shifts are played.
 */

/**
 * @typedef {object} Advice
 * @property {Course["source"]} source
 * @property {string[]} shifts The shifts that are left.
 * @property {string[]} boards The current board, and then the board after each shift.
 * @property {CueEvent | null} cue What to wait for before the first shift.
 * @property {boolean} hurry
 */

/** @param {string} board @param {Hint} hint @returns {Course} */
export function hintedCourse(board, { plan, boards, hurry }) {
  return { source: "hint", shifts: actionsOf(plan), boards: [board, ...boards], cued: {}, hurry };
}

/**
 * The sheet's plan, as far as its first landing. The cookies that land may not be the expected ones.
 * @param {NextBoard} dealt @param {AbortSignal} signal @returns {Promise<Course | null>}
 */
export async function sheetCourse(dealt, signal) {
  const { board, plan, cues, cue_events } = dealt;
  if (plan === null) return null;
  const landing = cues?.find((_, index) => cue_events?.[index].event === "landed");
  const shifts = actionsOf(plan).slice(0, landing);
  const { steps } = await ask("simulate", { board, plan: shifts.join(" ") || null }, signal);
  const boards = [board, ...steps.map((step) => step.board)];
  return { source: "sheet", shifts, boards, cued: dealt, hurry: false };
}

/**
 * What is left of `course`, or null if `board` is not on it.
 * @param {Course | null} course @param {string} board
 * @param {Set<Axis>} appeared The lines that have been in sight in this stage.
 * @returns {Advice | null}
 */
export function adviceOn(course, board, appeared) {
  const place = course?.boards.lastIndexOf(board) ?? -1;
  if (!course || place < 0) return null;
  const isDue = (/** @type {CueEvent} */ { axis, event }) =>
    event === "landed" || !appeared.has(axis);
  return {
    source: course.source,
    shifts: course.shifts.slice(place),
    boards: course.boards.slice(place),
    cue: cuesAt(course.cued, place).find(isDue) ?? null,
    hurry: course.hurry,
  };
}
