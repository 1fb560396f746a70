// Play a board yourself, beside the best plan's figures.

import { ask } from "../api.js";
import { DIRECTIONS } from "../board/notation.js";
import { watchSwipes } from "../board/swipes.js";
import { announce, fill, html } from "../dom.js";
import { badge, badges } from "../parts/badges.js";
import { button, iconButton, linkButton } from "../parts/buttons.js";
import { ARROW_KEYS, isTaken, keyHelp } from "../parts/keys.js";
import { actions, card, cardHead, note } from "../parts/layout.js";
import { problemNotice } from "../parts/region.js";
import { verdictInWords } from "../parts/verdict.js";
import { NONE, counted, number, time } from "../words.js";
import { Attempt } from "./attempt.js";
import { START, onwardLinks, practiceView, sameBoard } from "./practice.js";

/** @import { Direction } from "../board/notation.js" */
/** @import { Link } from "../links.js" */
/** @import { Outcome, Solution } from "../replies.js" */

/** @typedef {() => void | Promise<string | void>} Command It may have something to say. */

/** @type {Record<string, Direction | undefined>} */
const SHIFT_KEYS = { w: "U", a: "L", s: "D", d: "R" };

/** @param {Outcome} mine @param {Solution} best */
function standing(mine, best) {
  if (mine.outcome === "game_over") return "Game over.";
  if (mine.outcome === "unfinished") {
    if (mine.dead) return "Dead board: no shifts can clear what is left.";
    return mine.shifts === 0 ? "Your move." : `${counted(mine.shifts, "shift")} so far.`;
  }
  if (best.plan === null) return "Cleared!";
  const over = mine[best.objective] - best[best.objective];
  const gap = counted(Math.abs(over), best.objective.slice(0, -1));
  if (over === 0) return `Cleared, in as few ${best.objective} as the best plan!`;
  return over > 0 ? `Cleared, ${gap} behind the best.` : `Cleared, ${gap} ahead of our plan!`;
}

/** @param {Outcome} mine @param {Solution} best */
function scoreTable(mine, best) {
  /** @param {string} label @param {"shifts" | "frames" | "max_pace"} name @param {typeof time} write */
  const row = (label, name, write) => {
    const cells = [write(mine[name]), best.plan === null ? NONE : write(best[name])];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      cells.map((it) => html("td", {}, it)),
    );
  };
  const head = html(
    "tr",
    {},
    html("td"),
    ["You", "Best"].map((it) => html("th", { scope: "col" }, it)),
  );
  const rows = [
    row("Shifts", "shifts", number),
    row("Frames", "frames", number),
    row("Time", "frames", time),
    "state" in best.start && row("To think", "max_pace", time),
  ];
  return html("table", { class: "score" }, html("thead", {}, head), html("tbody", {}, rows));
}

/** @param {Link} link @param {Outcome} mine @param {Solution} best */
function score(link, mine, best) {
  const plan = mine.steps.map(({ action }) => action).join(" ");

  return [
    cardHead("You and the best", badges(badge(best.verdict), best.start)),
    scoreTable(mine, best),
    note(verdictInWords(best), " Your frames are those of your shifts played with perfect input."),
    plan && html("p", { class: "notation my-plan" }, plan),
    actions(
      onwardLinks(link, mine),
      plan && linkButton("Step through yours", sameBoard("watch", link, plan)),
    ),
  ];
}

function help() {
  const keys = keyHelp({
    "← ↑ ↓ →": "select",
    "W A S D": "shift its line",
    Z: "undo",
    R: "restart",
    H: "hint",
    N: "next stage",
  });
  return html(
    "div",
    { id: "play-help" },
    note("Drag a cookie to shift its line, or select one and use the arrow buttons."),
    keys,
  );
}

/** @param {Link} link @param {Solution} best @param {AbortSignal} signal */
async function page(link, best, signal) {
  const attempt = new Attempt(
    await ask("simulate", link.pick(...START, "plan"), signal),
    link,
    signal,
  );
  const [status, refusal, scores] = [html("p", { class: "status" }), html("div"), card("about")];
  /** @type {Outcome | null} */
  let scored = null;
  /** @param {string | void} message */
  const report = (message) => {
    if (scored === attempt.outcome && !message) return;
    fill(status, html("b", {}, message || standing(attempt.outcome, best)));
    announce(status.textContent ?? "");
    scored = attempt.outcome;
    fill(scores, score(link, scored, best));
  };

  // Input can outrun the replies, so commands queue. Those behind a failure are dropped.
  /** @type {Command[]} */
  const queue = [];
  /** @param {Command} command */
  const run = async (command) => {
    if (queue.push(command) > 1) return;
    fill(refusal);
    try {
      for (; queue.length > 0; queue.shift()) report(await queue[0]());
    } catch (error) {
      const [failed] = queue.splice(0);
      if (!signal.aborted)
        fill(
          refusal,
          problemNotice(error, () => run(failed)),
        );
    }
  };
  const shift = (/** @type {Direction} */ direction) => run(() => attempt.shift(direction));
  /** @type {Record<string, () => void>} */
  const commands = {
    z: () => run(() => attempt.undo()),
    r: () => run(() => attempt.restart()),
    h: () => run(() => attempt.hint()),
    n: () =>
      run(() => /** @type {HTMLElement | null} */ (scores.querySelector("a.primary"))?.click()),
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (isTaken(event)) return;
    const [arrow, letter] = [ARROW_KEYS[event.key], event.key.toLowerCase()];
    const shifted = event.shiftKey && arrow ? arrow : SHIFT_KEYS[letter];
    if (Object.hasOwn(commands, letter)) commands[letter]();
    else if (shifted) shift(shifted);
    else if (arrow) run(() => attempt.move(arrow));
    else return;
    event.preventDefault();
  };
  watchSwipes(attempt.well, (place) => run(() => attempt.select(place)), shift);

  const pad = Object.entries(DIRECTIONS).map(([direction, { axis, word }]) =>
    iconButton(word, `Shift the ${axis} ${word}`, () =>
      shift(/** @type {Direction} */ (direction)),
    ),
  );
  const names = { "aria-label": "Board to play", "aria-describedby": "play-help" };
  const table = card(
    "table",
    html(
      "div",
      { class: "well playable", role: "application", tabindex: 0, "data-focus": true, ...names },
      attempt.well.element,
    ),
    status,
    refusal,
    actions(
      actions(pad),
      actions(
        button("Undo", commands.z),
        button("Restart", commands.r),
        button("Hint", commands.h),
      ),
    ),
    help(),
  );
  document.addEventListener("keydown", onKey, { signal });
  report();
  return html("div", { class: "split" }, table, scores);
}

/** @param {Link} link */
export function playView(link) {
  return practiceView(link, "Play", (best, signal) => page(link, best, signal));
}
