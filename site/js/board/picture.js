// Still pictures: a board, and a plan as a strip of boards with arrows.

import { fill, html } from "../dom.js";
import { actionInWords, boardInWords, cellsOf, shiftOf, sizeOf } from "./notation.js";
import { arrow, band, canvas, cookie, tray } from "./shapes.js";
import { movesOf } from "./moves.js";

/** @import { Outcome } from "../replies.js" */
/** @import { Move } from "./moves.js" */
/** @import { Shift } from "./notation.js" */

/** More arrows than this on one board are hard to follow. */
const MOST_ARROWS = 5;

/**
 * @param {string} board
 * @param {{shifts?: Shift[], firstNumber?: number, below?: number}} options `below` leaves room for
 *   that many arrows under the board, to keep it level with its neighbours.
 */
export function picture(board, { shifts = [], firstNumber = 1, below = 0 } = {}) {
  const size = sizeOf(board);
  const room = { L: 0, R: 0, U: 0, D: below };
  const arrows = shifts.map((shift, index) => {
    const { direction, line } = shift;
    const twins = shifts
      .slice(0, index)
      .filter((it) => it.direction === direction && it.line === line);
    room[direction] = Math.max(room[direction], twins.length + 1);
    return arrow(shift, size, firstNumber + index, twins.length);
  });
  const lines = new Map(shifts.map((shift) => [shift.axis + shift.line, shift]));
  const bands = [...lines.values()].map((shift) => band(shift, size));
  const image = canvas(size, room);
  fill(image, tray(size), bands, cellsOf(board).map(cookie), arrows);
  image.setAttribute("aria-label", `Board: ${boardInWords(board)}`);

  return image;
}

/** @param {string} earlier @param {string} later */
function hasResized(earlier, later) {
  const [was, is] = [sizeOf(earlier), sizeOf(later)];
  return was.width !== is.width || was.height !== is.height;
}

/** Cuts a plan wherever the board changes size, since lines are then counted anew. @param {Move[]} moves */
function panelsOf(moves) {
  /** @type {{board: string, actions: string[], shifts: Shift[]}[]} */
  const panels = [];
  for (const { before, action } of moves) {
    let panel = panels.at(-1);
    if (!panel || hasResized(panel.board, before) || panel.shifts.length === MOST_ARROWS) {
      panel = { board: before, actions: [], shifts: [] };
      panels.push(panel);
    }
    const shift = shiftOf(action);
    panel.actions.push(action);
    if (shift) panel.shifts.push(shift);
  }
  return panels;
}

/** B and waits have no arrow, so they stand out here. @param {string[]} actions */
function caption(actions) {
  const words = actions
    .filter(Boolean)
    .flatMap((action) => [
      " ",
      shiftOf(action) ? action : html("mark", { title: actionInWords(action) }, action),
    ]);
  return html("figcaption", { class: "notation" }, words.slice(1));
}

/**
 * Each board as it stands, with the shifts to play on it numbered in order.
 * @param {Outcome} outcome @param {AbortSignal} signal
 */
export async function strip(outcome, signal) {
  const moves = await movesOf(outcome, signal);
  const panels = panelsOf(moves);
  if (panels.length === 0) panels.push({ board: outcome.start.board, actions: [], shifts: [] });
  const below = Number(moves.some(({ action }) => action.startsWith("D")));
  let played = 0;
  const figures = panels.map(({ board, actions, shifts }) => {
    const image = picture(board, { shifts, firstNumber: played + 1, below });
    played += shifts.length;
    return html("figure", {}, image, caption(actions));
  });
  return html("div", { class: "strip" }, figures);
}
