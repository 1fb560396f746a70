// What the browser keeps for its player. docs/site.md gives the format, which every later release
// must go on reading.

/** @import { Query } from "./links.js" */

const KEY = "records";
const FORMAT = 1;

/** @typedef {{wait: number, counts: number[]}} Try A press, and the counts that deal what came. */
/** @typedef {{trail: string | null, board: string | null}} Footprint */
/** @typedef {{frames: number, needed: number, steps: number[], slip: boolean, cued: boolean}} Timing */

/**
 * @typedef {object} Mastery
 * @property {number} weight How often the drill deals it.
 * @property {number | null} wait The deals until it must come again.
 * @property {number} tries
 * @property {number} slips
 * @property {number[]} seconds For each shift, in its last tries without a slip.
 * @property {boolean} chosen
 */

/**
 * @typedef {object} Records
 * @property {number} format
 * @property {Query} choices Those that are carried from view to view.
 * @property {Try[]} tries
 * @property {{link: string, path: Footprint[]} | null} run The one being followed, and its past.
 * @property {Timing[]} timings Of the last shifts against the clock.
 * @property {Record<string, Mastery>} boards By pattern, plan and cues.
 * @property {boolean} swapsButtons
 */

/** @type {Records} */
let known = {
  format: FORMAT,
  choices: {},
  tries: [],
  run: null,
  timings: [],
  boards: {},
  swapsButtons: false,
};
/** Without storage, or beside a later release's records, they last as long as the page. */
let isStored = true;

/** Read afresh, since another tab may have added to them. */
export function records() {
  try {
    const stored = isStored && JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (stored?.format === FORMAT) known = { ...known, ...stored };
    else if (stored?.format > FORMAT) isStored = false;
  } catch {
    // What cannot be read is replaced by the next change.
  }
  return known;
}

/** @param {Partial<Records>} changes */
export function record(changes) {
  known = { ...records(), ...changes };
  try {
    if (isStored) localStorage.setItem(KEY, JSON.stringify(known));
  } catch {
    isStored = false;
  }
}
