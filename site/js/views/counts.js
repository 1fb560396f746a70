// All 256 menu counts, ranked.

import { apiUrl, ask } from "../api.js";
import { announce, html } from "../dom.js";
import { RUN, linkTo } from "../links.js";
import { download, linkButton } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { heading } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { isMiddle } from "../windows.js";
import { counted, stageName } from "../words.js";
import { countList, progress } from "./count-list.js";
import { countMap } from "./count-map.js";
import { countPanel } from "./count-panel.js";

/** @import { Link } from "../links.js" */
/** @import { Ranked } from "../replies.js" */

/**
 * @typedef {object} Ranking
 * @property {Ranked[]} routes Best first.
 * @property {Ranked[]} middles One count from the middle of each window, best first.
 * @property {"shifts" | "frames"} objective
 * @property {(route: Ranked) => string} sheetOf The link to a route's sheet.
 */

/** @type {[string, string][]} */
const WINDOWS = [1, 2, 3, 4, 6, 8].map((least) => [
  `${least}`,
  least > 1 ? `${least} or more` : "Any",
]);

/** @param {Link} link @param {Ranked[]} routes */
function allBlocked(link, routes) {
  const furthest = routes[0].blocked_at;
  const steered = linkTo("counts", { ...link.pick(...RUN), objective: "frames", steer: "hurry" });
  return html(
    "div",
    { class: "notice" },
    html(
      "p",
      {},
      `Every count is blocked; the furthest get to ${furthest && stageName(furthest)}.`,
    ),
    link.get("steer") !== "hurry" && linkButton("Steer past dead boards", steered),
  );
}

/** @param {Link} link @param {AbortSignal} signal */
async function results(link, signal) {
  const query = link.pick(...RUN, "min_window");
  const { routes } = await ask("routes", query, signal);
  // Of the blocked counts, the one that gets furthest is the most use. The rest keep their order.
  routes.sort((a, b) => progress(b) - progress(a));
  const complete = routes.filter((route) => !route.blocked_at).length;
  announce(`${counted(routes.length, "count")}, ${complete} with a complete route`);
  if (routes.length === 0) return html("p", { class: "notice" }, "No count has so wide a window.");

  /** @type {Ranking} */
  const ranking = {
    routes,
    middles: routes.filter(isMiddle),
    objective: link.get("objective").toLowerCase() === "frames" ? "frames" : "shifts",
    sheetOf: ({ menu_count }) => linkTo("route", { menu_count, ...link.pick(...RUN) }),
  };
  const panel = countPanel(ranking);
  const csv = download("CSV", apiUrl("routes", { ...query, format: "csv" }), "counts.csv");
  return [
    complete === 0 && allBlocked(link, routes),
    html("div", { class: "split" }, countMap(ranking, panel.preview), panel.element),
    countList(ranking, link, csv),
  ];
}

/** @param {Link} link */
export function countsView(link) {
  const region = new Region(link.signal);
  const load = () => region.load((signal) => results(link, signal));
  const settings = new Settings(link, load);
  load();
  return [
    heading(
      "When do I press Start?",
      "The frames that you spend in the setup menu, mod 256, decide every board of the run. Pick a count for its route.",
    ),
    form(
      "settings",
      load,
      settings.rounds(),
      settings.speed(),
      settings.choice("Window", "min_window", WINDOWS),
      settings.goal({ steering: true }),
    ),
    region.element,
  ];
}
