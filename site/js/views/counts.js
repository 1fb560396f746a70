// All 256 menu counts, ranked.

import { ask } from "../api.js";
import { announce, html } from "../dom.js";
import { TAS_GOAL, RUN, isByHand, isToLastPress, linkTo } from "../links.js";
import { blockage } from "../parts/blockage.js";
import { linkButton } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { heading, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { EVEN_CHANCE, slowAdvice } from "../parts/slow-advice.js";
import { middlesOf, recommended } from "../ranking.js";
import { counted, stageName } from "../words.js";
import { countList } from "./count-list.js";
import { countMap } from "./count-map.js";
import { countPanel } from "./count-panel.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Ranked } from "../replies.js" */

/**
 * @typedef {object} Ranking
 * @property {Query} query The request's parameters.
 * @property {Ranked[]} routes Best first.
 * @property {Ranked[]} middles One count from the middle of each window, best first.
 * @property {Ranked} best The recommended count.
 * @property {boolean} hasCues Whether the routes are for a person.
 * @property {"shifts" | "frames" | "last_press"} objective What the routes are ranked by.
 * @property {(route: Ranked) => string} sheetOf The link to a route's sheet.
 */

const ANY_WINDOW = { min_window: null, min_plan_window: null };

/** @param {Ranked[]} routes */
const completeIn = (routes) => routes.filter((route) => !route.blocked_at).length;

/**
 * The notice to show when none of `routes` is complete.
 * @param {Link} link @param {Ranked[]} routes @param {AbortSignal} signal
 */
async function noneComplete(link, routes, signal) {
  const all =
    routes.length < 256 ? (await ask("routes", link.pick(...RUN), signal)).routes : routes;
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
  const { routes } = await ask("routes", query, signal);
  announce(`${counted(routes.length, "count")}, ${completeIn(routes)} with a complete route`);
  const warning = completeIn(routes) === 0 && (await noneComplete(link, routes, signal));
  if (routes.length === 0) return warning;

  const objective = link.get("objective").toLowerCase() === "frames" ? "frames" : "shifts";
  /** @type {Ranking} */
  const ranking = {
    query,
    routes,
    middles: middlesOf(routes),
    best: recommended(routes, query),
    hasCues: isByHand(query.steer),
    objective: isToLastPress(query.until) ? "last_press" : objective,
    sheetOf: ({ menu_count }) => linkTo("route", { menu_count, ...link.pick(...RUN) }),
  };
  const panel = countPanel(ranking);
  const picked = routes.find(({ menu_count }) => `${menu_count}` === link.get("menu_count"));
  const first = picked ?? ranking.best;
  panel.show(first);
  const map = countMap(ranking, first, (route) => {
    panel.show(route);
    link.update({ menu_count: route.menu_count });
  });
  const { menu_count, chance } = ranking.best;
  const isSlow = link.get("steer") === "safe" && Number(chance ?? 1) < EVEN_CHANCE;
  return [
    warning ||
      (routes.length < 256 &&
        notice(
          "This link leaves out narrow windows.",
          linkButton("Show any window", link.with(ANY_WINDOW)),
        )),
    isSlow && slowAdvice(await ask("route", { ...link.pick(...RUN), menu_count }, signal), link),
    html("div", { class: "split" }, map, panel.element),
    countList(ranking, link, signal),
  ];
}

/** @param {Link} link */
export function countsView(link) {
  const region = new Region(link.signal, { link });
  const load = () => region.load((signal) => results(link, signal));
  const settings = new Settings(link, (changes) => {
    link.update({ ...changes, menu_count: null, sort: null, order: null, rows: null });
    load();
  });
  load();
  return [
    heading(
      "When do I press Start?",
      "The menu count is how many frames, of 1/60 s each, you spend in the setup menu, and it decides the boards. After 255 it starts again at 0. A window is a range of counts on which the same plans work. Pick a count to see its route.",
    ),
    form(
      "settings",
      load,
      settings.style(),
      settings.rounds(),
      settings.speed(),
      settings.scale("widen", ["safe", "cues", "none"]),
    ),
    region.element,
  ];
}
