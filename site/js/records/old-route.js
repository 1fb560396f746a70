// Turns the route that records of format 1 named into a stored sheet.

import { Problem } from "../api.js";
import { LAST_ROUND, PLAYER, SAFE, linkTo, readLink } from "../links.js";
import { sheetOf } from "../sheet-text.js";
import { lessonsOf } from "../views/drill/lessons.js";
import { routeOf } from "../views/run.js";
import { record, records } from "./store.js";

/** @import { Query } from "../links.js" */
/** @import { Records } from "./format.js" */

/** The sheet that every visitor met while records were of format 1. */
const OLD_DEFAULT = { menu_count: 120, last_round: LAST_ROUND, ...SAFE, margin: 0 };

/** Null if the API refuses the route. @param {Query} query @param {AbortSignal} signal */
function found(query, signal) {
  return routeOf(readLink(linkTo("route", query)), signal).catch((error) => {
    if (error instanceof Problem && !error.canRetry) return null;
    throw error;
  });
}

/**
 * The sheet that records of format 1 were learning. Any link that was opened replaced their route,
 * so it competes with the safe sheet for its start and with the default, by how much of each was
 * drilled. If it loses, it is kept as the former sheet.
 * @param {Records} old @param {AbortSignal} signal
 */
export async function oldSheets({ oldRoute, boards, choices }, signal) {
  if (!oldRoute) return { sheet: null };
  const player = Object.fromEntries(PLAYER.map((name) => [name, choices[name]]));
  const safe = { ...oldRoute, ...SAFE, ...player, margin: oldRoute.margin ?? 0 };
  const hasDrilled = Object.values(boards).some(({ tries }) => tries > 0);
  const queries = [
    oldRoute,
    ...(oldRoute.steer === "safe" ? [] : [safe]),
    ...(hasDrilled ? [OLD_DEFAULT] : []),
  ];
  const candidates = (await Promise.all(queries.map((it) => found(it, signal)))).flatMap((it) => {
    const sheet = it && sheetOf(it.route, it.query);
    if (!sheet) return [];
    const drilled = lessonsOf(it.route).filter(({ key }) => boards[key]?.tries > 0).length;
    return [{ sheet, drilled, isBlocked: Number(Boolean(it.route.blocked_at)) }];
  });
  const [best] = candidates.toSorted((a, b) => b.drilled - a.drilled || a.isBlocked - b.isBlocked);
  const [named] = candidates;
  return { sheet: best?.sheet ?? null, formerSheet: named === best ? null : named.sheet };
}

/** Until this has succeeded, the tabs lead to the old route, and each visit tries again. */
export async function storeOldRoute() {
  if (!records().oldRoute) return;
  try {
    const sheets = await oldSheets(records(), new AbortController().signal);
    record({ ...(!records().sheet && sheets), oldRoute: null });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}
