// Which board the drill deals next: new ones in order, weak ones more often, and a missed one again
// soon.

import { clamp, median } from "../../dom.js";
import { record, records } from "../../records/store.js";

/** @import { Mastery } from "../../records/format.js" */

/** @type {Mastery} */
const UNSEEN = { weight: 2, wait: null, tries: 0, slips: 0, seconds: [], chosen: true };
const [MIN_WEIGHT, MAX_WEIGHT] = [0.25, 16];
/** The number of other boards between a missed board and its return. */
const SOON = 2;
/** A board is slow if it takes this many times as long, for each shift, as the player's usual. */
const SLOW = 1.5;
const TIMES_KEPT = 5;
/** No new board is dealt while this many are weak. */
const MOST_WEAK = 3;

/** @param {string} key */
export const masteryOf = (key) => records().boards[key] ?? UNSEEN;

/** @param {Mastery} mastery */
export const isLearnt = ({ weight }) => weight <= 1;

/** @param {string[]} keys @param {(mastery: Mastery, key: string) => Partial<Mastery>} change */
export function revise(keys, change) {
  const { boards } = records();
  const revised = keys.map((key) => [
    key,
    { ...(boards[key] ?? UNSEEN), ...change(boards[key] ?? UNSEEN, key) },
  ]);
  record({ boards: { ...boards, ...Object.fromEntries(revised) } });
}

/** @param {string} key */
export function missed(key) {
  revise([key], ({ weight, tries, slips }) => ({
    weight: clamp(2 * weight, 4, MAX_WEIGHT),
    wait: SOON,
    tries: tries + 1,
    slips: slips + 1,
  }));
}

/**
 * Records a correct answer, and returns whether it was slow.
 * @param {string} key @param {number | null} seconds For each shift, or null if not timed.
 */
export function knew(key, seconds) {
  const usual = median(Object.values(records().boards).flatMap((it) => it.seconds.slice(-1)));
  const isSlow = Number(seconds) > SLOW * usual;
  revise([key], (it) => ({
    weight: isSlow ? Math.max(it.weight, 2) : Math.max(it.weight / 2, MIN_WEIGHT),
    wait: null,
    tries: it.tries + 1,
    seconds: [...it.seconds, ...(seconds === null ? [] : [Number(seconds.toFixed(2))])].slice(
      -TIMES_KEPT,
    ),
  }));
  return isSlow;
}

/**
 * Picks the next board's key, or undefined if no board is chosen.
 * @param {string[]} keys In the order that a run meets them. @param {string | null} last The board just asked, which is avoided.
 */
export function deal(keys, last) {
  const { boards } = records();
  const chosen = keys.map((key) => ({ key, ...(boards[key] ?? UNSEEN) })).filter((it) => it.chosen);
  const others = chosen.length > 1 ? chosen.filter(({ key }) => key !== last) : chosen;
  const [tried, fresh] = [others.filter((it) => it.tries > 0), others.find((it) => it.tries === 0)];
  const hasRoom = chosen.filter((it) => it.tries > 0 && !isLearnt(it)).length < MOST_WEAK;
  let left = Math.random() * tried.reduce((sum, it) => sum + it.weight, 0);
  const dealt =
    others.find(({ wait }) => wait === 0) ??
    (hasRoom ? fresh : undefined) ??
    tried.find(({ weight }) => (left -= weight) <= 0);
  return dealt?.key;
}

/**
 * Brings each missed board one deal nearer to its return.
 * @param {string[]} keys @param {string} dealt
 */
export function countDeal(keys, dealt) {
  const waiting = keys.filter((key) => masteryOf(key).chosen && masteryOf(key).wait !== null);
  if (waiting.length === 0) return;
  revise(waiting, ({ wait }, key) => ({
    wait: key === dealt ? null : Math.max(Number(wait) - 1, 0),
  }));
}
