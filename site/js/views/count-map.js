// The 256 counts as a 16 by 16 map: shaded by length, hatched if blocked, joined within a window.

import { html, range } from "../dom.js";
import { rove } from "../parts/keys.js";
import { card, cardHead } from "../parts/layout.js";
import { counted, number, stageName } from "../words.js";

/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

const SIDE = 16;
const SHADES = 6;
/** From this length on, a window is outlined. */
const WIDE = 6;

/** @param {number[]} costs Lowest first. @param {string} unit */
function legend(costs, unit) {
  /** @param {string} kind */
  const swatch = (kind) => html("i", { class: `count ${kind}` });
  const shades = range(0, SHADES - 1).map((shade) => swatch(`shade-${shade}`));
  const scale = [number(costs[0] ?? null), html("span", { class: "scale" }, shades)];
  const complete = costs.length > 0 && [
    html("li", {}, scale, `${number(costs[costs.length - 1])} ${unit}`),
    html("li", {}, swatch("shade-0 best"), "best"),
    html("li", {}, swatch("shade-5 wide long"), `window of ${WIDE} or more`),
  ];
  return html("ul", { class: "legend" }, complete, html("li", {}, swatch("blocked"), "blocked"));
}

/** @param {Ranking} ranking @param {(route: Ranked) => void} preview */
export function countMap({ routes, middles, objective, sheetOf }, preview) {
  const costs = routes.flatMap((route) => route[objective] ?? []);
  const [least, most] = [costs[0], costs[costs.length - 1]];
  /** The best shade is kept for the best cost. @param {number} cost */
  const shade = (cost) => Math.ceil(((cost - least) / (most - least || 1)) * (SHADES - 1));

  /** @param {Ranked} route */
  const cell = (route) => {
    const { menu_count, blocked_at, window, [objective]: cost } = route;
    const kinds = [
      cost === null ? "blocked" : `shade-${shade(cost)}`,
      cost !== null && window.first === routes[0].window.first && "best",
      cost !== null && window.length >= WIDE && "wide",
      menu_count !== window.first && "joins-left",
      menu_count !== window.last && "joins-right",
    ];
    const result = blocked_at
      ? `blocked at ${stageName(blocked_at)}`
      : `${number(cost)} ${objective}`;
    const show = () => preview(route);
    const attributes = {
      class: ["count", ...kinds.filter(Boolean)].join(" "),
      href: sheetOf(route),
      "aria-label": `Count ${menu_count}: ${result}, window of ${counted(window.length, "frame")}`,
      onpointerenter: show,
      onfocus: show,
    };
    return html("a", attributes, menu_count);
  };

  const byCount = new Map(routes.map((route) => [route.menu_count, route]));
  const cells = range(0, SIDE * SIDE - 1).map((count) => {
    const route = byCount.get(count);
    return route ? cell(route) : html("span", { class: "count left-out" }, count);
  });
  rove(cells, SIDE, middles[0].menu_count);
  const map = html(
    "div",
    { class: "map", role: "group", "aria-label": "Map of menu counts" },
    cells,
  );
  return card("map-card", cardHead("Menu counts", legend(costs, objective)), map);
}
