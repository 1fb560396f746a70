// A link is `#/view?parameters`, with the API's own parameter names. People save links, so every
// link that docs/site.md lists must keep working.

import { writeAddress } from "./address.js";

/** @typedef {Record<string, string | number | string[] | null | undefined>} Query */

/** Each parameter's value when it is left out. @type {Record<string, string>} */
export const DEFAULTS = {
  round: "1",
  speed: "medium",
  objective: "shifts",
  steer: "none",
  effort: "normal",
  incoming: "avoid",
  until: "end",
  pace: "20",
  think: "20",
  walk: "7",
  slips: "15",
  margin: "20",
  widen: "1",
  spread: "0",
  played: "0",
  min_window: "1",
  min_plan_window: "1",
  sort: "rank",
  order: "up",
  step: "0",
  part: "0",
};

/** The parameters that describe the simulated runner, who hesitates and errs. */
export const PLAYER = ["think", "walk", "slips", "margin"];
/** The parameters that say how a run is played. */
export const STYLE = ["objective", "steer", "pace", "tap", ...PLAYER];
/** The parameters that select a ranking of runs. */
export const RUN = ["round", "last_round", "speed", ...STYLE, "until", "widen"];
/** The parameters that select one route. */
export const ROUTE = ["menu_count", "state", ...RUN, "incoming", "effort", "plan", "sheet"];
/** The parameters that say where play starts. */
export const START = ["menu_count", "round", "speed", "state", "board", "cursor"];
/** The parameters that say which plan is the best. */
export const GOAL = ["objective", "effort", "incoming", "until"];

/** The last round that has a ranking, or a route without landings. */
export const LAST_ROUND = 10;

export const UNSTEERED = Object.fromEntries(STYLE.slice(1).map((name) => [name, null]));
export const SAFE = { objective: "frames", ...UNSTEERED, steer: "safe", until: null };
export const TAS_GOAL = { objective: "frames", ...UNSTEERED, steer: "hurry", widen: null };
/** The run that a new visitor sees. It has no count, so it gets the recommended one. */
export const FIRST_RUN = { last_round: LAST_ROUND, ...SAFE };
/** The views for a person at the pad, which default to the safe sheet. */
export const RUNNER_VIEWS = ["start", "aim", "clock"];
/** The other views that show a route or a ranking of routes. */
export const ROUTE_VIEWS = ["route", "drill", "counts"];
/** The views whose `sheet` is a sheet's text. In `watch` and `play` it is a route's query. */
export const SHEET_VIEWS = [...RUNNER_VIEWS, "route", "drill", "follow", "live"];

/** Whether a `steer` gives plans with cues, for a person. @param {Query[string]} steer */
export const isByHand = (steer) => ["safe", "cues"].includes(String(steer));

/**
 * Whether an `until` times a run to its last press, as a TAS is timed.
 * @param {Query[string]} until
 */
export const isToLastPress = (until) => String(until).toLowerCase() === "last_press";

/** @param {Query} query @param {Record<string, string>} omitted The values to leave out. */
export function queryText(query, omitted = DEFAULTS) {
  const parameters = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat().map(String)) {
      if (value !== omitted[name]) parameters.append(name, value);
    }
  }
  // Boards stay readable, and a last dot is not mistaken for the end of a sentence.
  const text = String(parameters)
    .replaceAll("%2F", "/")
    .replaceAll("%2C", ",")
    .replace(/\.$/, "%2E");
  return text && `?${text}`;
}

/**
 * By view, the parameters that do not mean their usual default when they are left out.
 * @type {Record<string, Record<string, string>>}
 */
const ALWAYS_WRITTEN = {
  solve: { think: "", walk: "" },
  follow: { spread: "" },
  live: { spread: "" },
  boards: { round: "" },
};

/** @param {string} view @param {Query} query */
export function linkTo(view, query = {}) {
  const written = Object.hasOwn(ALWAYS_WRITTEN, view) && ALWAYS_WRITTEN[view];
  return `#/${view}${queryText(query, { ...DEFAULTS, ...written })}`;
}

/** A link that is only read, and is no view's own. @param {string} hash */
export const readLink = (hash) => new Link(hash, AbortSignal.abort());

/** A parsed link. `signal` aborts when the visitor leaves it, and each update fires "change". */
export class Link extends EventTarget {
  /** @type {Query} */
  #query;
  isDraft = false;

  /** @param {string} hash @param {AbortSignal} signal */
  constructor(hash, signal) {
    super();
    const [path, ...search] = hash.split("?");
    const parameters = new URLSearchParams(search.join("?"));
    const names = [...parameters.keys()];
    this.#query = Object.fromEntries(names.map((name) => [name, parameters.getAll(name)]));
    this.view = path.replace(/^#?\/?|\/$/g, "") || "counts";
    this.signal = signal;
    // As in the API, describing a runner asks for the safe sheet. A sheet is a runner's too.
    const isForRunner =
      ROUTE_VIEWS.includes(this.view) && [...PLAYER, "sheet"].some((name) => this.has(name));
    if (isForRunner || RUNNER_VIEWS.includes(this.view)) this.#query.steer ??= "safe";
    // These kinds of steering support only one objective.
    if (["hurry", "safe"].includes(this.get("steer"))) this.#query.objective ??= "frames";
  }

  /** A copy whose updates leave the address and the records alone. @param {AbortSignal} signal */
  draft(signal) {
    const copy = new Link(this.with(), signal);
    copy.isDraft = true;
    return copy;
  }

  /** This link, with some parameters changed. @param {Query} changes */
  with(changes = {}) {
    return linkTo(this.view, { ...this.#query, ...changes });
  }

  /** @param {string} name */
  all(name) {
    return [this.#query[name] ?? []].flat().map(String);
  }

  /** @param {string} name */
  has(name) {
    return this.all(name).length > 0;
  }

  /** @param {string} name */
  get(name) {
    return this.all(name)[0] ?? DEFAULTS[name] ?? "";
  }

  /** The named parameters, unchecked, for the API to validate. @param {string[]} names */
  pick(...names) {
    return Object.fromEntries(names.map((name) => [name, this.all(name)]));
  }

  /**
   * Changes parameters, and rewrites the address with no new history entry.
   * @param {Query} changes
   */
  update(changes) {
    if (this.signal.aborted) return;
    this.#query = { ...this.#query, ...changes };
    if (!this.isDraft) writeAddress(this.with());
    this.dispatchEvent(new Event("change"));
  }
}
