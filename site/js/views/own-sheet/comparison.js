// A sheet's figures beside those of our best route, which is that of the recommended count.

import { readLink } from "../../links.js";
import { linkButton } from "../../parts/buttons.js";
import { actions, card, cardHead, note, sideBySide } from "../../parts/layout.js";
import { sheetOf, stagesThatDiffer } from "../../sheet-text.js";
import { NONE, counted, number, percent, stageName, time } from "../../words.js";
import { routeOf } from "../run.js";

/** @import { Link } from "../../links.js" */
/** @import { Route } from "../../replies.js" */
/** @import { Found } from "../run.js" */

/** @type {[label: string, (route: Route) => string][]} */
const ROWS = [
  ["Chance", ({ chance }) => percent(chance ?? 0)],
  ["Time", ({ frames }) => time(frames)],
  ["Shifts", ({ shifts }) => number(shifts)],
  ["Menu count", ({ stages }) => number(stages[0].menu_count ?? null)],
  ["Window", ({ plan_window }) => (plan_window ? `${plan_window.length} wide` : NONE)],
  ["Half of runs get through", ({ reach }) => (reach ? stageName(reach) : NONE)],
];

/** @param {Found} found @param {Link} link @param {AbortSignal} signal */
export async function comparison({ route, query }, link, signal) {
  const href = link.with({ last_round: route.last_round, sheet: null, menu_count: null });
  const { route: best, query: ours } = await routeOf(readLink(href), signal);
  const [own, other] = [sheetOf(route, query), sheetOf(best, ours)];
  const differing = own && other && stagesThatDiffer(own.text, other.text);
  if (differing === 0) return note("This is also our best sheet for these settings.");
  const rows = ROWS.map(([label, write]) => [label, write(route), write(best)]);
  return card(
    "comparison",
    cardHead("Beside our best, for these settings"),
    sideBySide(["This sheet", "Our best"], rows),
    actions(
      differing && note(`They differ in ${counted(differing, "stage")}.`),
      linkButton("Look at our best", href),
    ),
  );
}
