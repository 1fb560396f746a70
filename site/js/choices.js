// What goes from view to view: the runner's own sheet, and the settings that they chose in a form.
// Opening a link changes neither.

import { FIRST_RUN, LAST_ROUND, PLAYER, ROUTE_VIEWS, RUNNER_VIEWS, SAFE, linkTo } from "./links.js";
import { validChoices } from "./records/format.js";
import { record, records } from "./records/store.js";

/** @import { Link, Query } from "./links.js" */
/** @import { Sheet } from "./records/format.js" */

const SPAN = ["round", "last_round"];
const GOAL = ["objective", "steer", "until"];

/** @param {string[]} names @returns {Query} */
export function chosen(...names) {
  /** @type {Query} */
  const all = { ...FIRST_RUN, ...records().choices };
  return Object.fromEntries(names.map((name) => [name, all[name]]));
}

/**
 * Stores the settings that the visitor has just changed.
 * @param {Link} link The changed link. @param {Query} changes
 */
export function keepChoices(link, changes) {
  const isChanged = (/** @type {string} */ name) => name in changes;
  const isOfRun =
    [...RUNNER_VIEWS, ...ROUTE_VIEWS].includes(link.view) &&
    !link.has("state") &&
    Number(link.get("round")) <= LAST_ROUND &&
    link.get("steer") !== "cues";
  // A new goal clears the player's settings from the link, but they are still the player's.
  const own = ["speed", ...(isChanged("steer") ? [] : PLAYER)].filter(isChanged);
  // The settings of a run must agree, so they are stored together.
  const ofRun = [...SPAN, ...GOAL, "speed"];
  const made = [
    ...(isOfRun && ofRun.some(isChanged) ? ofRun : []).map((name) => [
      name,
      link.all(name)[0] ?? null,
    ]),
    ...own.map((name) => [name, changes[name]]),
  ];
  if (made.length === 0) return;
  record({ choices: validChoices({ ...records().choices, ...Object.fromEntries(made) }) });
}

/**
 * The parameters that open a sheet, with its chances for the visitor.
 * @param {Sheet} sheet @returns {Query}
 */
export function sheetQuery({ text, ...start }) {
  return { ...start, ...SAFE, ...chosen(...PLAYER), sheet: text };
}

/** Whether the visitor has a sheet, and `link` is of another. @param {Link} link */
export function isOfOtherSheet(link) {
  const { sheet } = records();
  return sheet !== null && link.get("sheet") !== sheet.text;
}

/** The run that the stored settings give. @param {boolean} isForPerson @returns {Query} */
function chosenRun(isForPerson) {
  const goal = isForPerson ? SAFE : chosen(...GOAL);
  const run = { ...chosen(...SPAN, "speed"), ...goal };
  return { ...run, ...(goal.steer === "safe" && chosen(...PLAYER)) };
}

/** The visitor's sheet and settings, as parameters for `view`. @param {string} view @returns {Query} */
export function choicesFor(view) {
  if (view === "live") return chosen("speed", ...PLAYER);
  if (view === "solve") return chosen("round", "speed");
  if (view === "guide" || view === "boards") return {};
  if (view === "counts") return chosenRun(false);
  const { sheet, oldRoute } = records();
  const run = sheet ? sheetQuery(sheet) : (oldRoute ?? chosenRun(!ROUTE_VIEWS.includes(view)));
  if (view === "follow") {
    const { menu_count, round, last_round, speed, sheet: text } = run;
    return {
      menu_count,
      round,
      last_round: last_round ?? round ?? 1,
      speed,
      ...chosen(...PLAYER),
      sheet: text,
    };
  }
  const isImplied = RUNNER_VIEWS.includes(view) && run.steer === "safe";
  return isImplied ? { ...run, objective: null, steer: null } : run;
}

/** A link to `view` with the visitor's sheet and settings. @param {string} view @param {Query} more */
export function viewLink(view, more = {}) {
  return linkTo(view, { ...choicesFor(view), ...more });
}
