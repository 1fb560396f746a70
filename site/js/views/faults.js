// Compares what a player did with a plan, and names what they did differently.

import { slid } from "../board/motion.js";
import { withBoardsBefore } from "../board/moves.js";
import { shiftOf } from "../board/notation.js";

/** @import { Cued, Incoming, Outcome, Step } from "../replies.js" */

/** @param {string} action A shift. */
export const reverseOf = (action) => "LRDU"["RLUD".indexOf(action[0])] + action.slice(1);

/**
 * Whether two actions have the same effect on `board`. On a line such as HFHF, both directions do.
 * @param {string} one @param {string | undefined} other @param {string} board
 */
export function areAlike(one, other, board) {
  const [shift, back] = [shiftOf(one), other && shiftOf(other)];
  if (!shift || !back || other !== reverseOf(one)) return one === other;
  return slid(board, shift) === slid(board, back);
}

/** @param {Outcome} outcome */
const stepsOf = ({ start, steps }) => withBoardsBefore(steps, start.board);

/**
 * What is left of `plan`, if `outcome` played how it begins.
 * @param {string[]} plan @param {Outcome} outcome
 */
export function restOf(plan, outcome) {
  const isOnIt = stepsOf(outcome).every(({ action, before }, index) =>
    areAlike(action, plan[index], before),
  );
  return isOnIt ? plan.slice(outcome.steps.length) : [];
}

/**
 * Splits shifts into the ones that followed `plan`, and wrong ones not undone.
 * @param {string[]} plan @param {Outcome} outcome
 */
export function sortShifts(plan, outcome) {
  const [played, wrong] = [/** @type {Step[]} */ ([]), /** @type {Step[]} */ ([])];
  for (const step of stepsOf(outcome).filter(({ action }) => shiftOf(action))) {
    const [last, { action, before, clears }] = [wrong.at(-1), step];
    const isUndo =
      last?.clears.length === 0 &&
      clears.length === 0 &&
      areAlike(action, reverseOf(last.action), before);
    if (!last && areAlike(action, plan[played.length], before)) played.push(step);
    else if (isUndo) wrong.pop();
    else wrong.push(step);
  }
  return { played, wrong };
}

/**
 * How a cleared stage differed from its plan, as a sentence without its stop. `leavesPlan` is false
 * for a fault of timing, which matters only if it changes a later board.
 * @param {Cued} cued @param {{frame: number}[]} played The plan's shifts that were played.
 * @param {Incoming[]} incoming
 */
export function faultOf({ plan, cues, cue_events }, played, incoming) {
  const awaited = (cue_events ?? []).map(({ axis, event, count }, index) => ({
    place: Number(cues?.[index]),
    came: incoming.filter((it) => it.axis === axis && it.event === event).at(count - 1),
  }));
  const uncued = incoming.filter((it) => !awaited.some(({ came }) => came === it));
  /** @type {[boolean, string, boolean][]} */
  const faults = [
    [uncued.some(({ event }) => event === "landed"), "A new line landed", true],
    [played.length !== plan?.match(/[LRUD]\d/g)?.length, "Your shifts were not the plan's", true],
    [
      awaited.some(({ place, came }) => !came || came.frame > played[place]?.frame),
      "You did not wait for the cue",
      false,
    ],
    [
      awaited.some(({ place, came }) => Number(came?.frame) < played[place - 1]?.frame),
      "The new line appeared before you reached its cue",
      false,
    ],
    [uncued.length > 0, "A new line appeared before you were done", false],
  ];
  const [, words, leavesPlan] = faults.find(([happened]) => happened) ?? [];
  return words ? { words, leavesPlan } : null;
}
