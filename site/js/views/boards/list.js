// Every board that the game can deal, filtered and sorted.

import { ask, askText } from "../../api.js";
import { picture } from "../../board/picture.js";
import { announce, fill, html, range } from "../../dom.js";
import { LAST_ROUND, linkTo } from "../../links.js";
import { button, linkButton } from "../../parts/buttons.js";
import { field, form, plainChoices, select } from "../../parts/fields.js";
import { actions, card, cardHead, heading, notice } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { downloadButton } from "../../parts/saving.js";
import { counted, number, stageName, stageOrder, time } from "../../words.js";

/** @import { Link } from "../../links.js" */
/** @import { Choice } from "../../parts/fields.js" */
/** @import { Pattern } from "../../replies.js" */

/** How many more boards are drawn at a time. */
const PAGE = 48;

/** The stages that deal a board, among those that the link asks for. @param {Pattern} board @param {Link} link */
function stagesOf({ stages }, link) {
  /** @param {string} name @param {number} value */
  const fits = (name, value) => !link.has(name) || Number(link.get(name)) === value;
  return stages.filter(({ round, stage }) => fits("round", round) && fits("stage", stage));
}

/** @param {Pattern} board */
export const sizeName = ({ width, height }) => `${width}x${height}`;

/**
 * The other filters, by their names in a link. Each gives a board's value.
 * @type {Record<string, (board: Pattern) => string>}
 */
const FILTERS = {
  size: sizeName,
  kinds: ({ kinds }) => String(kinds),
  dead: ({ dead }) => (dead ? "1" : "0"),
};

/**
 * The orders, by their names in a link's `sort`. A null key sorts last, either way.
 * @type {Map<string, [label: string, key: (board: Pattern, stages: Pattern["stages"]) => number | null]>}
 */
const ORDERS = new Map([
  ["rank", ["First stage", (_, [first]) => stageOrder(first)]],
  ["size", ["Size", ({ width, height }) => width * height]],
  ["shifts", ["Fewest shifts", (board) => board.fewest_shifts.shifts]],
  ["frames", ["Fewest frames", (board) => board.fewest_frames.frames]],
  ["deals", ["How often dealt", (_, stages) => stages.reduce((sum, it) => sum + it.deals, 0)]],
]);

/** The boards that the link asks for, in its order. @param {Pattern[]} boards @param {Link} link */
function selected(boards, link) {
  const given = Object.entries(FILTERS).filter(([name]) => link.has(name));
  const [, key] = ORDERS.get(link.get("sort")) ?? [...ORDERS.values()][0];
  const sign = link.get("order") === "down" ? -1 : 1;
  return boards
    .filter((board) => given.every(([name, of]) => of(board) === link.get(name).toLowerCase()))
    .map((board) => ({ board, stages: stagesOf(board, link) }))
    .filter(({ stages }) => stages.length > 0)
    .map((it) => ({ ...it, key: key(it.board, it.stages) }))
    .sort((a, b) =>
      a.key === null || b.key === null
        ? Number(a.key === null) - Number(b.key === null)
        : (a.key - b.key) * sign,
    );
}

/** @param {ReturnType<typeof selected>[number]} entry @param {Link} link */
function item({ board, stages }, link) {
  const { id, pattern, fewest_shifts, fewest_frames } = board;
  const others = stages.length > 1 ? ` and ${stages.length - 1} more` : "";
  const cost =
    fewest_shifts.shifts === null
      ? html("span", { class: "blockage" }, "Dead")
      : html(
          "span",
          {},
          `${counted(fewest_shifts.shifts, "shift")} · ${time(fewest_frames.frames)}`,
        );
  const href = linkTo("boards", { id, ...link.pick("round", "stage") });
  const where = html("small", {}, stageName(stages[0]), others);
  return html("li", {}, html("a", { href }, picture(pattern), cost, where));
}

/** @param {Pattern[]} boards @param {Link} link @param {() => void} changed */
function filters(boards, link, changed) {
  /** @param {string} label @param {string} name @param {Choice[]} choices @param {string} chosen */
  const choice = (label, name, choices, chosen = link.get(name)) =>
    field(
      label,
      select(choices, chosen, (value) => {
        link.update({ [name]: value || null, rows: null });
        changed();
      }),
    );
  /** @param {string} label @param {string} name @param {Choice[]} choices */
  const filter = (label, name, choices) =>
    choice(label, name, [["", "Any"], ...choices], link.all(name)[0] ?? "");
  /** @param {string} name */
  const valuesOf = (name) => plainChoices([...new Set(boards.map(FILTERS[name]))].sort());
  return form(
    "settings",
    changed,
    filter("Round", "round", plainChoices(range(1, LAST_ROUND))),
    filter("Stage", "stage", plainChoices(range(1, 10))),
    filter("Size", "size", valuesOf("size")),
    filter("Kinds", "kinds", valuesOf("kinds")),
    filter("Dead", "dead", [
      ["0", "No"],
      ["1", "Yes"],
    ]),
    choice(
      "Sort by",
      "sort",
      [...ORDERS].map(([name, [label]]) => [name, label]),
    ),
    choice("Order", "order", [
      ["up", "Lowest first"],
      ["down", "Highest first"],
    ]),
  );
}

/** @param {Pattern[]} boards @param {Link} link */
function catalogue(boards, link) {
  const [head, list] = [html("div"), html("ul", { class: "catalogue" })];
  const rows = () => Math.max(PAGE, Number(link.get("rows")) || 0);
  const more = button("Show more", () => {
    const before = rows();
    link.update({ rows: before + PAGE });
    draw();
    list.querySelectorAll("a")[before]?.focus();
  });
  function draw() {
    const found = selected(boards, link);
    const some = found.length < boards.length ? `${number(found.length)} of ` : "";
    const title = some + counted(boards.length, "board");
    const none = notice("No board fits these filters.", linkButton("Show every board", "#/boards"));
    fill(head, found.length > 0 ? cardHead(title) : none);
    fill(
      list,
      found.slice(0, rows()).map((it) => item(it, link)),
    );
    more.hidden = found.length <= rows();
    announce(title);
  }
  draw();
  return [filters(boards, link, draw), card("list", head, list, more)];
}

/** @param {Link} link */
export function boardList(link) {
  const [region, saving] = [new Region(link.signal), new Region(link.signal, { aside: true })];
  region.load(async (signal) => catalogue((await ask("patterns", {}, signal)).patterns, link));
  const csv = downloadButton("CSV of all", saving, async (signal) => ({
    name: "boards.csv",
    text: await askText("patterns", { format: "csv" }, signal),
  }));
  const lead = `Every board that rounds 1 to ${LAST_ROUND} can deal, with its fewest shifts and its best time. A board may come with other kinds of cookie in the same places.`;
  return [
    html("div", { class: "beside" }, heading("Boards", lead), actions(csv)),
    saving.element,
    region.element,
  ];
}
