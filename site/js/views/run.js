// The route that a link names, and the place on it of a stage that is being practised.

import { ask } from "../api.js";
import { chosen } from "../choices.js";
import {
  LAST_ROUND,
  PLAYER,
  ROUTE,
  RUN,
  STYLE,
  isByHand,
  linkTo,
  queryText,
  readLink,
} from "../links.js";
import { recommendedCount } from "../ranking.js";
import { asMade, madeFor, plansIn } from "../sheet-text.js";
import { stageName } from "../words.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Deal, Route, RouteStage } from "../replies.js" */

/**
 * @typedef {object} Leg
 * @property {Query} query The route's parameters.
 * @property {RouteStage} stage
 * @property {Deal | null} next The route's next deal.
 * @property {boolean} isLast
 * @property {boolean} isGiven Whether its plan is the runner's own.
 * @property {boolean} isNew Whether the link's sheet was left, and this route starts here.
 */

/** @typedef {{query: Query, route: Route, isChosen: boolean}} Found `isChosen` is false for the recommended count. */

/**
 * A link's route. A link with no start gets the recommended count.
 * @param {Link} link @param {AbortSignal} signal
 */
async function queryOf(link, signal) {
  /** @type {Query} */
  const query = link.pick(...ROUTE);
  const isChosen = link.has("menu_count") || link.has("state");
  if (!isChosen) query.menu_count = await recommendedCount(link.pick(...RUN), signal);
  return { query, isChosen };
}

/**
 * Fetches a link's boards and plans. Those of a sheet are the same whoever plays it.
 * @param {Link} link @param {AbortSignal} signal @returns {Promise<Found>}
 */
export async function routeOf(link, signal) {
  const { query, isChosen } = await queryOf(link, signal);
  return { query, isChosen, route: await ask("route", asMade(query), signal) };
}

/**
 * Fetches a link's route with the chances and times of the link's own runner. `asked` gives the
 * whole route in another format.
 * @param {Link} link @param {AbortSignal} signal @returns {Promise<Found & {asked: Query}>}
 */
export async function scoredRouteOf(link, signal) {
  const { query, isChosen } = await queryOf(link, signal);
  const scored = await ask("route", query, signal);
  const made =
    scored.blocked_at && madeFor(query.sheet) && (await ask("route", asMade(query), signal));
  if (!made || made.blocked_at) return { query, isChosen, route: scored, asked: query };
  // The runner is too slow to reach the later stages, which have their plans but no figures.
  const later = made.stages.slice(scored.stages.length - 1);
  const stages = [
    ...scored.stages.slice(0, -1),
    ...later.map((it) => ({ ...it, chance: null, frames: null })),
  ];
  const { reach, workable_think, workable_speed } = scored;
  const route = { ...made, stages, chance: 0, frames: null, reach, workable_think, workable_speed };
  return { query, isChosen, route: /** @type {Route} */ (route), asked: asMade(query) };
}

/**
 * The first stage whose board will not be the route's, if its plans are played from `deal`.
 * @param {Query} query The route's parameters. @param {Deal} deal @param {AbortSignal} signal
 */
export async function departureOf(query, deal, signal) {
  const only = { from: stageName(deal), to: stageName(deal) };
  return (await ask("route", { ...asMade(query), ...only, reached: deal.state }, signal)).departure;
}

/** @param {Route} route */
export function startInWords({ stages: [first] }) {
  const { menu_count = null } = first;
  return menu_count === null ? `stage ${stageName(first)}` : `count ${menu_count}`;
}

/** `rounds 1 to 10`, or `Round 3`. @param {Route} route */
export function spanInWords({ stages }) {
  const [first, last] = [stages[0].round, stages[stages.length - 1].round];
  return first === last ? `Round ${first}` : `rounds ${first} to ${last}`;
}

/** The parameters that open one of a route's stages for practice. @param {Query} query @param {Deal} stage */
export function stageQuery(query, { state, round, stage }) {
  const style = Object.fromEntries(STYLE.map((name) => [name, query[name]]));
  const { last_round } = query;
  const until = stage === 10 && round >= Number(last_round ?? 0) ? query.until : null;
  return { state, ...style, until, last_round, sheet: queryText(query).slice(1) };
}

/** The link that practises one of a route's stages against the clock. @param {Query} query @param {Deal} stage */
export function clockLink(query, stage) {
  // A person cannot practise a route for perfect input, so the link has only its board.
  if (isByHand(query.steer)) return linkTo("clock", { ...query, from: stageName(stage) });
  return linkTo("clock", { state: stage.state, ...chosen(...PLAYER) });
}

/** The link that follows a run from one of a route's stages. @param {Query} query @param {RouteStage} stage */
export function followLink(query, { trail, round, stage, board, speed }) {
  const player =
    String(query.steer) === "safe"
      ? Object.fromEntries(PLAYER.map((it) => [it, query[it]]))
      : chosen(...PLAYER);
  const { sheet } = query;
  if (!trail) return linkTo("follow", { round, stage, board, speed, ...player, sheet });
  const [last_round = round] = [query.last_round ?? [], query.round ?? []].flat();
  return linkTo("follow", {
    menu_count: query.menu_count,
    round: query.round,
    last_round,
    speed,
    ...player,
    trail,
    sheet,
  });
}

/**
 * Whether two deals are the same. The round's clock is ignored, as a quicker player's differs from
 * the route's. A safe sheet needs only the same pattern.
 * @param {Deal} a @param {Deal} b @param {Query} route
 */
export function isSameDeal(a, b, { steer } = {}) {
  const isAlike = a.board === b.board && a.rng?.setup === b.rng?.setup;
  return (
    stageName(a) === stageName(b) && (String(steer) === "safe" ? a.pattern === b.pattern : isAlike)
  );
}

/** How many of a route's first plans are the runner's own. @param {Query} query */
export function ownPlanCount({ plan, sheet }) {
  return Math.max([plan ?? []].flat().length, plansIn(String(sheet ?? "")).size);
}

/**
 * Null if `deal` is not on the route, or will leave it.
 * @param {Query} query @param {Deal} deal @param {AbortSignal} signal
 * @returns {Promise<Leg | null>}
 */
async function legOf(query, deal, signal) {
  const { stages, next } = await ask("route", asMade(query), signal);
  const index = stages.findIndex((stage) => isSameDeal(stage, deal, query));
  if (index < 0) return null;
  const [stage, isLast] = [stages[index], index === stages.length - 1];
  if (stage.state !== deal.state && (await departureOf(query, deal, signal))) return null;
  const isGiven = index < ownPlanCount(query);
  return { query, stage, next: stages[index + 1] ?? next, isLast, isGiven, isNew: false };
}

/**
 * Finds `deal` on the link's `sheet`, or else, if the link steers, on a route that starts here.
 * @param {Link} link @param {Deal} deal @param {AbortSignal} signal @returns {Promise<Leg | null>}
 */
export async function findLeg(link, deal, signal) {
  const sheet = link.has("sheet") && readLink(`#/route?${link.get("sheet")}`).pick(...ROUTE);
  const onSheet = sheet && (await legOf(sheet, deal, signal));
  if (onSheet || link.get("steer") === "none" || deal.round > LAST_ROUND) return onSheet || null;
  const query = { state: deal.state, ...link.pick("last_round", ...STYLE) };
  const leg = await legOf(query, deal, signal);
  return leg && { ...leg, isNew: Boolean(sheet) };
}

/** The badge of a route's plan. @param {RouteStage} stage @param {boolean} isGiven */
export function badgeOf({ verdict, cues }, isGiven) {
  if (cues?.length) return "cued";
  return verdict ?? (isGiven ? "given" : cues ? "by_hand" : "steered");
}
