// From Round 11 on, the reader cannot tell a shell from a Yoshi cookie, and writes both as a dot.

import { BLANK, cellsOf, sizeOf } from "../../board/notation.js";

/** A board as the reader sees it in those rounds. @param {string} board */
export const asDots = (board) => board.replace(/[YS]/g, BLANK);

/** The cells that hold `letter`, with `y` from the bottom, which a landing leaves alone. @param {string} board @param {string} letter */
function placesOf(board, letter) {
  const cells = cellsOf(board).filter((it) => it.letter === letter);
  return cells.map(({ row, column }) => ({ x: column, y: sizeOf(board).height - row }));
}

/**
 * `seen` with each dot filled in. It is one of the `expected` boards if any fits. Otherwise the
 * shell is taken to be the dot nearest to where it was, since a stage has only the one that it
 * starts with.
 * @param {string} seen @param {string[]} expected
 * @param {string | null} last The stage's last board, or null at its start.
 */
export function withShells(seen, expected, last) {
  if (!seen.includes(BLANK)) return seen;
  const fitting = expected.find((board) => asDots(board) === seen);
  if (fitting) return fitting;
  const dots = placesOf(seen, BLANK);
  const [shell] = last === null ? dots : placesOf(last, "S");
  const distances = dots.map(({ x, y }) => shell && Math.hypot(x - shell.x, y - shell.y));
  const nearest = shell ? distances.indexOf(Math.min(...distances)) : -1;
  let index = 0;
  return seen.replaceAll(BLANK, () => (index++ === nearest ? "S" : "Y"));
}
