// Still pictures: a board, and a plan as a strip of boards with arrows.

import { fill, html } from "../dom.js";
import { actionInWords, boardInWords, cellsOf, shiftOf, sizeOf } from "./notation.js";
import { arrow, band, canvas, cookie, tray } from "./shapes.js";
import { movesOf } from "./moves.js";
import { time } from "../words.js";

/** @import { Axis, Cues, Outcome } from "../replies.js" */
/** @import { Move } from "./moves.js" */
/** @import { Shift } from "./notation.js" */

/** More arrows than this on one board are hard to follow. */
const MOST_ARROWS = 5;
/** A longer run of B and W is written as one wait. */
const MOST_WAITS = 2;

/** How to read a strip. */
export const STRIP_HELP =
  "Play the arrows in order. A new picture follows each clear, and also starts after five arrows.";

/** @typedef {{board: string, moves: Move[], shifts: Shift[], cue?: Axis}} Panel */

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

/**
 * Cuts a plan at each cue, and wherever lines come or go, since they are then counted anew.
 * @param {Move[]} moves @param {(played: number) => Axis | undefined} cueAt
 */
function panelsOf(moves, cueAt) {
  /** @type {Panel[]} */
  const panels = [];
  let played = 0;
  for (const move of moves) {
    const shift = shiftOf(move.action);
    const cue = shift ? cueAt(played++) : undefined;
    let panel = panels.at(-1);
    const isFull = panel?.shifts.length === MOST_ARROWS || panel?.moves.at(-1)?.clears.length;
    if (!panel || cue || isFull || hasResized(panel.board, move.before)) {
      panel = { board: move.before, moves: [], shifts: [], cue };
      panels.push(panel);
    }
    panel.moves.push(move);
    if (shift) panel.shifts.push(shift);
  }
  return panels;
}

/** B and waits have no arrow, so they stand out here. @param {Move[]} waits In a row. */
function waitMarks(waits) {
  if (waits.length <= MOST_WAITS) {
    return waits.map(({ action }) => html("mark", { title: actionInWords(action) }, action));
  }
  const actions = waits.map(({ action }) => action);
  const frames = waits.reduce((sum, move) => sum + move.frames, 0);
  const label = `${actions.includes("B") ? "B" : "wait"} ${time(frames)}`;
  return [html("mark", { title: actions.join(" ") }, label)];
}

/** @param {Move[]} moves */
function caption(moves) {
  /** @type {(string | HTMLElement)[]} */
  const words = [];
  /** @type {Move[]} */
  const waits = [];
  for (const move of moves) {
    if (shiftOf(move.action)) words.push(...waitMarks(waits.splice(0)), move.action);
    else if (move.action) waits.push(move);
    else words.push("clears first");
  }
  words.push(...waitMarks(waits));
  return html("figcaption", { class: "notation" }, words.flatMap((it) => [" ", it]).slice(1));
}

/** @param {Axis} axis */
function cueSign(axis) {
  const side = axis === "row" ? "at the top" : "on the right";
  return html("p", { class: "cue" }, html("b", {}, "Wait"), ` for the new ${axis} ${side}`);
}

/**
 * Each board as it stands, with the shifts to play on it numbered in order, and then what is left.
 * @param {Outcome} outcome @param {AbortSignal} signal @param {Partial<Cues>} stage
 */
export async function strip(outcome, signal, { cues, cue_lines } = {}) {
  const moves = await movesOf(outcome, signal);
  const panels = panelsOf(moves, (played) => cue_lines?.[cues?.indexOf(played) ?? -1]);
  if (outcome.board) panels.push({ board: outcome.board, moves: [], shifts: [] });
  const below = Number(moves.some(({ action }) => action.startsWith("D")));
  let played = 0;
  const figures = panels.flatMap((panel) => {
    const image = picture(panel.board, { shifts: panel.shifts, firstNumber: played + 1, below });
    played += panel.shifts.length;
    return [panel.cue && cueSign(panel.cue), html("figure", {}, image, caption(panel.moves))];
  });
  return html("div", { class: "strip" }, figures);
}
