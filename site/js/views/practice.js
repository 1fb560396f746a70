// What stepping through a plan and playing a board have in common.

import { go } from "../address.js";
import { actionsOf, bestPlan, hasLanding } from "../advice.js";
import { fill, html } from "../dom.js";
import { GOAL, LAST_ROUND, RUN, START, STYLE, UNSTEERED, linkTo, queryText } from "../links.js";
import { linkButton } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { notice, pageTitle, retitle } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { bestCount } from "../ranking.js";
import { stageName } from "../words.js";
import { findLeg, isSameDeal } from "./run.js";

/** @import { Content } from "../dom.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Outcome, Solution } from "../replies.js" */
/** @import { Leg } from "./run.js" */

/** @typedef {{link: Link, best: Solution, leg: Leg | null}} Practice `leg` is its place on a route. */

/** The parameters of the route that a stage was opened from, which the next stage keeps. */
const ONWARD = ["last_round", ...STYLE, "sheet"];

/** @param {"watch" | "play"} view @param {Link} link @param {string} [plan] */
export function sameBoard(view, link, plan) {
  return linkTo(view, { ...link.pick(...START, ...GOAL, ...ONWARD), plan });
}

/** The deal that the route, or else the best plan, leads to, if `outcome` leads elsewhere. @param {Practice} practice @param {Outcome} outcome */
export function missedDeal({ best, leg }, { next }) {
  const expected = leg ? leg.next : best.next;
  return next && expected && !isSameDeal(next, expected) ? expected : null;
}

/** The link to the stage that `outcome` leads to, if it cleared its own. @param {Practice} practice @param {Outcome} outcome */
export function onwardLink(practice, outcome) {
  const [{ link, leg }, { next }] = [practice, outcome];
  if (!next) return null;
  const staysOn = leg && !leg.isLast && !missedDeal(practice, outcome);
  const href = linkTo(link.view, {
    state: next.state,
    ...link.pick(...ONWARD),
    sheet: staysOn ? queryText(leg.query).slice(1) : null,
    ...(next.round > Number(link.get("last_round")) && { last_round: null }),
  });
  return linkButton(`On to ${stageName(next)}`, href, { primary: true });
}

/** A sheet that opens with the plan of `outcome`. @param {Link} link @param {Outcome} outcome */
export function routeOnLink(link, outcome) {
  const { start, next } = outcome;
  if (!next || !("state" in start)) return null;
  const isByHand = link.get("steer") === "cues";
  const [actions, lands] = [actionsOf(outcome), hasLanding(outcome)];
  const query = {
    state: start.state,
    ...link.pick("last_round", ...STYLE),
    // A route by hand takes shifts alone, and finds their cues.
    plan: actions.filter((action) => lands || !isByHand || !/[BW]/.test(action)).join(" "),
    ...(lands && { incoming: "use", ...(isByHand && UNSTEERED) }),
  };
  return linkButton("Route on from this plan", linkTo("route", query));
}

/** The two ways to practise the link's board, and the way back to its route. @param {Link} link @param {Leg | null} leg */
function modesOf(link, leg) {
  /** @param {"watch" | "play"} view @param {string} label */
  const mode = (view, label) =>
    view === link.view
      ? html("span", { "aria-current": "page" }, label)
      : html("a", { href: sameBoard(view, link) }, label);
  const sheet = leg && html("a", { href: linkTo("route", leg.query) }, "Its sheet");
  return [sheet, mode("watch", "Step through"), mode("play", "Play it yourself")];
}

/** Leaves a field whose choice is made, so that the next key is the game's. */
function leaveField() {
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && activeElement.closest("form")) activeElement.blur();
}

/**
 * @param {Link} link @param {string} purpose
 * @param {(practice: Practice, signal: AbortSignal) => Promise<Content>} build
 */
export function practiceView(link, purpose, build) {
  const isFromMenu = !link.has("state") && !link.has("board");
  const title = pageTitle(purpose);
  const modes = html("div", { class: "segments" }, modesOf(link, null));
  const region = new Region(link.signal, { link });

  function load() {
    leaveField();
    region.load(async (signal) => {
      if (isFromMenu && !link.has("menu_count")) {
        const isExpert = Number(link.get("round")) > LAST_ROUND;
        link.update({ menu_count: isExpert ? 1 : await bestCount(link.pick(...RUN), signal) });
      }
      const best = await bestPlan(link.pick(...START, ...GOAL), signal);
      const { start } = best;
      const leg = "stage" in start ? await findLeg(link, start, signal) : null;
      fill(modes, modesOf(link, leg));
      retitle(title, `${purpose} ${"stage" in start ? `stage ${stageName(start)}` : "a board"}`);
      const content = await build({ link, best, leg }, signal);
      const isOff = link.has("sheet") && (!leg || leg.isNew);
      return [isOff && notice("This board is not on the link's route sheet."), content].flat();
    });
  }

  /** @param {Query} changes */
  function change(changes) {
    const isGoal = "objective" in changes || "pace" in changes;
    const isAttempt = link.view === "play" && link.has("plan");
    if (isGoal) {
      link.update({ ...changes, sheet: null, ...(!isAttempt && { plan: null, step: null }) });
      return load();
    }
    const redealt = { ...changes, plan: null, step: null, last_round: null, sheet: null };
    // A new entry in the history lets Back return to the plan.
    if (link.has("plan")) return go(link.with(redealt));
    link.update(redealt);
    load();
  }

  const settings = new Settings(link, change);
  const goal = link.get("steer") === "none" ? settings.goal() : settings.style();
  const start = [settings.menuCount(), settings.round({ expert: true }), settings.speed()];
  load();
  return [
    html("div", { class: "beside" }, title, modes),
    isFromMenu && form("settings practice", leaveField, start, goal),
    region.element,
  ];
}
