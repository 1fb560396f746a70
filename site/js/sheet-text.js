// A sheet as the text that `sheet=` takes: a line for each stage, under a comment that names its start
// and the player that it was made for. That player always gets the sheet's boards. Someone much
// slower or quicker might not, and the API would then list only a part of them.

import { PLAYER, STYLE, linkTo, readLink } from "./links.js";
import { stageName, stageOrder } from "./words.js";

/** @import { Query } from "./links.js" */
/** @import { Sheet } from "./records/format.js" */
/** @import { Route } from "./replies.js" */

const MADE_FOR = "# Made for ";

/** The parameters in a sheet's first line, or null if it has none. @param {Query[string]} text */
export function madeFor(text) {
  const [first] = String(text ?? "").split("\n");
  if (!first.startsWith(MADE_FOR)) return null;
  return readLink(`#/route?${first.slice(MADE_FOR.length).trim().replaceAll(" ", "&")}`);
}

/**
 * A route's parameters, with the player that its sheet was made for.
 * @param {Query} query @returns {Query}
 */
export function asMade(query) {
  const made = madeFor(query.sheet);
  return made ? { ...query, ...made.pick(...STYLE) } : query;
}

/** The plans of a sheet that the site wrote, by the stage's name. @param {string} text */
export function plansIn(text) {
  return new Map([...text.matchAll(/^(\d+-\d+) (.*)$/gm)].map(([, name, plan]) => [name, plan]));
}

/**
 * `text` without the lines that come after `last`.
 * @param {string} text @param {{round: number, stage: number}} last
 */
export function cutAfter(text, last) {
  const isKept = (/** @type {string} */ line) => {
    const [, round = 0, stage = 0] = line.match(/^(\d+)-(\d+) /) ?? [];
    return stageOrder({ round: Number(round), stage: Number(stage) }) <= stageOrder(last);
  };
  return text.split("\n").filter(isKept).join("\n");
}

/**
 * The sheet of a route's cleared stages, or null unless a person can play it from the menu.
 * @param {Route} route @param {Query} query The route's parameters. @returns {Sheet | null}
 */
export function sheetOf({ stages, blocked_at, last_round }, query) {
  const [{ menu_count = null, round, speed }] = stages;
  const cleared = stages.slice(0, blocked_at ? -1 : undefined);
  const isForPerson = cleared.every(({ plan }) => /^[LRUD\d ]+$/.test(plan ?? ""));
  const made = readLink(linkTo("route", { ...asMade(query), sheet: null }));
  const steer = made.get("steer");
  if (menu_count === null || cleared.length === 0 || !isForPerson || steer === "hurry") return null;
  const limits = { safe: PLAYER, cues: ["objective", "pace", "tap"] }[steer] ?? ["objective"];
  const player = limits.filter((name) => made.get(name)).map((name) => `${name}=${made.get(name)}`);
  const head = `${MADE_FOR}menu_count=${menu_count} round=${round} speed=${speed} steer=${steer}`;
  const lines = cleared.map((it) => `${stageName(it)} ${it.cued_plan}`);
  return {
    menu_count,
    round,
    last_round,
    speed,
    text: [[head, ...player].join(" "), ...lines].join("\n"),
  };
}

/**
 * How many stages have other plans in the two sheets, or are in only one.
 * @param {string} one @param {string} other
 */
export function stagesThatDiffer(one, other) {
  const [ones, others] = [plansIn(one), plansIn(other)];
  const names = new Set([...ones.keys(), ...others.keys()]);
  return [...names].filter((name) => ones.get(name) !== others.get(name)).length;
}

/**
 * The changes to a link with a sheet. The sheet outlasts a change of speed, player or last round.
 * @param {import("./links.js").Link} link @param {Query} changes @returns {Query}
 */
export function withSheetRefitted(link, changes) {
  if (!link.has("sheet")) return changes;
  if (["menu_count", "round", "steer", "widen"].some((name) => name in changes))
    return { sheet: null, ...changes };
  if (!("last_round" in changes)) return changes;
  const round = Number(changes.last_round ?? link.get("round"));
  return { ...changes, sheet: cutAfter(link.get("sheet"), { round, stage: 10 }) };
}
