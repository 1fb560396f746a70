// One plan, step by step.

import { go } from "../address.js";
import { actionsOf } from "../advice.js";
import { ask } from "../api.js";
import { eventsOf, mergeWaits, movesOf } from "../board/moves.js";
import { shiftOf } from "../board/notation.js";
import { html } from "../dom.js";
import { GOAL, START, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { NOTATION, field, form } from "../parts/fields.js";
import { actions, card, cardHead, figures, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { adviceInWords } from "../parts/verdict.js";
import { counted, stageName } from "../words.js";
import { padInput } from "./pad-input.js";
import { missedStage, nextStageLink, practiceView, routeOnLink, sameBoard } from "./practice.js";
import { reviewBox, reviewInWords, reviewOf, reviewWarnings, reviewedBest } from "./review.js";
import { badgeOf } from "./run.js";
import { Stepper } from "./stepper.js";

/** @import { Link } from "../links.js" */
/** @import { Outcome, Place, RouteStage } from "../replies.js" */
/** @import { Practice } from "./practice.js" */

/** @param {Practice} practice */
function routePlan({ leg }) {
  return leg?.stage.paced_plan ?? leg?.stage.plan ?? null;
}

/**
 * The link's plan, or else the route's, the best, or the one that clears most.
 * @param {Practice} practice
 */
function planToShow(practice) {
  const { link, best } = practice;
  if (link.has("plan")) return link.get("plan");
  return routePlan(practice) ?? best.plan ?? best.progress?.plan ?? null;
}

/** Why a route plays something other than the best plan. @param {RouteStage} stage */
function reasonFor({ cues, trail }) {
  if (!cues) return "It is chosen to change the boards that come next.";
  const waits =
    cues.length > 0 ? " Its wait for a new line changes the next boards on purpose." : "";
  return `It is shown at ${trail ? "your usual pace" : "the slowest pace that the route allows"}.${waits}`;
}

/**
 * The title, badge and explanation of the plan on show.
 * @param {Practice} practice @param {Outcome} outcome @param {Place | null} missed
 */
function describe(practice, outcome, missed) {
  const { link, best, leg } = practice;
  const plan = actionsOf(outcome).join(" ");
  if (best.plan === null && plan === (best.progress?.plan ?? "")) {
    const title = plan ? "While you wait" : "No plan";
    return { title, trust: badge(best.verdict), notes: [adviceInWords(best)] };
  }
  const isRouted = plan === routePlan(practice);
  const astray =
    missed && leg && `It leads off the route, to another deal in ${stageName(missed)}.`;
  if (plan === best.plan && (isRouted || !astray)) {
    return { title: "The best plan", trust: badge(best.verdict), notes: [adviceInWords(best)] };
  }
  const cost = `${counted(best.shifts, "shift")} and ${counted(best.frames, "frame")}`;
  const href = linkTo("watch", link.pick(...START, ...GOAL));
  const alone = leg
    ? [
        `For this board alone, the best takes ${cost}. `,
        html("a", { href }, "Leave the route for it"),
      ]
    : [html("a", { href }, "The best plan"), ` takes ${cost}.`];
  const comparison = best.plan === null ? adviceInWords(best) : alone;
  if (!isRouted || !leg) return { title: "This plan", trust: null, notes: [astray, comparison] };
  const trust = badge(badgeOf(leg.stage, leg.isGiven));
  const isChosen = !leg.isGiven && !leg.stage.verdict;
  return {
    title: "The route's plan",
    trust,
    notes: [isChosen && reasonFor(leg.stage), comparison],
  };
}

/** Tries another plan, and stays on this one if the API refuses it. @param {Link} link @param {string} plan */
function planForm(link, plan) {
  const input = html("input", { ...NOTATION, value: plan });
  const refusal = new Region(link.signal, { aside: true });
  const submit = () =>
    refusal.load(async (signal) => {
      const tried = input.value;
      await ask("simulate", { ...link.pick(...START), plan: tried }, signal);
      go(sameBoard("watch", link, tried));
      return null;
    });
  const tryIt = html("button", { class: "button" }, "Try it");
  return [form("inline", submit, field("Plan", input), tryIt), refusal.element];
}

/** @param {Practice} practice @param {AbortSignal} signal */
async function page(practice, signal) {
  const { link, best, leg } = practice;
  const query = { ...link.pick(...START), plan: planToShow(practice) };
  /** @type {Outcome} */
  const outcome = query.plan === best.plan ? best : await ask("simulate", query, signal);
  const [{ start }, plan] = [outcome, actionsOf(outcome).join(" ")];
  const review = reviewOf(link, plan);
  // At a player's pace, only the waits that are cues are listed as steps.
  const isPaced = !review && (plan === leg?.stage.paced_plan || link.has("paced"));
  const moves = mergeWaits(await movesOf(outcome, signal), outcome).filter(
    (move) => !isPaced || shiftOf(move.action) || eventsOf(move, outcome).length > 0,
  );
  /** @type {Promise<Outcome>[]} */
  const moments = [];
  /** @param {number} played */
  const liveAfter = async (played) => {
    if (outcome.incoming === null) return null;
    const begun = { ...query, plan: actionsOf(outcome).slice(0, played).join(" ") };
    return (await (moments[played] ??= ask("simulate", begun, signal))).live;
  };
  const reviewed = review?.steps ?? [];
  const stepper = new Stepper({ outcome, moves, reviewed, liveAfter, isPaced }, link, signal);
  const missed = await missedStage(practice, outcome, signal);
  stepper.offer(nextStageLink(practice, outcome, missed));

  const { title, trust, notes } = describe(practice, outcome, missed);
  const about = card(
    "about",
    cardHead(review ? "Your inputs" : title, badges(trust, start)),
    outcome.frames > 0 &&
      figures(isPaced ? { ...outcome, max_pace: null } : outcome, link.get("until")),
    review && reviewWarnings(review),
    review && html("p", { class: "review" }, reviewInWords(review, link)),
    review ? reviewedBest(review, link) : notes.map((it) => it && note(it)),
    stepper.list,
    actions(routeOnLink(link, outcome)),
  );
  const name = "stage" in start ? `${stageName(start)}_${start.state}` : start.board;
  const tools = card(
    "tools",
    planForm(link, plan),
    plan && padInput({ ...query, plan }, name, signal),
    reviewBox(link, Boolean(review), signal),
  );
  const side = html("div", { class: "stack" }, about, tools);
  return html("div", { class: "split" }, stepper.element, side);
}

/** @param {Link} link */
export function watchView(link) {
  return practiceView(link, "Step through", page);
}
