// A sheet's figures beside those of our best route, for the same start and runner.

import { ask } from "../../api.js";
import { html } from "../../dom.js";
import { linkButton } from "../../parts/buttons.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";
import { sheetOf, stagesThatDiffer } from "../../sheet-text.js";
import { NONE, countSpan, counted, number, percent, stageName, time } from "../../words.js";

/** @import { Link } from "../../links.js" */
/** @import { Route } from "../../replies.js" */
/** @import { Found } from "../run.js" */

/** @type {[label: string, (route: Route) => string][]} */
const ROWS = [
  ["Chance", ({ chance }) => percent(chance ?? 0)],
  ["Time", ({ frames }) => time(frames)],
  ["Shifts", ({ shifts }) => number(shifts)],
  ["Window", ({ plan_window }) => (plan_window ? countSpan(plan_window) : NONE)],
  ["Half of runs get through", ({ reach }) => (reach ? stageName(reach) : NONE)],
];

/** @param {Found} found @param {Link} link @param {AbortSignal} signal */
export async function comparison({ route, query }, link, signal) {
  const ours = { ...query, last_round: route.last_round, sheet: null };
  const best = await ask("route", ours, signal);
  const [own, other] = [sheetOf(route, query), sheetOf(best, ours)];
  const differing = own && other && stagesThatDiffer(own.text, other.text);
  if (differing === 0) return note("This is also our best sheet for these settings.");
  const labels = ["This sheet", "Our best"].map((it) => html("th", { scope: "col" }, it));
  const rows = ROWS.map(([label, write]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      [route, best].map((it) => html("td", {}, write(it))),
    ),
  );
  return card(
    "comparison",
    cardHead("Beside our best, for these settings"),
    html(
      "table",
      { class: "score" },
      html("thead", {}, html("tr", {}, html("td"), labels)),
      html("tbody", {}, rows),
    ),
    actions(
      differing && note(`They differ in ${counted(differing, "stage")}.`),
      linkButton("Look at our best", link.with({ last_round: route.last_round, sheet: null })),
    ),
  );
}
