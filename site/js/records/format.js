// The format of the player's records, and how older and damaged ones are read. docs/site.md gives
// each format, which every later release must still read.

/** @import { Query } from "../links.js" */

export const FORMAT = 2;
const RUNS_KEPT = 10;

/** @typedef {{wait: number, counts: number[]}} Try A press, and its possible counts. */
/** @typedef {{trail: string | null, board: string | null}} RunPosition */
/** @typedef {{link: string, path: RunPosition[]}} FollowedRun */
/** @typedef {{frames: number, needed: number, steps: number[], slip: boolean, cued: boolean}} Timing */
/** @typedef {{menu_count: number, round: number, last_round: number, speed: string, text: string}} Sheet */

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
 * @property {Query} choices The settings that are kept from view to view.
 * @property {Sheet | null} sheet The runner's own sheet.
 * @property {Sheet | null} formerSheet The sheet that it replaced.
 * @property {Query | null} oldRoute The route of format 1, until it has been stored as `sheet`.
 * @property {Try[]} tries
 * @property {FollowedRun[]} runs The latest first.
 * @property {Timing[]} timings The last shifts against the clock.
 * @property {Record<string, Mastery>} boards By pattern, plan and cues.
 * @property {Record<string, Record<string, string>>} gamepads Each input's letter, by the pad's id.
 * @property {Sighting[]} sightings
 */

/** @type {Records} */
export const NO_RECORDS = {
  format: FORMAT,
  choices: {},
  sheet: null,
  formerSheet: null,
  oldRoute: null,
  tries: [],
  runs: [],
  timings: [],
  boards: {},
  gamepads: {},
  sightings: [],
};

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const isNumber = Number.isFinite;
/** @type {Check} */
const isText = (it) => typeof it === "string";
/** @type {Check} */
const isFlag = (it) => typeof it === "boolean";
/** @type {Check} */
const isObject = (it) => it?.constructor === Object;
/** @param {Check} check @returns {Check} */
const orNull = (check) => (it) => it === null || check(it);
/** @param {Check} check @returns {Check} */
const listOf = (check) => (it) => Array.isArray(it) && it.every(check);
/** @param {Check} check @returns {Check} */
const tableOf = (check) => (it) => isObject(it) && Object.values(it).every(check);
/** @param {Record<string, Check>} checks @returns {Check} */
const having = (checks) => (it) =>
  isObject(it) && Object.entries(checks).every(([key, check]) => check(it[key]));
/** @param {number} least @param {number} most @returns {Check} */
const within = (least, most) => (it) => /^\d+$/.test(it) && least <= it && it <= most;
/** @param {string[]} words @returns {Check} */
const oneOf =
  (...words) =>
  (it) =>
    words.includes(it);

/** The values that a stored setting may have. @type {Record<string, Check>} */
const CHOICES = {
  round: within(1, 10),
  last_round: within(1, 10),
  speed: oneOf("low", "medium", "high"),
  objective: oneOf("shifts", "frames"),
  steer: oneOf("none", "safe", "hurry"),
  until: oneOf("end", "last_press"),
  think: within(1, 1000),
  walk: within(1, 60),
  slips: within(0, 1000),
  margin: within(0, 50),
};
/** @type {Record<string, Check>} */
const OLD_CHOICES = {
  ...CHOICES,
  menu_count: (it) => /^(\d+|(0x|\$)[\da-f]+)$/i.test(it),
  steer: oneOf("none", "safe", "hurry", "cues"),
  widen: within(1, 256),
  pace: within(0, 1000),
  tap: within(1, 60),
};

const { round, last_round, speed } = CHOICES;
const isSheet = having({ menu_count: within(0, 255), round, last_round, speed, text: isText });
const isPosition = having({ trail: orNull(isText), board: orNull(isText) });

/**
 * Each part of the records: what a player calls it, and its check.
 * @type {Record<string, [string, Check]>}
 */
const PARTS = {
  choices: ["settings", isObject],
  sheet: ["sheet", orNull(isSheet)],
  formerSheet: ["former sheet", orNull(isSheet)],
  oldRoute: ["sheet", orNull(isObject)],
  tries: [
    "tries with the timer",
    listOf(
      having({
        wait: Number.isInteger,
        counts: (it) => listOf(within(0, 255))(it) && it.length > 0,
      }),
    ),
  ],
  runs: [
    "followed runs",
    listOf(having({ link: (it) => /^#\/follow/.test(it), path: listOf(isPosition) })),
  ],
  timings: [
    "measured shifts",
    listOf(
      having({
        frames: isNumber,
        needed: isNumber,
        steps: listOf(isNumber),
        slip: isFlag,
        cued: isFlag,
      }),
    ),
  ],
  boards: [
    "drilled boards",
    tableOf(
      having({
        weight: isNumber,
        wait: orNull(isNumber),
        tries: isNumber,
        slips: isNumber,
        seconds: listOf(isNumber),
        chosen: isFlag,
      }),
    ),
  ],
  gamepads: ["gamepads", tableOf(tableOf(isText))],
  sightings: [
    "stages seen by Live",
    listOf(
      having({
        time: isText,
        board: isText,
        boards: listOf(isText),
        predicted: orNull(listOf(isText)),
      }),
    ),
  ],
};

/** The settings that the API would accept, of `choices`. @param {Query} choices @returns {Query} */
export function validChoices(choices, checks = CHOICES) {
  const valid = Object.fromEntries(
    Object.entries(choices).filter(
      ([name, it]) => Object.hasOwn(checks, name) && orNull(checks[name])(it),
    ),
  );
  return Number(valid.last_round ?? 10) < Number(valid.round)
    ? { ...valid, last_round: null }
    : valid;
}

/**
 * Format 1 held only the parameters of a route. Its defaults were count 120 and no `margin`.
 * @param {Record<string, any>} stored
 */
function fromFormat1({ run, swapsButtons, choices, ...rest }) {
  const defaults = { menu_count: 120, last_round: 10, objective: "frames", steer: "safe" };
  /** @type {Query} */
  const route = { ...defaults, ...validChoices(isObject(choices) ? choices : {}, OLD_CHOICES) };
  // No person plays a TAS route, so Aim and the clock showed the safe sheet in its place.
  if (route.steer === "hurry") Object.assign(route, { steer: "safe", until: null });
  if (route.steer !== "safe")
    Object.assign(route, { think: null, walk: null, slips: null, margin: null });
  else if (!("margin" in route)) route.margin = 0;
  if (route.steer !== "cues") Object.assign(route, { pace: null, tap: null });
  return {
    ...rest,
    choices,
    oldRoute: route,
    runs: run && run.path?.length !== 0 ? [run] : [],
    gamepads: swapsButtons === true ? { "": { b0: "A", b1: "B", b2: "A" } } : {},
  };
}

/**
 * A part of the records, without any entries that are damaged.
 * @param {string} key @param {any} value
 */
function salvaged(key, value) {
  const [[, check], empty] = [PARTS[key], /** @type {Record<string, unknown>} */ (NO_RECORDS)[key]];
  if (check(value)) return value;
  if (Array.isArray(empty) && Array.isArray(value)) return value.filter((it) => check([it]));
  if (!isObject(empty) || !isObject(value)) return empty;
  return Object.fromEntries(Object.entries(value).filter(([name, it]) => check({ [name]: it })));
}

/**
 * The runs to store, of too many. One that has hardly begun makes room first, and then the oldest.
 * @param {FollowedRun[]} runs The latest first.
 */
export function runsToKeep(runs) {
  const kept = [...runs];
  while (kept.length > RUNS_KEPT) {
    const barelyBegun = kept.findLastIndex((it, index) => index > 0 && it.path.length < 3);
    kept.splice(barelyBegun < 0 ? kept.length - 1 : barelyBegun, 1);
  }
  return kept;
}

/**
 * Reads parsed JSON of any format up to ours. What is damaged is left out, and its part is named.
 * @param {any} stored @returns {{records: Records, damaged: string[]} | null} Null if it is not records.
 */
export function readRecords(stored) {
  const isOurs = isObject(stored) && [1, FORMAT].includes(stored.format);
  if (!isOurs || !Object.keys(PARTS).some((key) => key in stored)) return null;
  /** @type {Record<string, any>} */
  const parts = stored.format === 1 ? fromFormat1(stored) : stored;
  const given = Object.keys(PARTS).filter((key) => parts[key] !== undefined);
  const records = {
    ...NO_RECORDS,
    ...Object.fromEntries(given.map((key) => [key, salvaged(key, parts[key])])),
  };
  const damaged = given.filter((key) => !PARTS[key][1](parts[key])).map((key) => PARTS[key][0]);
  return { records: { ...records, choices: validChoices(records.choices) }, damaged };
}
