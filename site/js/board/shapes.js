// The SVG shapes of a board. The origin is the board's top left corner.

import { svg } from "../dom.js";
import { BLANK } from "./notation.js";

/** @import { Cell, LinesInSight } from "../replies.js" */
/** @import { Shift, Size } from "./notation.js" */

/** The side of a cell, as in cookies.svg. */
export const CELL = 32;
/** How far the tray reaches past the cookies. */
export const RIM = 4;
/** The room that one arrow takes beside the tray. */
export const ARROW = 29;

/** @param {Cell & {letter: string}} cell */
export function cookie({ letter, row, column }) {
  const [x, y] = [column * CELL, row * CELL];
  if (letter !== BLANK) return svg("use", { href: `#${letter}`, x, y });
  return svg("circle", { class: "blank", cx: x + CELL / 2, cy: y + CELL / 2, r: CELL / 4 });
}

/** One cookie on its own, for a button or a key. @param {string} letter */
export function cookieIcon(letter) {
  const attributes = { class: "cookie", viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" };
  return svg("svg", attributes, cookie({ letter, row: 0, column: 0 }));
}

/** @param {Size} size */
export function tray({ width, height }) {
  const extent = { width: width * CELL + 2 * RIM, height: height * CELL + 2 * RIM };
  return svg("rect", { class: "tray", x: -RIM, y: -RIM, rx: 9, ...extent });
}

/**
 * Highlights one row or column.
 * @param {{axis: "row" | "column", line: number}} which @param {Size} size
 */
export function band({ axis, line }, { width, height }) {
  const [at, thickness] = [line * CELL + 1, CELL - 2];
  const box =
    axis === "row"
      ? { x: -2, y: at, width: width * CELL + 4, height: thickness }
      : { x: at, y: -2, width: thickness, height: height * CELL + 4 };
  return svg("rect", { class: "band", rx: 7, ...box });
}

/**
 * A numbered arrow at the end of a shift's line.
 * @param {Shift} shift @param {Size} size @param {number | string} label
 */
export function arrow({ x, y, line }, { width, height }, label) {
  const reach = RIM + ARROW / 2;
  /** @param {number} way @param {number} cells */
  const centre = (way, cells) =>
    way === 0 ? (line + 0.5) * CELL : way * reach + (way > 0 ? cells * CELL : 0);
  const turn = `rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
  const transform = `translate(${centre(x, width)} ${centre(y, height)})`;
  return svg(
    "g",
    { class: "arrow", transform },
    svg("path", { d: "M-11-11H2L13 0 2 11H-11z", transform: turn }),
    svg("text", { x: -2 * x, y: -2 * y, dy: "0.36em" }, label),
  );
}

/**
 * The incoming row above a well and the incoming column to its right, each in line with the board.
 * A line that has not appeared is drawn as blanks.
 * @param {LinesInSight} lines @param {Size} size The board's. @param {Size} room The well's.
 */
export function approaching({ row, column }, { width, height }, room) {
  const reach = RIM + 1.5 * ARROW;
  /** @param {string} letter @param {number} x @param {number} y */
  const small = (letter, x, y) => {
    const transform = `translate(${x} ${y}) scale(0.75) translate(${-CELL / 2} ${-CELL / 2})`;
    return svg("g", { transform }, cookie({ letter, row: 0, column: 0 }));
  };
  /** @param {LinesInSight["row"]} line @param {number} length */
  const letters = ({ position, cookies }, length) => [
    ...((position > 0 && cookies) || BLANK.repeat(length)),
  ];
  const top = room.height - height;
  return [
    letters(row, width).map((it, index) => small(it, (index + 0.5) * CELL, -reach)),
    letters(column, height).map((it, index) =>
      small(it, room.width * CELL + reach, (top + index + 0.5) * CELL),
    ),
  ].map((cookies) => svg("g", {}, cookies));
}

/**
 * An image of `size` cells with room round it. CSS scales it by `--cell`.
 * @param {Size} size @param {Record<import("./notation.js").Direction, number>} arrows On each side.
 */
export function canvas({ width, height }, arrows) {
  const [left, top] = [RIM + arrows.L * ARROW, RIM + arrows.U * ARROW];
  const across = left + width * CELL + RIM + arrows.R * ARROW;
  const down = top + height * CELL + RIM + arrows.D * ARROW;
  const viewBox = `${-left} ${-top} ${across} ${down}`;
  return svg("svg", { class: "board", role: "img", viewBox, style: `--across: ${across / CELL}` });
}
