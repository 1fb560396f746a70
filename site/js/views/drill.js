// The boards that a route asks its runner to learn, and a drill of them.

import { ask } from "../api.js";
import { actionInWords } from "../board/notation.js";
import { strip } from "../board/picture.js";
import { announce, fill, html } from "../dom.js";
import { linkTo } from "../links.js";
import { button, linkButton } from "../parts/buttons.js";
import { actions, card, cardHead, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { counted, listed, stageName } from "../words.js";
import { Attempt } from "./attempt.js";
import { Commands, controls } from "./controls.js";
import { routeOf, startInWords } from "./run.js";

/** @import { Link } from "../links.js" */
/** @import { Outcome, RouteStage } from "../replies.js" */

/** @typedef {{stages: RouteStage[], answer: Outcome}} Lesson The stages with one pattern and plan. */

/** @param {RouteStage[]} stages */
function whereInWords(stages) {
  const cued = stages.filter(({ cues }) => cues?.length).map(stageName);
  const cues = cued.length > 0 ? ` The sheet has a cue for ${listed(cued)}.` : "";
  return `Dealt on ${listed(stages.map(stageName))}.${cues}`;
}

/** @param {Lesson} lesson @param {number} index @param {AbortSignal} signal */
async function lessonCard({ stages, answer }, index, signal) {
  const facts = `${counted(stages.length, "stage")} · ${counted(answer.shifts, "shift")}`;
  return html(
    "li",
    { class: "card stage" },
    cardHead(`Board ${index + 1}`, html("small", {}, facts)),
    await strip(answer, signal),
    note(whereInWords(stages)),
  );
}

/**
 * One board to play from memory. A wrong shift is not played, and shows the right one.
 * @param {Lesson} lesson @param {string} progress @param {(isKnown: boolean) => void} finish
 * @param {AbortSignal} visit
 */
async function question({ stages, answer }, progress, finish, visit) {
  const start = { state: stages[0].state };
  const attempt = new Attempt(await ask("simulate", start, visit), start);
  const commands = new Commands(visit);
  const [status, offer] = [html("p", { class: "status" }), html("div", { class: "offer" })];
  let isKnown = true;
  /** @param {string} words */
  const say = (words) => {
    fill(status, html("b", {}, words), progress);
    announce(words);
  };
  const due = () => answer.steps[attempt.actions.length];
  const reveal = (lead = "") => {
    if (attempt.isOver) return;
    isKnown = false;
    attempt.point(due().action);
    say(`${lead}It is ${actionInWords(due().action)}.`);
  };
  /** @param {string} action @param {AbortSignal} signal */
  const shift = async (action, signal) => {
    if (attempt.isOver) return;
    // A line of two turns alike either way, so it is the board that must be right.
    if ((await attempt.foresee([action], signal)).board !== due().board) return reveal("No. ");
    await attempt.play([due().action], signal);
    if (!attempt.isOver) return say(`Right: ${attempt.actions.length} of ${answer.shifts}.`);
    say(isKnown ? "Learnt!" : "Cleared. It will come again.");
    fill(offer, button("Next board", next, { class: "button primary" }));
  };
  const next = () => attempt.isOver && finish(isKnown);
  const { board, pad, help } = controls(attempt, commands, visit, shift, {
    h: ["show the shift", () => reveal()],
    n: ["next board", next],
  });
  say("Play its plan from memory.");
  const show = button("Show me", () => commands.run(() => reveal()));
  const telling = html("div", { class: "telling" }, status, offer);
  return card("table", board, telling, commands.element, actions(pad, show), help);
}

/** Each board comes again until it is played without a slip. @param {Lesson[]} lessons @param {AbortSignal} visit */
function drill(lessons, visit) {
  const region = new Region(visit);
  /** @param {Lesson[]} waiting */
  const askNext = ([lesson, ...rest]) => {
    if (!lesson) return invite(`You played all ${counted(lessons.length, "board")} from memory.`);
    const progress = `${lessons.length - rest.length - 1} of ${lessons.length} learnt`;
    const finish = (/** @type {boolean} */ isKnown) => askNext(isKnown ? rest : [...rest, lesson]);
    region.load((signal) => question(lesson, progress, finish, signal));
  };
  /** @param {string} words */
  const invite = (words) => {
    const begin = button("Drill them", () => askNext(lessons), { class: "button primary" });
    region.show(card("invitation", html("p", {}, words), begin));
    announce(words);
  };
  invite("The drill deals each board, and repeats those that you slip on.");
  return region.element;
}

/** @param {Link} link @param {HTMLElement} lead @param {AbortSignal} signal */
async function page(link, lead, signal) {
  const { query, route } = await routeOf(link, signal);
  const learnable = route.patterns.filter(({ plan }) => !/[BW]/.test(plan));
  const lessons = await Promise.all(
    learnable.map(async ({ pattern, plan }) => {
      const stages = route.stages.filter((it) => it.pattern === pattern && it.plan === plan);
      return { stages, answer: await ask("simulate", { state: stages[0].state, plan }, signal) };
    }),
  );
  const covered = counted(lessons.flatMap(({ stages }) => stages).length, "stage");
  lead.textContent = `From ${startInWords(route)}, ${counted(lessons.length, "board")} cover ${covered}. The cookies' kinds change from stage to stage, but the shapes and shifts do not.`;
  const left = route.patterns.length - learnable.length;
  const cards = await Promise.all(lessons.map((it, index) => lessonCard(it, index, signal)));
  return [
    lessons.length > 0 && drill(lessons, signal),
    html("ol", { class: "sheet lessons" }, cards),
    left > 0 && note(`${counted(left, "plan")} with frame-perfect waits cannot be drilled.`),
    actions(linkButton("Back to the sheet", linkTo("route", query))),
  ];
}

/** @param {Link} link */
export function drillView(link) {
  const [region, lead] = [new Region(link.signal, { link }), html("span")];
  region.load((signal) => page(link, lead, signal));
  return [heading("The boards to learn", lead), region.element];
}
