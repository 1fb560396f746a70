// The round, the speed, the sheet and the player's settings, which are kept from view to view.

import { FIRST_SHEET, RUNNER_VIEWS, LAST_ROUND, Link, PLAYER, linkTo, queryText } from "./links.js";
import { record, records } from "./records.js";

/** @import { Query } from "./links.js" */

const MENU = ["round", "speed"];
const SHEET = ["menu_count", ...MENU, "last_round", "widen"];
const GOAL = ["objective", "steer", "until"];

/** The settings that go with a `steer`. @param {string} steer */
const limitsOf = (steer) => ({ safe: PLAYER, cues: ["pace", "tap"] })[steer] ?? [];

/** @returns {Query} */
const carried = () => ({ ...FIRST_SHEET, ...records().choices });

/** @param {string[]} names @returns {Query} */
export function chosen(...names) {
  const all = carried();
  return Object.fromEntries(names.map((name) => [name, all[name]]));
}

/** The names of the choices that a link sets, including to their defaults. @param {Link} link */
function namesIn(link) {
  const style = [...GOAL, ...limitsOf(link.get("steer"))];
  const isFromMenu = !link.has("state") && Number(link.get("round")) <= LAST_ROUND;
  switch (link.view) {
    case "follow":
      return [...PLAYER, ...(link.has("stage") ? ["speed"] : SHEET.slice(0, -1))];
    case "live":
      return ["speed", ...PLAYER];
    case "watch":
    case "play":
    case "solve":
      return [...(isFromMenu && link.has("menu_count") ? MENU : []), ...style.slice(GOAL.length)];
    case "counts":
      return [...SHEET.slice(1), ...style];
    default:
      if (![...RUNNER_VIEWS, "route", "drill"].includes(link.view)) return [];
      return isFromMenu ? [...SHEET, ...style] : style;
  }
}

/** Stores a link's choices, for later views. @param {Link} link */
export function carry(link) {
  if (link.has("sheet")) return carry(new Link(`#/route?${link.get("sheet")}`, link.signal));
  const [before, names] = [carried(), namesIn(link)];
  const made = Object.fromEntries(names.map((name) => [name, link.all(name)[0] ?? null]));
  // A new round or ranking makes the stored count and last round out of date.
  const isMoved = "round" in made && link.get("round") !== String(before.round ?? 1);
  const isAsked = link.view === "counts" && queryText(made) !== queryText(chosen(...names));
  const outdated = {
    ...((isMoved || isAsked) && { menu_count: null }),
    ...(isMoved && { last_round: null }),
  };
  record({ choices: { ...records().choices, ...outdated, ...made } });
}

/** The stored choices, as parameters for `view`. @param {string} view @returns {Query} */
function choicesFor(view) {
  const { steer, last_round, round } = carried();
  if (view === "follow") {
    return { ...chosen("menu_count", ...MENU, ...PLAYER), last_round: last_round ?? round ?? "1" };
  }
  if (view === "live") return chosen("speed", ...PLAYER);
  if (view === "solve") return chosen(...MENU);
  if (view === "guide" || view === "boards") return {};
  const sheet = chosen(...SHEET.slice(Number(view === "counts")));
  if (RUNNER_VIEWS.includes(view) && steer !== "cues") return { ...sheet, ...chosen(...PLAYER) };
  return { ...sheet, ...chosen(...GOAL, ...limitsOf(String(steer))) };
}

/** A link to `view` that keeps the visitor's choices. @param {string} view @param {Query} more */
export function viewLink(view, more = {}) {
  return linkTo(view, { ...choicesFor(view), ...more });
}
