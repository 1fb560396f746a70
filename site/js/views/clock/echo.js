// Shows a press before the service has judged it. This is only a guess at the picture: the reply
// replaces it, and nothing is counted from it.

import { slid } from "../../board/motion.js";
import { DIRECTIONS, movedCursor, shiftOf } from "../../board/notation.js";

/** @import { Direction } from "../../board/notation.js" */
/** @import { Scene } from "../../replies.js" */

/** @typedef {{frame: number, held: string, pressed: string}} Change The buttons from a frame on. */

/** @param {Scene} at @param {Change} change @param {number} slideFrames @returns {Scene[]} */
function echoOf(at, { frame, held, pressed }, slideFrames) {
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
export function withEchoes(judged, pending, slideFrames) {
  // The reply took the buttons to stay as they were, and so to repeat.
  const doubted = judged.findIndex((it) => it.commanded && it.frame >= pending[0]?.frame);
  let scenes = doubted > 0 ? judged.slice(0, doubted) : judged;
  for (const change of pending) {
    const past = scenes.filter(({ frame }) => frame <= change.frame);
    const echo = past.length > 0 ? echoOf(past[past.length - 1], change, slideFrames) : [];
    if (echo.length > 0) scenes = [...past, ...echo];
  }
  return scenes;
}
