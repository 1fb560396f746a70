// One board to play from memory, with its cues. A wrong answer is not played, and the right one is
// shown.

import { ask } from "../../api.js";
import { actionInWords } from "../../board/notation.js";
import { cuesAt } from "../../board/picture.js";
import { announce, fill, html } from "../../dom.js";
import { button, once } from "../../parts/buttons.js";
import { actions, card } from "../../parts/layout.js";
import { cueInWords, stageName } from "../../words.js";
import { Attempt } from "../attempt.js";
import { Commands, controls } from "../controls.js";
import { areAlike } from "../faults.js";
import { isLearnt, knew, masteryOf, missed } from "./deck.js";

/** @import { Link } from "../../links.js" */
/** @import { Axis, CueEvent, RouteStage } from "../../replies.js" */
/** @import { Command } from "../controls.js" */
/** @import { Lesson } from "./lessons.js" */

/**
 * @typedef {object} Drill
 * @property {Link} link Its `played` and `missed` keep the question over a reload.
 * @property {boolean} hasCues Whether any board has cues. If so, all show the buttons for cues.
 * @property {() => string} progress
 * @property {() => void} next
 * @property {() => void} stop
 */

/**
 * Records a right answer, and says how the board now stands.
 * @param {string} key @param {number | null} seconds
 */
function rightInWords(key, seconds) {
  if (knew(key, seconds)) return "Right, but slow for you.";
  return isLearnt(masteryOf(key)) ? "Learnt!" : "Right, but still weak. It will come again.";
}

/** @param {Lesson} lesson @param {RouteStage} stage @param {Drill} drill @param {AbortSignal} visit */
export async function question(
  { key, hasTwin },
  stage,
  { link, hasCues, progress, next, stop },
  visit,
) {
  const start = { state: stage.state };
  const { steps } = await ask("simulate", { ...start, plan: stage.plan }, visit);
  /** @type {(CueEvent | (typeof steps)[number])[]} */
  const answers = steps.flatMap((step, place) => [...cuesAt(stage, place), step]);
  let played = Math.min(
    Math.max(Math.trunc(Number(link.get("played"))) || 0, 0),
    answers.length - 1,
  );
  const plan = answers.slice(0, played).flatMap((it) => ("action" in it ? it.action : []));
  const attempt = new Attempt(
    await ask("simulate", { ...start, plan: plan.join(" ") }, visit),
    start,
  );
  const commands = new Commands(visit);
  const [status, offer] = [html("p", { class: "status" }), html("div", { class: "offer" })];
  const began = played === 0 ? performance.now() : null;

  /** @param {string} words */
  const say = (words) => {
    fill(status, html("b", {}, words), progress());
    announce(words);
  };
  const reveal = (lead = "") => {
    const due = answers[played];
    if (!due) return;
    if (!link.has("missed")) missed(key);
    link.update({ missed: 1 });
    attempt.point("action" in due ? due.action : null);
    say(
      lead + ("action" in due ? `It is ${actionInWords(due.action)}.` : `Wait ${cueInWords(due)}.`),
    );
  };
  const advance = () => {
    played += 1;
    if (played < answers.length) {
      link.update({ played });
      return say(`Right: ${played} of ${answers.length}.`);
    }
    const seconds = began && (performance.now() - began) / 1000 / answers.length;
    const words = link.has("missed")
      ? "Cleared. It will come again soon."
      : rightInWords(key, seconds);
    link.update({ at: "next", played: null, missed: null });
    say(words);
    fill(offer, button("Next board", once(next), { class: "button primary" }));
  };
  /** @param {string} action @param {AbortSignal} signal */
  const shift = async (action, signal) => {
    const due = answers[played];
    if (!due) return;
    if (!("action" in due)) return reveal("No. ");
    if (!areAlike(action, due.action, attempt.outcome.board)) return reveal("No. ");
    await attempt.play([due.action], signal);
    advance();
  };
  /** @param {Axis} axis */
  const wait = (axis) => () => {
    const due = answers[played];
    return due && "axis" in due && due.axis === axis ? advance() : reveal("No. ");
  };
  /** @type {Record<string, [string, Command]>} */
  const keys = {
    ...(hasCues && {
      r: ["wait for the row", wait("row")],
      c: ["wait for the column", wait("column")],
    }),
    h: ["show me", () => reveal()],
    n: ["next board, or skip", next],
  };
  /** @param {string} label @param {string} letter */
  const keyButton = (label, letter) =>
    button(
      label,
      once(() => commands.run(keys[letter][1])),
    );
  const { board, pad, help } = controls(attempt, commands, visit, shift, keys);
  say(hasTwin ? `Play this shape as on stage ${stageName(stage)}.` : "Play its plan from memory.");
  return card(
    "table",
    html("h2", {}, `Stage ${stageName(stage)}`),
    html("div", { class: "telling" }, status, offer),
    board,
    commands.element,
    actions(
      pad,
      hasCues && actions(keyButton("Wait for the row", "r"), keyButton("Wait for the column", "c")),
    ),
    actions(keyButton("Show me", "h"), keyButton("Skip", "n"), button("Stop", stop)),
    help,
  );
}
