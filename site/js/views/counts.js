// All 256 menu counts, ranked.

import { ask } from "../api.js";
import { announce, html } from "../dom.js";
import { BY_HAND, FOR_A_TAS, RUN, linkTo } from "../links.js";
import { linkButton } from "../parts/buttons.js";
import { form, plainChoices } from "../parts/fields.js";
import { heading, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { middlesOf } from "../ranking.js";
import { counted, stageName } from "../words.js";
import { countList } from "./count-list.js";
import { countMap } from "./count-map.js";
import { countPanel } from "./count-panel.js";

/** @import { Choice } from "../parts/fields.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Ranked } from "../replies.js" */

/**
 * @typedef {object} Ranking
 * @property {Query} query What the API was asked.
 * @property {Ranked[]} routes Best first.
 * @property {Ranked[]} middles One count from the middle of each window, best first.
 * @property {"shifts" | "frames"} objective
 * @property {(route: Ranked) => string} sheetOf The link to a route's sheet.
 */

const ANY_WINDOW = { min_window: null, min_plan_window: null };
/** @type {Choice[]} */
const WINDOWS = plainChoices([1, 2, 3, 4, 6, 8]).map(([least]) => [
  least,
  least === "1" ? "Any" : `${least} or more`,
]);

/** @param {Ranked[]} routes */
const completeIn = (routes) => routes.filter((route) => !route.blocked_at).length;

/** The way on when none of `routes` is complete. @param {Link} link @param {Ranked[]} routes @param {AbortSignal} signal */
async function noneComplete(link, routes, signal) {
  const all =
    routes.length < 256 ? (await ask("routes", link.pick(...RUN), signal)).routes : routes;
  const anyWindow = linkButton("Show any window", link.with(ANY_WINDOW));
  if (routes.length === 0) return notice("No count has so wide a window.", anyWindow);
  if (completeIn(all) > 0) {
    const narrower = `${counted(completeIn(all), "count")} with a narrower one can finish.`;
    return notice(`Every count with so wide a window is blocked, but ${narrower}`, anyWindow);
  }
  const [{ blocked_at, pace }] = all;
  const steer = link.get("steer");
  const quicker = pace === null ? "" : " A quicker pace may get through.";
  return notice(
    `Every count is blocked; the furthest get to ${blocked_at && stageName(blocked_at)}.${quicker}`,
    steer === "none" && linkButton("Get through by hand", link.with({ ...ANY_WINDOW, ...BY_HAND })),
    steer !== "hurry" && linkButton("Steer as a TAS", link.with({ ...ANY_WINDOW, ...FOR_A_TAS })),
  );
}

/** @param {Link} link @param {AbortSignal} signal */
async function results(link, signal) {
  const query = link.pick(...RUN, "min_window", "min_plan_window");
  const { routes } = await ask("routes", query, signal);
  announce(`${counted(routes.length, "count")}, ${completeIn(routes)} with a complete route`);
  const warning = completeIn(routes) === 0 && (await noneComplete(link, routes, signal));
  if (routes.length === 0) return warning;

  /** @type {Ranking} */
  const ranking = {
    query,
    routes,
    middles: middlesOf(routes),
    objective: link.get("objective").toLowerCase() === "frames" ? "frames" : "shifts",
    sheetOf: ({ menu_count }) => linkTo("route", { menu_count, ...link.pick(...RUN) }),
  };
  const panel = countPanel(ranking);
  const picked = routes.find(({ menu_count }) => `${menu_count}` === link.get("menu_count"));
  const first = picked ?? ranking.middles[0];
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

/** The least window, which by hand is that of the plans. @param {Link} link @param {Settings} settings */
function windowField(link, settings) {
  const slot = html("div", { class: "slot" });
  let shown = "";
  settings.follow(() => {
    const name = link.get("steer") === "cues" ? "min_plan_window" : "min_window";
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
    const name = changes.steer === "cues" ? "min_plan_window" : "min_window";
    const window = "steer" in changes && { ...ANY_WINDOW, [name]: least };
    link.update({ ...changes, ...window, menu_count: null });
    load();
  });
  load();
  return [
    heading(
      "When do I press Start?",
      "From power-on, the frames that you spend in the setup menu, mod 256, decide every board of the run. Pick a count for its route.",
    ),
    form(
      "settings",
      load,
      settings.style(),
      settings.rounds(),
      settings.speed(),
      windowField(link, settings),
    ),
    region.element,
  ];
}
