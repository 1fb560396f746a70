// The route that a link means, and where a stage that is being practised stands on it.

import { ask } from "../api.js";
import { LAST_ROUND, Link, ROUTE, RUN, STYLE, queryText } from "../links.js";
import { bestCount } from "../ranking.js";
import { stageName } from "../words.js";

/** @import { Query } from "../links.js" */
/** @import { Deal, Route, RouteStage } from "../replies.js" */

/**
 * @typedef {object} Leg
 * @property {Query} query The route's.
 * @property {RouteStage} stage
 * @property {Deal | null} next The deal that the route goes on with.
 * @property {boolean} isLast
 * @property {boolean} isGiven Whether its plan is the runner's own.
 * @property {boolean} isNew Whether the link's sheet was left, and this route starts here.
 */

/** A link with no start means the best count. @param {Link} link @param {AbortSignal} signal */
export async function routeOf(link, signal) {
  /** @type {Query} */
  const query = link.pick(...ROUTE);
  const isChosen = link.has("menu_count") || link.has("state");
  if (!isChosen) query.menu_count = await bestCount(link.pick(...RUN), signal);
  return { query, route: await ask("route", query, signal), isChosen };
}

/** @param {Route} route */
export function startInWords({ stages: [first] }) {
  const { menu_count = null } = first;
  return menu_count === null ? `stage ${stageName(first)}` : `count ${menu_count}`;
}

/** The parameters that open one of a route's stages for practice. @param {Query} query @param {Deal} stage */
export function stageQuery(query, { state }) {
  const style = Object.fromEntries(STYLE.map((name) => [name, query[name]]));
  return { state, ...style, last_round: query.last_round, sheet: queryText(query).slice(1) };
}

/** A quicker player's clock differs from the route's, but not their deal. @param {Deal} a @param {Deal} b */
export function isSameDeal(a, b) {
  return stageName(a) === stageName(b) && a.board === b.board && a.rng?.setup === b.rng?.setup;
}

/** @param {Query} query @param {Deal} deal @param {AbortSignal} signal @returns {Promise<Leg | null>} */
async function legOf(query, deal, signal) {
  const { stages, next } = await ask("route", query, signal);
  const index = stages.findIndex((stage) => isSameDeal(stage, deal));
  if (index < 0) return null;
  const [isLast, isGiven] = [index === stages.length - 1, index < [query.plan ?? []].flat().length];
  const stage = stages[index];
  return { query, stage, next: stages[index + 1] ?? next, isLast, isGiven, isNew: false };
}

/**
 * Finds `deal` on the link's `sheet`. Failing that, a link that steers has a route from here.
 * @param {Link} link @param {Deal} deal @param {AbortSignal} signal @returns {Promise<Leg | null>}
 */
export async function findLeg(link, deal, signal) {
  const sheet = link.has("sheet") && new Link(`?${link.get("sheet")}`, signal).pick(...ROUTE);
  const onSheet = sheet && (await legOf(sheet, deal, signal));
  if (onSheet || link.get("steer") === "none" || deal.round > LAST_ROUND) return onSheet || null;
  const query = { state: deal.state, ...link.pick("last_round", ...STYLE) };
  const leg = await legOf(query, deal, signal);
  return leg && { ...leg, isNew: Boolean(sheet) };
}

/** The badge of a route's plan. @param {RouteStage} stage @param {boolean} isGiven */
export function trustOf({ verdict, cues }, isGiven) {
  if (cues?.length) return "cued";
  return verdict ?? (isGiven ? "given" : cues ? "by_hand" : "steered");
}
