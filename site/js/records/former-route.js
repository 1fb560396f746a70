// Turns the route that records of format 1 named into a stored sheet.

import { Problem } from "../api.js";
import { linkTo, readLink } from "../links.js";
import { sheetOf } from "../sheet-text.js";
import { routeOf } from "../views/run.js";
import { record, records } from "./store.js";

/** @import { Query } from "../links.js" */

/** The sheet of that route, or null if the API refuses it. @param {Query} formerRoute @param {AbortSignal} signal */
export async function formerSheet(formerRoute, signal) {
  try {
    const { route, query } = await routeOf(readLink(linkTo("route", formerRoute)), signal);
    return sheetOf(route, query);
  } catch (error) {
    if (error instanceof Problem && !error.canRetry) return null;
    throw error;
  }
}

/** Until this has succeeded, the tabs lead to the former route, and each visit tries again. */
export async function storeFormerRoute() {
  const { formerRoute } = records();
  if (!formerRoute) return;
  try {
    const sheet = await formerSheet(formerRoute, new AbortController().signal);
    record({ sheet: records().sheet ?? sheet, formerRoute: null });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}
