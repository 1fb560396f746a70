// All 256 menu counts, ranked.

import { ask } from "../api.js";
import { announce, html } from "../dom.js";
import { TAS_GOAL, RUN, isByHand, isToLastPress, linkTo } from "../links.js";
import { blockage } from "../parts/blockage.js";
import { linkButton } from "../parts/buttons.js";
import { form, plainChoices } from "../parts/fields.js";
import { heading, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { bestOf, middlesOf, rankedCounts } from "../ranking.js";
import { counted, stageName } from "../words.js";
import { countList } from "./count-list.js";
import { countMap } from "./count-map.js";
import { countPanel } from "./count-panel.js";

/** @import { Choice } from "../parts/fields.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Count } from "../ranking.js" */

/**
 * @typedef {object} Ranking
 * @property {Query} query The request's parameters.
 * @property {Count[]} routes Best first.
 * @property {Count[]} middles One count from the middle of each window, best first.
 * @property {boolean} hasCues Whether the routes are for a person.
 * @property {"shifts" | "frames" | "last_press"} objective What the routes are ranked by.
 * @property {(route: Count) => string} sheetOf The link to a route's sheet.
 */

const ANY_WINDOW = { min_window: null, min_plan_window: null };
/** @type {Choice[]} */
const WINDOWS = plainChoices([1, 2, 3, 4, 6, 8]).map(([least]) => [
  least,
  least === "1" ? "Any" : `${least} or more`,
]);

/** @param {Count[]} routes */
const completeIn = (routes) => routes.filter((route) => !route.blocked_at).length;

/**
 * The notice to show when none of `routes` is complete.
 * @param {Link} link @param {Count[]} routes @param {AbortSignal} signal
 */
async function noneComplete(link, routes, signal) {
  const all = routes.length < 256 ? await rankedCounts(link.pick(...RUN), signal) : routes;
  const anyWindow = linkButton("Show any window", link.with(ANY_WINDOW));
  if (routes.length === 0) return notice("No count has so wide a window.", anyWindow);
  if (completeIn(all) > 0) {
    const narrower = `${counted(completeIn(all), "count")} with a narrower window can finish.`;
    return notice(`Every count with so wide a window is blocked, but ${narrower}`, anyWindow);
  }
  const [{ blocked_at, menu_count }] = all;
  const furthest = await ask("route", { ...link.pick(...RUN), menu_count }, signal);
  const lead = `Every count is blocked; the furthest get to ${blocked_at && stageName(blocked_at)}`;
  const tas = linkButton("Steer as a TAS", link.with({ ...ANY_WINDOW, ...TAS_GOAL }));
  return blockage(furthest, link, {
    lead,
    changes: ANY_WINDOW,
    more: link.get("steer") !== "hurry" && tas,
  });
}

/** @param {Link} link @param {AbortSignal} signal */
async function results(link, signal) {
  const query = link.pick(...RUN, "min_window", "min_plan_window");
  const routes = await rankedCounts(query, signal);
  announce(`${counted(routes.length, "count")}, ${completeIn(routes)} with a complete route`);
  const warning = completeIn(routes) === 0 && (await noneComplete(link, routes, signal));
  if (routes.length === 0) return warning;

  const objective = link.get("objective").toLowerCase() === "frames" ? "frames" : "shifts";
  /** @type {Ranking} */
  const ranking = {
    query,
    routes,
    middles: middlesOf(routes),
    hasCues: isByHand(query.steer),
    objective: isToLastPress(query.until) ? "last_press" : objective,
    sheetOf: ({ menu_count }) => linkTo("route", { menu_count, ...link.pick(...RUN) }),
  };
  const panel = countPanel(ranking);
  const picked = routes.find(({ menu_count }) => `${menu_count}` === link.get("menu_count"));
  const first = picked ?? bestOf(routes, query);
  panel.show(first);
  const map = countMap(ranking, first, (route) => {
    panel.show(route);
    link.update({ menu_count: route.menu_count });
  });
  return [
    warning,
    html("div", { class: "split" }, map, panel.element),
    countList(ranking, link, signal),
  ];
}

/**
 * The field for the narrowest window. By hand, it applies to the plans' window.
 * @param {Link} link @param {Settings} settings
 */
function windowField(link, settings) {
  const slot = html("div", { class: "slot" });
  let shown = "";
  settings.follow(() => {
    const name = isByHand(link.get("steer")) ? "min_plan_window" : "min_window";
    if (name !== shown) slot.replaceChildren(settings.choice("Window", (shown = name), WINDOWS));
  });
  return slot;
}

/** @param {Link} link */
export function countsView(link) {
  const region = new Region(link.signal, { link });
  const load = () => region.load((signal) => results(link, signal));
  const settings = new Settings(link, (changes) => {
    const least = [...link.all("min_plan_window"), ...link.all("min_window")].slice(0, 1);
    const name = isByHand(changes.steer) ? "min_plan_window" : "min_window";
    const window = "steer" in changes && { ...ANY_WINDOW, [name]: least };
    link.update({ ...changes, ...window, menu_count: null, sort: null, order: null, rows: null });
    load();
  });
  load();
  return [
    heading(
      "When do I press Start?",
      "The menu count is how many frames, of 1/60 s each, you spend in the setup menu, and it decides the boards. After 255 it starts again at 0. A window is a range of counts with the same route. Pick a count to see its route.",
    ),
    form(
      "settings",
      load,
      settings.style(),
      settings.rounds(),
      settings.speed(),
      windowField(link, settings),
      settings.scale("widen", ["safe", "cues", "none"]),
    ),
    region.element,
  ];
}
