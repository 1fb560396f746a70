// The code that the Step through and Play views share.

import { go } from "../address.js";
import { actionsOf, bestPlan, hasLanding } from "../advice.js";
import { fill, html } from "../dom.js";
import {
  GOAL,
  LAST_ROUND,
  RUN,
  START,
  STYLE,
  UNSTEERED,
  isByHand,
  linkTo,
  queryText,
} from "../links.js";
import { linkButton } from "../parts/buttons.js";
import { expertKey } from "../parts/console.js";
import { form } from "../parts/fields.js";
import { modes, notice, pageTitle, retitle } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { recommendedCount } from "../ranking.js";
import { stageName } from "../words.js";
import { clockLink, departureOf, findLeg, isSameDeal } from "./run.js";

/** @import { Content } from "../dom.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Deal, Outcome, Place, Solution } from "../replies.js" */
/** @import { Leg } from "./run.js" */

/** @typedef {{link: Link, best: Solution, leg: Leg | null}} Practice `leg` is its place on a route. */

/** The parameters of the route that a stage was opened from, which the next stage keeps. */
const KEPT_PARAMETERS = ["last_round", ...STYLE, "sheet"];

/** @param {"watch" | "play"} view @param {Link} link @param {string} [plan] */
export function sameBoard(view, link, plan) {
  return linkTo(view, { ...link.pick(...START, ...GOAL, ...KEPT_PARAMETERS), plan });
}

/**
 * The first stage whose board will not be the route's, or the best plan's, after `outcome`. It may
 * come later than the next stage, since a route also depends on what is hidden.
 * @param {Practice} practice @param {Outcome} outcome @param {AbortSignal} signal
 * @returns {Promise<Place | null>}
 */
export async function missedStage({ best, leg }, { next }, signal) {
  const expected = leg ? leg.next : best.next;
  if (!next || !expected || next.state === expected.state) return null;
  if (!isSameDeal(next, expected, leg?.query)) return next;
  return leg && !leg.isLast ? departureOf(leg.query, next, signal) : null;
}

/**
 * The link to the stage that `outcome` leads to, if it cleared its own.
 * @param {Practice} practice @param {Outcome} outcome @param {Place | null} missed
 */
export function nextStageLink({ link, leg }, { next }, missed) {
  if (!next) return null;
  const staysOn = leg && !leg.isLast && !missed;
  const href = linkTo(link.view, {
    state: next.state,
    ...link.pick(...KEPT_PARAMETERS),
    sheet: staysOn ? queryText(leg.query).slice(1) : null,
    ...(next.round > Number(link.get("last_round")) && { last_round: null }),
  });
  return linkButton(`On to ${stageName(next)}`, href, { primary: true });
}

/**
 * A link to a route whose first plan is that of `outcome`.
 * @param {Link} link @param {Outcome} outcome
 */
export function routeOnLink(link, outcome) {
  const { start, next } = outcome;
  if (!next || !("state" in start)) return null;
  const hasCues = isByHand(link.get("steer"));
  const [actions, lands] = [actionsOf(outcome), hasLanding(outcome)];
  const query = {
    state: start.state,
    ...link.pick("last_round", ...STYLE),
    // A route by hand accepts shifts alone, and finds their cues itself.
    plan: actions.filter((action) => lands || !hasCues || !/[BW]/.test(action)).join(" "),
    ...(lands && { incoming: "use", ...(hasCues && UNSTEERED) }),
  };
  return linkButton("Route on from this plan", linkTo("route", query));
}

/**
 * Each view's last plan for each board, restored when the visitor switches back.
 * @type {Map<string, string | undefined>}
 */
const plans = new Map();

/** @param {string} view @param {Link} link */
const planKey = (view, link) => linkTo(view, link.pick(...START));

/**
 * The tabs for practising the link's board, and for returning to its sheet.
 * @param {Link} link @param {Leg | null} leg @param {Deal | null} deal
 */
function modesOf(link, leg, deal) {
  /** @param {"watch" | "play"} view */
  const mode = (view) =>
    view === link.view ? null : sameBoard(view, link, plans.get(planKey(view, link)));
  /** @type {[string, string | null][]} */
  const ways = [
    ["Step through", mode("watch")],
    ["Play it yourself", mode("play")],
  ];
  if (deal) ways.unshift(["Against the clock", clockLink(leg?.query ?? {}, deal)]);
  if (leg) ways.unshift(["Its sheet", linkTo("route", leg.query)]);
  return modes(ways);
}

/** Enter takes the focus out of a field, so that the next key goes to the board. */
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
  const ways = html("div", {}, modesOf(link, null, null));
  const region = new Region(link.signal, { link });

  function load() {
    region.load(async (signal) => {
      if (isFromMenu && !link.has("menu_count")) {
        const isExpert = Number(link.get("round")) > LAST_ROUND;
        link.update({
          menu_count: isExpert ? 1 : await recommendedCount(link.pick(...RUN), signal),
        });
      }
      const best = await bestPlan(link.pick(...START, ...GOAL), signal);
      const { start } = best;
      const leg = "stage" in start ? await findLeg(link, start, signal) : null;
      fill(ways, modesOf(link, leg, "stage" in start ? start : null));
      retitle(title, `${purpose} ${"stage" in start ? `stage ${stageName(start)}` : "a board"}`);
      const content = await build({ link, best, leg }, signal);
      const isOff = link.has("sheet") && (!leg || leg.isNew);
      return [
        isOff && notice("The link's route sheet does not hold from this board."),
        content,
        "stage" in start && expertKey(start.round),
      ].flat();
    });
  }

  const keep = () => plans.set(planKey(link.view, link), link.get("plan") || undefined);
  link.addEventListener("change", keep);
  keep();

  /** @param {Query} changes */
  function change(changes) {
    if ([...STYLE, ...GOAL].some((name) => name in changes)) {
      // A plan in the link still fits the board, whatever the goal.
      link.update({ ...changes, sheet: null, ...(!link.has("plan") && { step: null }) });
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
    html("div", { class: "beside" }, title, ways),
    isFromMenu && form("settings practice", leaveField, start, goal),
    region.element,
  ];
}
