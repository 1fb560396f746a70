// The player's records in `localStorage`. docs/site.md gives the format, which every later release
// must still read.

/** @import { Query } from "./links.js" */

const KEY = "records";
const FORMAT = 1;

/** @typedef {{wait: number, counts: number[]}} Try A press, and its possible counts. */
/** @typedef {{trail: string | null, board: string | null}} RunPosition */
/** @typedef {{frames: number, needed: number, steps: number[], slip: boolean, cued: boolean}} Timing */

/**
 * @typedef {object} Mastery
 * @property {number} weight How often the drill deals the board.
 * @property {number | null} wait The deals until the board must come again.
 * @property {number} tries
 * @property {number} slips
 * @property {number[]} seconds The seconds per shift in the last tries without a slip.
 * @property {boolean} chosen
 */

/**
 * @typedef {object} Sighting A stage that the Live view saw from its start.
 * @property {string} time
 * @property {string} run
 * @property {number | null} round
 * @property {number | null} stage
 * @property {string} board
 * @property {string[] | null} predicted
 * @property {number | null} chance
 * @property {boolean | null} is_dealable
 * @property {string | null} evidence
 * @property {string | null} plan
 * @property {string[]} boards
 */

/**
 * @typedef {object} Records
 * @property {number} format
 * @property {Query} choices The parameters that are kept from view to view.
 * @property {Try[]} tries
 * @property {{link: string, path: RunPosition[]} | null} run The run being followed.
 * @property {Timing[]} timings The last shifts against the clock.
 * @property {Record<string, Mastery>} boards By pattern, plan and cues.
 * @property {boolean} swapsButtons
 * @property {Sighting[]} [sightings] Absent until Live has seen a stage.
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
/** False if storage fails or holds a newer format. Records then last only as long as the page. */
let isStored = true;

/** Reads the records from storage each time, since another tab may have changed them. */
export function records() {
  try {
    const stored = isStored && JSON.parse(localStorage.getItem(KEY) ?? "null");
    if (stored?.format === FORMAT) known = { ...known, ...stored };
    else if (stored?.format > FORMAT) isStored = false;
  } catch {
    // Unreadable records are replaced at the next change.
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
