// The counts as a table that sorts by any column.

import { askText } from "../api.js";
import { fill, html } from "../dom.js";
import { button } from "../parts/buttons.js";
import { card, cardHead } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { downloadButton, fileStem } from "../parts/saving.js";
import { windowKey } from "../ranking.js";
import {
  NONE,
  countSpan,
  counted,
  number,
  percent,
  stageName,
  stageOrder,
  time,
} from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Link } from "../links.js" */
/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {(route: Ranked) => number | null} key Null sorts last, either way.
 * @property {(route: Ranked) => Content} cell
 * @property {boolean} [moreIsBetter]
 */

const FIRST_ROWS = 12;
const PAST_EVERY_STAGE = 10_000;

/** Grows with how far a route gets. @param {Ranked} route */
function progress({ blocked_at }) {
  return blocked_at ? stageOrder(blocked_at) : PAST_EVERY_STAGE;
}

/**
 * The columns, by their names in a link's `sort`.
 * @param {Ranking} ranking @returns {Map<string, Column>}
 */
function columnsOf({ middles, hasCues, objective, sheetOf }) {
  const ranks = new Map(middles.map((route, index) => [windowKey(route), index + 1]));
  const rank = (/** @type {Ranked} */ route) => ranks.get(windowKey(route)) ?? null;
  /** @param {string} label @param {"shifts" | "frames" | "last_press" | "max_pace" | "cue_count" | "chance"} name @param {typeof time} write */
  const figure = (label, name, write) => ({
    label,
    key: (/** @type {Ranked} */ route) => route[name],
    cell: (/** @type {Ranked} */ route) => write(route[name]),
  });
  /** @type {Record<string, Column>} */
  const columns = {
    rank: { label: "Rank", key: rank, cell: rank },
    menu_count: {
      label: "Count",
      key: (route) => route.menu_count,
      cell: (route) => html("a", { href: sheetOf(route) }, route.menu_count),
    },
    shifts: figure("Shifts", "shifts", number),
    frames: figure("Frames", "frames", number),
    time: figure("Time", "frames", time),
    ...(objective === "last_press" && { last_press: figure("Last press", "last_press", number) }),
    ...(!hasCues
      ? { max_pace: { ...figure("To think", "max_pace", time), moreIsBetter: true } }
      : { cue_count: figure("Cues", "cue_count", number) }),
    ...(middles[0].chance !== null && {
      chance: {
        ...figure("Chance", "chance", (it) => (it === null ? NONE : percent(it))),
        moreIsBetter: true,
      },
    }),
    window: {
      label: "Window",
      key: (route) => route.plan_window.length,
      cell: (route) => [
        html("small", {}, countSpan(route.plan_window)),
        html("span", {}, `${route.plan_window.length} wide`),
      ],
      moreIsBetter: true,
    },
    blocked_at: {
      label: "Result",
      key: progress,
      cell: ({ blocked_at }) =>
        blocked_at
          ? html("span", { class: "blockage" }, html("i", {}, "blocked at "), stageName(blocked_at))
          : html("span", { class: "complete" }, html("i", {}, "complete")),
      moreIsBetter: true,
    },
  };
  return new Map(Object.entries(columns));
}

/** @param {Ranked[]} routes @param {Column["key"]} key @param {boolean} isDown */
function sorted(routes, key, isDown) {
  const known = routes.filter((route) => key(route) !== null);
  known.sort((a, b) => (Number(key(a)) - Number(key(b))) * (isDown ? -1 : 1));
  return [...known, ...routes.filter((route) => key(route) === null)];
}

/**
 * The API's table of every count, in the order of `routes`.
 * @param {Ranking} ranking @param {Ranked[]} routes @param {AbortSignal} signal
 */
async function csvOf({ query }, routes, signal) {
  const table = await askText("routes", { ...query, format: "csv" }, signal);
  const [head, ...rows] = table.split(/(?<=\n)/);
  const byCount = new Map(rows.map((row) => [parseInt(row), row]));
  const choices = Object.values(query).flat().map(String);
  const text = [head, ...routes.map(({ menu_count }) => byCount.get(menu_count))].join("");
  return { name: `${fileStem("counts", ...choices)}.csv`, text };
}

/** @param {Ranking} ranking @param {Link} link @param {AbortSignal} visit */
export function countList(ranking, link, visit) {
  const saving = new Region(visit, { aside: true });
  let inOrder = ranking.routes;
  const csv = downloadButton("CSV", saving, (signal) => csvOf(ranking, inOrder, signal));
  const columns = columnsOf(ranking);
  const [head, body] = [html("div"), html("tbody")];
  const more = button("", () => {
    link.update({ rows: link.get("rows") === "all" ? null : "all" });
    draw();
  });
  const headers = [...columns].map(([name, column]) => {
    const sort = () => {
      const isDown = link.get("sort") === name ? link.get("order") !== "down" : column.moreIsBetter;
      link.update({ sort: name, order: isDown ? "down" : "up" });
      draw();
    };
    const label = button(column.label, sort, { class: "sorter" });
    return { name, column, element: html("th", { scope: "col", class: name }, label) };
  });

  function draw() {
    const chosen = headers.find(({ name }) => name === link.get("sort")) ?? headers[0];
    const [isDown, isWhole] = [link.get("order") === "down", link.get("rows") === "all"];
    for (const { element } of headers) element.ariaSort = null;
    chosen.element.ariaSort = isDown ? "descending" : "ascending";
    /** @param {Ranked} route */
    const row = (route) =>
      html(
        "tr",
        {},
        headers.map(({ name, column }) => html("td", { class: name }, column.cell(route))),
      );
    inOrder = sorted(ranking.routes, chosen.column.key, isDown);
    const routes = inOrder.filter((route) => isWhole || ranking.middles.includes(route));
    const shown = routes.slice(0, isWhole ? undefined : FIRST_ROWS);
    fill(body, shown.map(row));
    more.textContent = isWhole
      ? "Show one count a window"
      : `Show all ${ranking.routes.length} counts`;
    const some = `${shown.length} of ${counted(routes.length, "window")}`;
    fill(head, cardHead(isWhole ? "Every count" : some, csv));
  }

  draw();
  const labels = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headers.map(({ element }) => element),
    ),
  );
  const table = html("table", { "aria-label": "Menu counts" }, labels, body);
  return card("list", head, saving.element, html("div", { class: "scroller" }, table), more);
}
