// An attempt's status: in words, beside the best plan's figures, and the incoming lines.

import { actionsOf } from "../advice.js";
import { shiftOf, sizeOf } from "../board/notation.js";
import { html } from "../dom.js";
import { badge, badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { actions, cardHead, note, sideBySide } from "../parts/layout.js";
import { RESCUE, verdictInWords } from "../parts/verdict.js";
import { NONE, counted, number, stageName, time } from "../words.js";
import { faultOf, sortShifts } from "./faults.js";
import { routeOnLink, sameBoard } from "./practice.js";

/** @import { Axis, Incoming, Live, Outcome, Place, Solution } from "../replies.js" */
/** @import { Practice } from "./practice.js" */

/** @type {Axis[]} */
const AXES = ["row", "column"];

/** @param {Outcome} mine @param {Practice} practice */
export function headline(mine, { best, leg }) {
  if (mine.outcome === "game_over") return "Game over.";
  if (mine.outcome === "unfinished") {
    if (mine.dead) return "Dead board: no shifts can clear what is left.";
    return mine.shifts === 0 ? "Your move." : `${counted(mine.shifts, "shift")} so far.`;
  }
  if (best.plan === null || (leg && !leg.stage.verdict)) return "Cleared!";
  const over = mine[best.objective] - best[best.objective];
  const gap = counted(Math.abs(over), best.objective.slice(0, -1));
  if (over === 0) return `Cleared, in as few ${best.objective} as the best plan!`;
  return over > 0 ? `Cleared, ${gap} behind the best.` : `Cleared, ${gap} ahead of our plan!`;
}

/**
 * Describes what an incoming line did, and its effect.
 * @param {Outcome} mine @param {Practice} practice @param {Incoming} happened @param {number} index
 */
function eventNews({ steps, board }, { leg }, { axis, event, frame }, index) {
  if (event === "game_over") {
    const { width, height } = sizeOf(board);
    const size = axis === "row" ? `${height} tall` : `${width} wide`;
    return `A new ${axis} came when the board was already ${size}.`;
  }
  const shifts = steps.filter((step) => step.frame <= frame && shiftOf(step.action)).length;
  const when = shifts > 0 ? `At shift ${shifts}` : "Before your first shift";
  if (event === "landed") return `${when}, a new ${axis} landed on the board.`;
  const { cues, plan } = leg?.stage ?? {};
  const isMeant = cues ? index < cues.length : /[BW]/.test(plan ?? "");
  return `${when}, a new ${axis} appeared${isMeant ? "" : ", which may change the boards to come"}.`;
}

/** @param {Outcome} mine A cleared stage. @param {Practice} practice @param {Place | null} missed */
function nextInWords(mine, { leg }, missed) {
  if (!mine.next)
    return "stage" in mine.start
      ? `That was ${stageName(mine.start)}: you have finished the game!`
      : "";
  const { plan, cues } = leg?.stage ?? {};
  const fault =
    leg &&
    plan &&
    cues &&
    faultOf(leg.stage, sortShifts(plan.split(" "), mine).played, mine.incoming ?? []);
  if (!missed) {
    if (!leg) return "";
    return fault && fault.leavesPlan
      ? `${fault.words}, but the next board is the route's.`
      : "The next board is the route's.";
  }
  const cause = fault
    ? fault.words
    : cues || mine.beats_batch
      ? "Your play differed"
      : "A new line appeared";
  if (stageName(missed) !== stageName(mine.next))
    return `${cause}. The next board is the route's, but ${stageName(missed)} will probably not be.`;
  return `${cause}, so the next deal is not ${leg ? "the route's" : "the one after the best plan"}.`;
}

/** What to do about a board that no shifts clear. @param {Outcome} mine */
export function rescueInWords({ live }) {
  if (!live) return RESCUE;
  const full = AXES.filter((axis) => !live.lines[axis].has_room);
  if (full.length === 0) return "Wait or hold B for new cookies, as in the game, or undo.";
  return `The board is full, and a new ${full.join(" or ")} ends the game. Clear a line at once, or undo.`;
}

/**
 * What the player should know besides the headline.
 * @param {Outcome} mine @param {Practice} practice @param {Outcome | null} told The outcome last reported.
 * @param {Place | null} missed The first stage that will not be as expected.
 */
export function news(mine, practice, told, missed) {
  const events = (mine.incoming ?? []).map((event, index) =>
    eventNews(mine, practice, event, index),
  );
  const fresh = events.slice(told?.incoming?.length ?? 0);
  if (mine.outcome === "cleared")
    return [...fresh, nextInWords(mine, practice, missed)].join(" ").trim();
  const isStuck = mine.dead && mine.outcome === "unfinished";
  return [
    ...new Set(fresh.length > 0 ? fresh : events.slice(-1)),
    ...(isStuck ? [rescueInWords(mine)] : []),
  ].join(" ");
}

/**
 * A list item for each incoming line, saying how near it is.
 * @param {Pick<Live, "lines"> & Partial<Live>} live
 */
export function approach({ timers, lines }) {
  return AXES.map((axis) => {
    const { position, lands_at, has_room } = lines[axis];
    const moves = counted(Math.max(lands_at - position, 1), "step");
    const hidden = timers ? `appears in ${time(timers[axis])}` : "is out of sight";
    const words =
      position === 0 ? hidden : has_room ? `${moves} from landing` : "is about to end the game";
    const meter = html("progress", { max: lands_at, value: position, "aria-hidden": "true" });
    return html("li", {}, html("span", {}, html("b", {}, `New ${axis}`), ` ${words}`), meter);
  });
}

/** @param {Outcome} mine @param {Solution} best */
function scoreTable(mine, best) {
  /** @param {string} label @param {"shifts" | "frames" | "max_pace"} name @param {typeof time} write */
  const row = (label, name, write) => [
    label,
    write(mine[name]),
    best.plan === null ? NONE : write(best[name]),
  ];
  const rows = [
    row("Shifts", "shifts", number),
    row("Frames", "frames", number),
    row("Time", "frames", time),
  ];
  if ("state" in best.start) rows.push(row("To think", "max_pace", time));
  return sideBySide(["You", "Best"], rows);
}

/** @param {Outcome} mine @param {Practice} practice */
export function score(mine, { link, best, leg }) {
  const plan = actionsOf(mine).join(" ");
  const isSteered = leg?.stage.plan && !leg.stage.verdict;
  return [
    cardHead("You and the best", badges(badge(best.verdict), best.start)),
    scoreTable(mine, best),
    note(verdictInWords(best), " Your frames are those of your shifts played with perfect input."),
    isSteered && note("The best is for this board alone. Hints follow your route, which differs."),
    plan && html("p", { class: "notation my-plan" }, plan),
    actions(
      routeOnLink(link, mine),
      plan && linkButton("Step through yours", sameBoard("watch", link, plan)),
    ),
  ];
}
