// The 256 counts as a map: shaded by length, hatched if blocked, joined within a window.

import { html, range } from "../dom.js";
import { rovingTabindex } from "../parts/keys.js";
import { card, cardHead } from "../parts/layout.js";
import { countsIn } from "../ranking.js";
import { counted, number, stageName } from "../words.js";

/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

const SHADES = 6;
/** From this length on, a window is outlined. */
const WIDE = 6;
/** Whether the count's card is beside the map. */
const sideBySide = matchMedia("(width >= 56rem)");

/** @param {number[]} costs Lowest first. @param {string} unit */
function legend(costs, unit) {
  /** @param {string} kind */
  const swatch = (kind) => html("i", { class: `count ${kind}` });
  const shades = range(0, SHADES - 1).map((shade) => swatch(`shade-${shade}`));
  const scale = [number(costs[0] ?? null), html("span", { class: "scale" }, shades)];
  const complete = costs.length > 0 && [
    html("li", {}, scale, `${number(costs[costs.length - 1])} ${unit}`),
    html("li", {}, swatch("shade-0 best"), "recommended"),
    html("li", {}, swatch("shade-5 wide long"), `window of ${WIDE} or more`),
  ];
  return html(
    "ul",
    { class: "legend" },
    complete,
    html("li", {}, swatch("blocked"), "blocked"),
    html("li", {}, html("span", { class: "in-window" }, "picked window")),
  );
}

/**
 * Chooses the windows to outline. Windows of plans overlap, so the widest come first.
 * @param {Ranked[]} routes
 */
function outlinesOf(routes) {
  /** @type {Map<number, Ranked["plan_window"]>} */
  const outlines = new Map();
  const width = (/** @type {Ranked} */ { plan_window: span, blocked_at }) =>
    span.length + (blocked_at ? 0 : 256);
  for (const { plan_window: span } of routes.toSorted((a, b) => width(b) - width(a))) {
    const counts = countsIn(span);
    if (!counts.some((count) => outlines.has(count)))
      counts.forEach((count) => outlines.set(count, span));
  }
  return outlines;
}

/**
 * A click selects a count for the card, and a second click opens it. Hovering changes nothing.
 * @param {Ranking} ranking @param {Ranked} first @param {(route: Ranked) => void} pick
 */
export function countMap({ routes, best, objective, sheetOf }, first, pick) {
  const byCount = new Map(routes.map((route) => [route.menu_count, route]));
  const unit = objective === "last_press" ? "frames to the last press" : objective;
  let picked = first;
  let wasPicked = true;
  const costs = routes.flatMap((route) => route[objective] ?? []).sort((a, b) => a - b);
  const outlines = outlinesOf(routes);
  const [least, most] = [costs[0], costs[costs.length - 1]];
  /** Only the best cost gets shade 0. @param {number} cost */
  const shade = (cost) => Math.ceil(((cost - least) / (most - least || 1)) * (SHADES - 1));

  /** @param {Ranked} route */
  const cell = (route) => {
    const { menu_count, blocked_at, [objective]: cost } = route;
    const [{ length }, outline] = [route.plan_window, outlines.get(menu_count)];
    /** @param {number} step */
    const joins = (step) => {
      const neighbour = (menu_count + step + 256) % 256;
      return byCount.has(neighbour) && outline && outlines.get(neighbour) === outline;
    };
    const kinds = [
      cost === null ? "blocked" : `shade-${shade(cost)}`,
      route === best && "best",
      cost !== null && Number(outline?.length) >= WIDE && "wide",
      joins(-1) && "joins-left",
      joins(1) && "joins-right",
    ];
    const result = blocked_at ? `blocked at ${stageName(blocked_at)}` : `${number(cost)} ${unit}`;
    const label = `Count ${menu_count}: ${result}, window of ${counted(length, "frame")}`;
    const choose = () => {
      picked = route;
      markPicked();
      pick(route);
    };
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const isPlain = event.detail > 0 && !(event.ctrlKey || event.metaKey || event.shiftKey);
      if (isPlain && !wasPicked && sideBySide.matches) event.preventDefault();
      choose();
    };
    const attributes = {
      class: ["count", ...kinds.filter(Boolean)].join(" "),
      href: sheetOf(route),
      "aria-label": label,
      title: label,
      onpointerdown: () => (wasPicked = route === picked),
      onfocus: choose,
      onclick,
    };
    return html("a", attributes, menu_count);
  };

  /** @type {HTMLElement[]} */
  const cells = range(0, 255).map((count) => {
    const route = byCount.get(count);
    return route ? cell(route) : html("span", { class: "count left-out" }, count);
  });
  const markPicked = () => {
    const window = picked.plan_window;
    cells.forEach((element, count) => {
      element.ariaCurrent = count === picked.menu_count ? "true" : null;
      element.classList.toggle("in-window", (count - window.first + 256) % 256 < window.length);
    });
  };
  markPicked();
  rovingTabindex(cells, first.menu_count);
  const map = html(
    "div",
    { class: "map", role: "group", "aria-label": "Map of menu counts" },
    cells,
  );
  return card("map-card", cardHead("Menu counts", legend(costs, unit)), map);
}
