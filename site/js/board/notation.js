// Reads boards and actions in the one form that replies use. The API reads all other forms.

import { counted } from "../words.js";

/** @import { Cell } from "../replies.js" */

/** A cell that is not painted, or was not seen. */
export const BLANK = ".";
/** The most cells in a board's row or column. */
export const MAX_SIDE = 7;

/** @type {Record<string, string>} */
export const COOKIE_NAMES = {
  H: "heart",
  F: "flower",
  D: "diamond",
  C: "check",
  O: "circle",
  Y: "Yoshi",
  S: "shell",
  [BLANK]: "blank",
};

export const DIRECTIONS = /** @type {const} */ ({
  L: { word: "left", axis: "row", x: -1, y: 0 },
  U: { word: "up", axis: "column", x: 0, y: -1 },
  D: { word: "down", axis: "column", x: 0, y: 1 },
  R: { word: "right", axis: "row", x: 1, y: 0 },
});

/** @typedef {keyof typeof DIRECTIONS} Direction */
/** @typedef {(typeof DIRECTIONS)[Direction] & {direction: Direction, line: number}} Shift */
/** @typedef {{width: number, height: number}} Size */

/** @param {string} board */
export function rowsOf(board) {
  return board ? board.split("/") : [];
}

/** @param {string} board @returns {Size} */
export function sizeOf(board) {
  const rows = rowsOf(board);
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

/** @param {string} board @returns {(Cell & {letter: string})[]} */
export function cellsOf(board) {
  return rowsOf(board).flatMap((letters, row) =>
    [...letters].map((letter, column) => ({ letter, row, column })),
  );
}

/** Crops `board` to a size, or pads it with blanks. @param {string} board @param {Size} size */
export function resized(board, { width, height }) {
  const rows = rowsOf(board);
  const fit = (letters = "") => letters.padEnd(width, BLANK).slice(0, width);
  return Array.from({ length: height }, (_, row) => fit(rows[row])).join("/");
}

/**
 * The cursor after one step, wrapping round.
 * @param {Cell} cursor @param {Direction} direction @param {string} board
 */
export function movedCursor({ row, column }, direction, board) {
  const [{ x, y }, { width, height }] = [DIRECTIONS[direction], sizeOf(board)];
  return { row: (row + y + height) % height, column: (column + x + width) % width };
}

/**
 * The board that `text` spells, or null if only the API can parse the text.
 * @param {string} text
 */
export function drawable(text) {
  const board = text
    .trim()
    .toUpperCase()
    .split(/\s*\/\s*|\s*\n\s*/)
    .join("/");
  const fits = /^[HFDCOYS.]{1,7}(\/[HFDCOYS.]{1,7}){0,6}$/.test(board);
  return fits && board === resized(board, sizeOf(board)) ? board : null;
}

/** The actions of a plan, or none if there is no plan. @param {string | null | undefined} plan @returns {string[]} */
export function actionsOf(plan) {
  return plan?.match(/\S+/g) ?? [];
}

/** Parses a shift. Null for any other action. @param {string} action @returns {Shift | null} */
export function shiftOf(action) {
  const direction = /** @type {Direction} */ (action[0]);
  if (!(direction in DIRECTIONS)) return null;
  return { ...DIRECTIONS[direction], direction, line: Number(action.slice(1)) };
}

/** @param {string} action */
export function actionInWords(action) {
  const shift = shiftOf(action);
  if (shift) return `${shift.axis} ${shift.line} ${shift.word}`;
  if (action === "B") return "hold B";
  return action ? `wait ${counted(Number(action.slice(1)), "frame")}` : "already matched";
}

/** @param {string} board */
export function boardInWords(board) {
  const rows = rowsOf(board).map((row) => [...row].map((it) => COOKIE_NAMES[it]).join(" "));
  return rows.join("; ") || "empty";
}
