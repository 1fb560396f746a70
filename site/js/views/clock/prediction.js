// Client-side prediction: shows a press before the service has replied. The reply replaces the
// prediction, and nothing is counted from it.

import { slid } from "../../board/motion.js";
import { DIRECTIONS, movedCursor, shiftOf } from "../../board/notation.js";

/** @import { Direction } from "../../board/notation.js" */
/** @import { Scene } from "../../replies.js" */

/** @typedef {{frame: number, held: string, pressed: string}} Change The buttons from a frame on. */

/** @param {Scene} at @param {Change} change @param {number} slideFrames @returns {Scene[]} */
function predictionOf(at, { frame, held, pressed }, slideFrames) {
  const asked = pressed.includes("A") ? pressed + held : pressed;
  const direction = /** @type {Direction | undefined} */ (asked.match(/[RLDU]/)?.[0]);
  if (!direction || !at.cursor || at.shift || at.clear) return [];
  if (!held.includes("A"))
    return [{ ...at, frame, cursor: movedCursor(at.cursor, direction, at.board) }];
  const action = direction + at.cursor[DIRECTIONS[direction].axis];
  const shift = shiftOf(action);
  const after = {
    ...at,
    frame: frame + slideFrames,
    board: shift ? slid(at.board, shift) : at.board,
  };
  return [{ ...at, frame, shift: action }, after];
}

/** @param {Scene[]} judged @param {Change[]} pending @param {number} slideFrames */
export function withPredictions(judged, pending, slideFrames) {
  // The reply assumed that the buttons stayed held, so its later repeats may be wrong.
  const firstStale = judged.findIndex((it) => it.commanded && it.frame >= pending[0]?.frame);
  let scenes = firstStale > 0 ? judged.slice(0, firstStale) : judged;
  for (const change of pending) {
    const past = scenes.filter(({ frame }) => frame <= change.frame);
    const predicted =
      past.length > 0 ? predictionOf(past[past.length - 1], change, slideFrames) : [];
    if (predicted.length > 0) scenes = [...past, ...predicted];
  }
  return scenes;
}
