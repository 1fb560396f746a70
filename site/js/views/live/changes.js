// Says what a new reading of the screen means, given the last one. Nothing here asks the API.

import { sizeOf } from "../../board/notation.js";
import { asDots } from "./shells.js";

/** @import { Screen } from "../../replies.js" */

/** @typedef {Pick<Screen, "board" | "lines" | "may_be_first">} Seen */

/**
 * @typedef {object} History What is known of the stage in play.
 * @property {Seen | null} last The last reading.
 * @property {boolean} wasHidden Whether the board has been out of sight since then.
 * @property {boolean} isNearEnd Whether the stage has been within two shifts of its end.
 */

/**
 * @typedef {object} Candidate A stage that may be the next on the screen.
 * @property {boolean} isRestart Whether it is the run's first stage, which comes again after Reset.
 * @property {boolean} isPredicted Whether the new board is one of its likely first boards.
 * @property {boolean} hasSize Whether the new board has the size of its first board.
 */

const SIDES = /** @type {const} */ ([
  ["row", "height"],
  ["column", "width"],
]);

/** The cookies of a board in order, which no shift changes unless it clears. @param {string} board */
const stockOf = (board) => [...asDots(board)].sort().join("");

/**
 * Whether `seen` is only a moment of a clear, which one picture cannot show. The line beyond a
 * cleared one looks like an incoming line that has leapt forward, and a stage's last cookie looks
 * like a board.
 * @param {Seen} seen @param {History} history
 */
export function isMidClear({ board, lines }, { last, isNearEnd }) {
  if (!last) return false;
  const hasLeapt = SIDES.some(([axis, side]) => {
    const [position, before] = [lines, last.lines].map((it) => it[axis]?.position ?? 0);
    return (
      position % 2 === 0 && position > before + 1 && sizeOf(board)[side] < sizeOf(last.board)[side]
    );
  });
  const isLastCookie = isNearEnd && board.length === 1 && board !== last.board;
  return hasLeapt || (isLastCookie && !lines.row && !lines.column);
}

/** Whether `seen` is larger than `last` by more than a landing can explain. @param {Seen} seen @param {Seen} last */
function hasGrown(seen, last) {
  return SIDES.some(
    ([axis, side]) =>
      sizeOf(seen.board)[side] > sizeOf(last.board)[side] + (last.lines[axis] ? 1 : 0),
  );
}

/**
 * Whether `seen` is worth comparing with the first boards of the stages that may come.
 * @param {Seen} seen @param {History} history
 */
export function mayBeginStage(seen, { last, wasHidden, isNearEnd }) {
  if (!seen.may_be_first || asDots(seen.board) === asDots(last?.board ?? "")) return false;
  return !last || wasHidden || isNearEnd || hasGrown(seen, last);
}

/**
 * The stage that `seen` begins: one of `candidates`, "unknown" for some other stage, or null if
 * the stage in play goes on.
 * @template {Candidate} C
 * @param {Seen} seen @param {History} history @param {C[]} candidates The likeliest first.
 * @param {boolean} isOnPlan Whether the board is one that the stage in play was expected to reach.
 * @returns {C | "unknown" | null}
 */
export function stageBegun(seen, { last, wasHidden, isNearEnd }, candidates, isOnPlan) {
  const next = candidates.filter((it) => !it.isRestart);
  const restart = candidates.filter((it) => it.isRestart);
  const predicted = (/** @type {C[]} */ some) => some.find((it) => it.isPredicted);
  const sized = (/** @type {C[]} */ some) => some.find((it) => it.hasSize);
  if (!last) return predicted(candidates) ?? sized(next) ?? (next.length > 0 ? null : "unknown");
  if (!hasGrown(seen, last)) {
    if (isOnPlan) return null;
    if (!wasHidden) return predicted(next) ?? null;
    // A pause during a shift also hides one board and shows another.
    if (stockOf(seen.board) === stockOf(last.board)) return predicted(candidates) ?? null;
  }
  const likeliest = isNearEnd
    ? (sized(next) ?? predicted(restart) ?? sized(restart))
    : (predicted(restart) ?? sized(restart) ?? sized(next));
  return predicted(next) ?? likeliest ?? (isNearEnd || hasGrown(seen, last) ? "unknown" : null);
}
