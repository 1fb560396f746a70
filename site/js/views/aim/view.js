// The Aim view: a timer for the press of Start, corrected by the first board of each try.

import { ask } from "../../api.js";
import { gallery, tile } from "../../board/picture.js";
import { fill, html } from "../../dom.js";
import { gamepadButton } from "../../gamepad/setup.js";
import { keepAwake } from "../../parts/awake.js";
import { blockage } from "../../parts/blockage.js";
import { button } from "../../parts/buttons.js";
import { consoleSteps } from "../../parts/console.js";
import { form } from "../../parts/fields.js";
import { actions, card, cardHead, folded, heading, note, notice } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { isUnlikely, slowAdvice } from "../../parts/slow-advice.js";
import { aimInWords, countsIn } from "../../ranking.js";
import { record, records } from "../../records/store.js";
import { counted, percent, time } from "../../words.js";
import { otherSheetNotice } from "../own-sheet/ownership.js";
import { routeOf } from "../run.js";
import { bestWait, chanceOf, landing, offsetsAfter } from "./offset.js";
import { timer } from "./timer.js";
import { verdict } from "./verdict.js";

/** @import { Link } from "../../links.js" */
/** @import { Try } from "../../records/format.js" */
/** @import { Deal } from "../../replies.js" */
/** @import { Evidence, Target } from "./verdict.js" */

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

/**
 * Asks which board came, and judges the try. Each answer replaces the try's earlier ones.
 * @param {Target} target @param {Deal[]} deals The first deal of each count. @param {number} wait @param {Link} link
 * @param {{learnt: () => void, close: () => void}} listener @param {AbortSignal} visit
 */
function tryCard(target, deals, wait, link, { learnt, close }, visit) {
  const [before, region, head] = [records().tries, new Region(visit), html("div")];
  const chances = landing(offsetsAfter(before), wait);
  const element = card("came", head, region.element);
  const back = button("Back to the timer", close);

  /** @param {Evidence} evidence */
  async function see(evidence) {
    const counts = evidence.candidates.map(({ count }) => count);
    const tries = [...before, { wait, counts }].slice(-TRIES_KEPT);
    record({ tries });
    const moved = waitAfter(target, tries, link) - wait;
    const correction =
      moved !== 0 &&
      note(
        `The last beep now comes ${counted(Math.abs(moved), "frame")} ${moved > 0 ? "later" : "sooner"}.`,
      );
    await region.load(async (signal) => {
      const told = await verdict(target, evidence, link, see, signal);
      fill(head);
      return [...told, correction, actions(back, button("I tapped the wrong board", askFirst))];
    });
    element.scrollIntoView({ block: "nearest" });
    learnt();
  }

  function askFirst() {
    const candidates = deals.map((deal) => ({ count: Number(deal.menu_count), deal }));
    const chance = (/** @type {Evidence["candidates"]} */ some) =>
      chanceOf(
        chances,
        some.map(({ count }) => count),
      );
    const tiles = [...Map.groupBy(candidates, ({ deal }) => deal.board)]
      .sort(([, a], [, b]) => chance(b) - chance(a))
      .map(([board, some]) => tile(board, "", () => see({ boards: [board], candidates: some })));
    const rest = tiles.slice(BOARDS_SHOWN);
    fill(head, cardHead("Which board came?", back));
    region.show([
      gallery(tiles.slice(0, BOARDS_SHOWN)),
      rest.length > 0 && folded(`${rest.length} less likely boards`, false, gallery(rest)),
    ]);
  }

  askFirst();
  return element;
}

/** What the tries so far say of the next. @param {Target} target @param {number} wait */
function outlook({ window }, wait) {
  const [{ tries }, inside] = [records(), countsIn(window)];
  const last = tries.at(-1);
  if (!last)
    return "The timer does not know your console's delay yet. Tell it which board came, and it finds out in a few tries.";
  const after = `After ${tries.length === 1 ? "one try" : `${tries.length} tries`}`;
  // Boards that come both inside and outside the window could confirm a wrong delay for ever.
  if (new Set(last.counts.map((it) => inside.includes(it))).size > 1)
    return `${after}, it is not settled whether the last was in the window.`;
  const chance = chanceOf(landing(offsetsAfter(tries), wait), inside);
  return `${after}, the next should land in the window ${percent(chance)} of the time, if your presses scatter by about 4 frames.`;
}

/** @param {Link} link @param {AbortSignal} signal */
async function page(link, signal) {
  const [{ route, query }, { boards }] = await Promise.all([
    routeOf(link, signal),
    ask("boards", link.pick("round", "speed"), signal),
  ]);
  const [window, count] = [route.plan_window, Number(route.stages[0].menu_count)];
  if (!window) return notice("Only a run from the menu has a count to hit.");
  const target = { count, window, route, query };
  const wait = () => waitAfter(target, records().tries, link);

  const [side, summary] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const showSteps = () =>
    fill(side, card("console", cardHead("At the console"), consoleSteps(link)));
  const forget = button(
    "Forget my tries",
    () => (record({ tries: [] }), showSteps(), showSummary()),
  );
  function showSummary() {
    fill(
      summary,
      note(`The last beep comes ${time(wait())} after the start. ${outlook(target, wait())}`),
      actions(records().tries.length > 0 && forget, gamepadButton(signal)),
    );
  }
  // Focuses the timer, so that Space starts the next try and does not tap the board again.
  const learnt = () => (
    showSummary(),
    clock.querySelector("button")?.focus({ preventScroll: true })
  );
  const close = () => (showSteps(), clock.scrollIntoView({ block: "nearest" }), learnt());
  /** @param {number} waited */
  const ended = (waited) => {
    fill(side, tryCard(target, boards, waited, link, { learnt, close }, signal));
    side.scrollIntoView({ block: "nearest" });
  };
  const clock = timer({ wait, started: showSteps, ended }, signal);
  clock.append(html("p", { class: "press" }, aimInWords(count, window)), summary);
  showSteps();
  showSummary();
  return [
    otherSheetNotice(link, { route, query }),
    html("div", { class: "split editor-first aiming" }, clock, side),
    route.blocked_at
      ? blockage(route, link)
      : !link.has("sheet") && isUnlikely(route, link) && slowAdvice(route, link),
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
