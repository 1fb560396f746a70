// Estimates the unknown offset, in frames, between the timer and the menu count, by Bayesian
// updates from the first boards that the player saw.

import { range } from "../../dom.js";
import { countsIn } from "../../ranking.js";

/** @import { Try } from "../../records/format.js" */
/** @import { CountWindow } from "../../replies.js" */

const COUNTS = range(0, 255);
/** The standard deviation of a person's two presses, in frames. */
const SCATTER = 4;
/** The chance that a try tells nothing: a fumbled press, or a tap on the wrong board. */
const FUMBLE = 0.02;
/** The chance that the offset changes between tries, as with other headphones. */
const CHANGE = 0.005;

/** @param {number} count */
const wrapped = (count) => ((count % 256) + 256) % 256;

/** `frames` modulo 256, from -128 to 127. @param {number} frames */
const signed = (frames) => wrapped(frames + 128) - 128;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, it) => total + it, 0);

/** @param {number[]} weights */
function shares(weights) {
  const whole = sum(weights);
  return weights.map((it) => it / whole);
}

/** The chance that a press is late by each number of frames, modulo 256. */
const MISS = shares(COUNTS.map((late) => Math.exp(-((signed(late) / SCATTER) ** 2) / 2))).map(
  (chance) => chance * (1 - FUMBLE) + FUMBLE / 256,
);

/** Each offset's chance, after these tries. @param {Try[]} tries */
export function offsetsAfter(tries) {
  /** @param {number[]} offsets @param {Try} last */
  const update = (offsets, { wait, counts }) => {
    const fit = (/** @type {number} */ offset) =>
      sum(counts.map((it) => MISS[wrapped(it - wait - offset)]));
    return shares(
      offsets.map((chance, offset) => (chance * (1 - CHANGE) + CHANGE / 256) * fit(offset)),
    );
  };
  return tries.reduce(update, shares(COUNTS.map(() => 1)));
}

/** Each count's chance, for a press `wait` frames after the timer starts. @param {number[]} offsets @param {number} wait */
export function landing(offsets, wait) {
  return COUNTS.map((count) =>
    sum(offsets.map((chance, offset) => chance * MISS[wrapped(count - wait - offset)])),
  );
}

/** @param {number[]} chances By count. @param {number[]} counts */
export function chanceOf(chances, counts) {
  return sum(counts.map((count) => chances[count]));
}

/**
 * The wait, of at least `least` frames, that is likeliest to land in `window`. With no tries yet,
 * it assumes an offset of 0.
 * @param {number[]} offsets @param {CountWindow} window @param {number} least
 */
export function bestWait(offsets, window, least) {
  const [atZero, counts] = [landing(offsets, 0), countsIn(window)];
  const middle = window.first + Math.floor(window.length / 2);
  /** @param {number} wait */
  const score = (wait) =>
    chanceOf(
      atZero,
      counts.map((count) => wrapped(count - wait)),
    ) -
    1e-12 * Math.abs(signed(wait - middle));
  const scores = COUNTS.map(score);
  return least + wrapped(scores.indexOf(Math.max(...scores)) - least);
}
