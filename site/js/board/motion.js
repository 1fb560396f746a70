// The animations of a slide and a clear. They only move what the API says has moved, and the boards
// before and after them come from replies.

import { svg } from "../dom.js";
import { cellsOf, rowsOf, shiftOf, sizeOf } from "./notation.js";
import { CELL, band, cookie } from "./shapes.js";

/** @import { Cell, Clear } from "../replies.js" */
/** @import { Move } from "./moves.js" */
/** @import { Shift } from "./notation.js" */

/** @typedef {{node: SVGElement, keyframes?: Keyframe[]}} Actor */
/** @typedef {{board: string, actors: Actor[], milliseconds: number}} Scene */

/** @param {number} columns @param {number} rows */
const moved = (columns, rows) => `translate(${columns * CELL}px, ${rows * CELL}px)`;

/** @param {Cell & {letter: string}} cell @param {Keyframe[]} [keyframes] @returns {Actor} */
const actor = (cell, keyframes) => ({
  node: svg("g", { class: "actor" }, cookie(cell)),
  keyframes,
});

/** @param {string} board @param {Shift} shift @returns {Scene} */
export function slide(board, shift) {
  const { axis, line, x, y } = shift;
  const size = sizeOf(board);
  const keyframes = [{ transform: moved(0, 0), easing: "ease-in-out" }, { transform: moved(x, y) }];
  const actors = cellsOf(board).flatMap((cell) => {
    if (cell[axis] !== line) return [actor(cell)];
    // A copy of the line follows it in from the far side.
    const behind = { row: cell.row - y * size.height, column: cell.column - x * size.width };
    return [actor(cell, keyframes), actor({ ...cell, ...behind }, keyframes)];
  });
  return { board, actors: [{ node: band(shift, size) }, ...actors], milliseconds: 190 };
}

/** The board at the end of a slide, before any clear. @param {string} board @param {Shift} shift */
export function slid(board, { axis, line, x, y }) {
  const [rows, { width, height }] = [rowsOf(board), sizeOf(board)];
  /** @param {Cell} cell */
  const behind = ({ row, column }) =>
    rows[(row - y + height) % height][(column - x + width) % width];
  const letters = cellsOf(board).map((cell) => (cell[axis] === line ? behind(cell) : cell.letter));
  return rows.map((_, row) => letters.slice(row * width, (row + 1) * width).join("")).join("/");
}

const VANISH = [
  { transform: "scale(1)" },
  { transform: "scale(1.12)", offset: 0.3 },
  { transform: "scale(0)", offset: 0.62 },
  { transform: "scale(0)" },
];
const FLASH = [
  { opacity: 1 },
  { opacity: 1, offset: 0.4 },
  { opacity: 0, offset: 0.62 },
  { opacity: 0 },
];

/** @param {Clear} pass @returns {Scene} */
export function clear({ board, axis, lines, crossing }) {
  const [rows, columns] = axis === "row" ? [lines, crossing ?? []] : [crossing ?? [], lines];
  const cookies = cellsOf(board).map((cell) => {
    if (rows.includes(cell.row) || columns.includes(cell.column)) return actor(cell, VANISH);
    const down = rows.filter((row) => row > cell.row).length;
    const left = columns.filter((column) => column < cell.column).length;
    const wait = { transform: moved(0, 0), offset: 0.62, easing: "ease-in-out" };
    return actor(cell, [wait, { transform: moved(-left, down) }]);
  });
  const bands = lines.map((line) => ({
    node: band({ axis, line }, sizeOf(board)),
    keyframes: FLASH,
  }));
  return { board, actors: [...bands, ...cookies], milliseconds: 560 };
}

/** @param {Omit<Move, "played">} move */
export function scenesOf({ before, action, clears }) {
  const shift = shiftOf(action);
  return [...(shift ? [slide(before, shift)] : []), ...clears.map(clear)];
}
