// The Aim view: a timer for the press of Start, corrected by the first board of each try.

import { ask } from "../../api.js";
import { tile } from "../../board/picture.js";
import { viewLink } from "../../choices.js";
import { announce, fill, html } from "../../dom.js";
import { keepAwake } from "../../parts/awake.js";
import { blockage } from "../../parts/blockage.js";
import { button, linkButton } from "../../parts/buttons.js";
import { consoleSteps } from "../../parts/console.js";
import { form } from "../../parts/fields.js";
import { actions, card, cardHead, folded, heading, note, notice } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { aimInWords, countsIn, marginsOf } from "../../ranking.js";
import { record, records } from "../../records.js";
import { counted, percent, spansOf, time } from "../../words.js";
import { routeOf } from "../run.js";
import { bestWait, chanceOf, landing, offsetsAfter } from "./offset.js";
import { timer } from "./timer.js";

/** @import { Link } from "../../links.js" */
/** @import { Try } from "../../records.js" */
/** @import { CountWindow } from "../../replies.js" */

/** @typedef {{count: number, window: CountWindow, countsByBoard: Map<string, number[]>}} Target */

/**
 * The fewest frames in the menu, by a link's `lead`. Each has room for the count-in.
 * @type {Record<string, number>}
 */
const LEADS = { "": 300, long: 556, longest: 812 };
const TRIES_KEPT = 30;
const BOARDS_SHOWN = 20;

/** @param {Target} target @param {Try[]} tries @param {Link} link */
const waitAfter = ({ window }, tries, link) =>
  bestWait(offsetsAfter(tries), window, LEADS[link.get("lead")] ?? LEADS[""]);

/** @param {Target} target @param {string} board @param {number[]} chances By count. @param {number} moved The timer's correction. */
function verdict({ count, window, countsByBoard }, board, chances, moved) {
  const counts = countsByBoard.get(board) ?? [];
  const inside = counts.filter((it) => countsIn(window).includes(it));
  const chance = chanceOf(chances, inside) / chanceOf(chances, counts);
  const [isSure, isIn] = [[0, counts.length].includes(inside.length), chance >= 0.5];
  const words = isSure
    ? isIn
      ? "In the window. Play on!"
      : "Missed. Press Reset, and try again."
    : `${isIn ? "Probably in the window, so play on" : "Probably missed, so press Reset"}. The chance of a hit is ${percent(chance)}.`;
  const correction =
    moved !== 0 &&
    ` The last beep now comes ${counted(Math.abs(moved), "frame")} ${moved > 0 ? "later" : "sooner"}.`;
  const spread = isIn ? Math.min(Math.max(...marginsOf(count, window)), 128) : 128;
  const run = viewLink("follow", { menu_count: count, spread, board });
  announce(words);
  return [
    html("p", { class: isIn ? "verdict hit" : "verdict miss" }, words),
    note(
      `This board comes on ${counts.length > 1 ? "counts" : "count"} ${spansOf(counts)}.`,
      correction,
    ),
    actions(
      linkButton(isIn ? "Follow this run" : "Play it anyway", run, { primary: isIn }),
      !isIn && button("Back to the timer", () => scrollTo(0, 0)),
    ),
  ];
}

/**
 * Asks which first board came. A second tap replaces the first answer.
 * @param {Target} target @param {number} wait @param {Link} link @param {() => void} learnt
 */
function boardsCard(target, wait, link, learnt) {
  const before = records().tries;
  const chances = landing(offsetsAfter(before), wait);
  const told = html("div", { class: "stack" });
  const tiles = [...target.countsByBoard]
    .map(([board, counts]) => ({ board, counts, chance: chanceOf(chances, counts) }))
    .sort((a, b) => b.chance - a.chance)
    .map(({ board, counts, chance }) =>
      tile(board, percent(chance), () => {
        const tries = [...before, { wait, counts }].slice(-TRIES_KEPT);
        record({ tries });
        fill(told, verdict(target, board, chances, waitAfter(target, tries, link) - wait));
        told.scrollIntoView({ block: "nearest" });
        learnt();
      }),
    );
  const gallery = (/** @type {HTMLElement[]} */ some) => html("div", { class: "gallery" }, some);
  const rest = tiles.slice(BOARDS_SHOWN);
  return card(
    "came",
    cardHead("Which board came?"),
    told,
    gallery(tiles.slice(0, BOARDS_SHOWN)),
    rest.length > 0 && folded(`${rest.length} less likely boards`, false, gallery(rest)),
  );
}

/** @param {Link} link @param {AbortSignal} signal */
async function page(link, signal) {
  const [{ route, query }, { boards }] = await Promise.all([
    routeOf(link, signal),
    ask("boards", link.pick("round", "speed"), signal),
  ]);
  const [window, count] = [route.plan_window, Number(route.stages[0].menu_count)];
  if (!window) return notice("Only a run from the menu has a count to hit.");
  link.update({ menu_count: query.menu_count });
  const groups = [...Map.groupBy(boards, ({ board }) => board)];
  const countsByBoard = new Map(
    groups.map(([board, all]) => [board, all.map((it) => Number(it.menu_count))]),
  );
  const target = { count, window, countsByBoard };
  const wait = () => waitAfter(target, records().tries, link);

  const [side, summary] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const showSteps = () =>
    fill(side, card("console", cardHead("At the console"), consoleSteps(link)));
  const forget = button(
    "Forget my tries",
    () => (record({ tries: [] }), showSteps(), showSummary()),
  );
  function showSummary() {
    const { tries } = records();
    const chance = chanceOf(landing(offsetsAfter(tries), wait()), countsIn(target.window));
    const outlook =
      tries.length === 0
        ? "The timer does not know your console's delay yet. Tell it which board came, and it finds out in a few tries."
        : `After ${tries.length === 1 ? "one try" : `${tries.length} tries`}, the next should land in the window ${percent(chance)} of the time, if your presses scatter by about 4 frames.`;
    fill(
      summary,
      note(`The last beep comes ${time(wait())} after the start. ${outlook}`),
      actions(tries.length > 0 && forget),
    );
  }
  // Focuses the timer, so that Space starts the next try and does not tap the board again.
  const learnt = () => (
    showSummary(),
    clock.querySelector("button")?.focus({ preventScroll: true })
  );
  /** @param {number} waited */
  const ended = (waited) => {
    fill(side, boardsCard(target, waited, link, learnt));
    side.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  };
  const clock = timer({ wait, started: showSteps, ended }, signal);
  clock.append(html("p", { class: "press" }, aimInWords(count, window)), summary);
  showSteps();
  showSummary();
  return [
    route.blocked_at && blockage(route, link),
    html("div", { class: "split editor-first" }, clock, side),
  ];
}

/** @param {Link} link */
export function aimView(link) {
  const region = new Region(link.signal, { link });
  const load = () => region.load((signal) => page(link, signal));
  const settings = new Settings(link, (changes) => {
    link.update(changes);
    load();
  });
  const lead = settings.choice("Time in the menu", "lead", [
    ["", "5 to 9 s"],
    ["long", "9 to 14 s"],
    ["longest", "14 to 18 s"],
  ]);
  load();
  return [
    heading(
      "Hit the count",
      "The count is how many frames, of 1/60 s each, you spend in the setup menu. Start the timer as you press Start on the title, and press Start again on the last of five beeps.",
    ),
    region.element,
    form("settings", load, settings.menuCount(), settings.rounds(), settings.speed(), lead),
    keepAwake(link.signal),
  ];
}
