// The route that a link names, and the place on it of a stage that is being practised.

import { ask } from "../api.js";
import { chosen } from "../choices.js";
import {
  LAST_ROUND,
  Link,
  PLAYER,
  ROUTE,
  RUN,
  STYLE,
  isByHand,
  linkTo,
  queryText,
} from "../links.js";
import { bestCount } from "../ranking.js";
import { stageName } from "../words.js";

/** @import { Query } from "../links.js" */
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

/**
 * Fetches a link's route. A link with no start gets the best count.
 * @param {Link} link @param {AbortSignal} signal
 */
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
  if (!trail) return linkTo("follow", { round, stage, board, speed, ...player });
  const [last_round = round] = [query.last_round ?? [], query.round ?? []].flat();
  return linkTo("follow", {
    menu_count: query.menu_count,
    round: query.round,
    last_round,
    speed,
    ...player,
    trail,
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

/** @param {Query} query @param {Deal} deal @param {AbortSignal} signal @returns {Promise<Leg | null>} */
async function legOf(query, deal, signal) {
  const { stages, next } = await ask("route", query, signal);
  const index = stages.findIndex((stage) => isSameDeal(stage, deal, query));
  if (index < 0) return null;
  const [isLast, isGiven] = [index === stages.length - 1, index < [query.plan ?? []].flat().length];
  const stage = stages[index];
  return { query, stage, next: stages[index + 1] ?? next, isLast, isGiven, isNew: false };
}

/**
 * Finds `deal` on the link's `sheet`, or else, if the link steers, on a route that starts here.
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
export function badgeOf({ verdict, cues }, isGiven) {
  if (cues?.length) return "cued";
  return verdict ?? (isGiven ? "given" : cues ? "by_hand" : "steered");
}
