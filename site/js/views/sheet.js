// A route as a sheet: how to start, how to play, and each stage's pictures.

import { ask } from "../api.js";
import { strip } from "../board/picture.js";
import { html } from "../dom.js";
import { BY_HAND, UNSTEERED, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { actions, card, cardHead, figures, note, notice } from "../parts/layout.js";
import { RESCUE } from "../parts/verdict.js";
import { middleOf } from "../ranking.js";
import { countSpan, counted, pressInWords, stageName, time } from "../words.js";
import { stageQuery, trustOf } from "./run.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Route, RouteStage } from "../replies.js" */

/** @param {RouteStage} stage @param {boolean} isGiven @param {Query} query @param {AbortSignal} signal */
async function stageCard(stage, isGiven, query, signal) {
  const { state, plan, reason, cues } = stage;
  const pictures = await strip(await ask("simulate", { state, plan }, signal), signal, stage);
  const name = stageName(stage);
  /** @param {string} label @param {string} view */
  const open = (label, view) => {
    const href = linkTo(view, stageQuery(query, stage));
    return html("a", { href, "aria-label": `${label} ${name}` }, label);
  };
  const trust = badges((plan !== null || stage.verdict) && badge(trustOf(stage, isGiven)), stage);
  const isDead = reason && !["too_slow", "plan_does_not_clear"].includes(reason.code);
  return html(
    "li",
    { class: "card stage" },
    cardHead(name, plan !== null && figures(cues ? { ...stage, max_pace: null } : stage)),
    pictures,
    reason && html("p", { class: "blockage" }, `Blocked: ${reason.detail.replace(/\.$/, "")}.`),
    isDead && note(RESCUE, " The boards after it then depend on your timing: identify the next."),
    html(
      "div",
      { class: "stage-foot" },
      trust,
      actions(open("Step through", "watch"), open("Play", "play")),
    ),
  );
}

/** When to press Start: in the middle of the window, whichever of its counts was asked for. @param {Route} route */
function press({ stages: [{ menu_count = null }], plan_window, blocked_at }) {
  if (menu_count === null) return null;
  if (!plan_window || blocked_at) return pressInWords(menu_count);
  if (plan_window.length === 1) return `${pressInWords(menu_count)} It must be that very frame.`;
  const aim = middleOf(plan_window);
  const window = `counts ${countSpan(plan_window)}, a window of ${plan_window.length} frames`;
  return `These plans work for ${window}, though the cookies' kinds may differ; aim for ${aim}. ${pressInWords(aim)}`;
}

/** What the route asks of its player. @param {Route} route @param {Link} link */
function demands({ stages, pace, tap, max_pace }, link) {
  if (pace !== null) {
    const cues = "Where it says Wait, hold still until that new line appears, then play on.";
    const limits = `up to ${time(pace)} before each shift, and ${time(tap)} for each step of the cursor`;
    return `You may take ${limits}; the times shown are the slowest. ${cues}`;
  }
  if (link.get("steer") === "hurry" || stages.some(({ plan }) => /[BW]/.test(plan ?? ""))) {
    const warning = html("strong", {}, "This is a TAS route: it needs frame-perfect input.");
    return [warning, " B means hold B, and W30 wait 30 frames."];
  }
  const limit = max_pace === null ? "a stage's time to think" : time(max_pace);
  return `With perfect cursor moves, stop for at most ${limit} before each shift, or the boards change.`;
}

/** @param {Route} route @param {Link} link */
function summary(route, link) {
  const { stages, blocked_at } = route;
  const plans = stages.filter((stage) => stage.plan !== null).length;
  const proved = stages.filter((stage) => stage.verdict === "optimal").length;
  const proofs = `${proved} of ${counted(plans, "plan")} `;
  const when = press(route);
  return card(
    "summary",
    blocked_at
      ? html(
          "p",
          { class: "blockage" },
          `Blocked at ${stageName(blocked_at)}, after ${counted(stages.length - 1, "stage")}`,
        )
      : figures(route),
    badges(proved > 0 && badge(proved === plans ? "optimal" : "partly_proved", proofs), route),
    when && html("p", { class: "press" }, when),
    html("p", { class: "demands" }, demands(route, link)),
  );
}

/** Other routes that get past a blockage. @param {Route} route @param {Link} link @param {boolean} isChosen */
function waysPast({ workable_pace, pace }, link, isChosen) {
  const furthest = isChosen ? "" : "Every count is blocked, and this one gets furthest. ";
  const isPlain = link.get("steer") === "none";
  const through = { incoming: "use", ...(pace !== null && UNSTEERED) };
  return notice(
    `${furthest}Another kind of route may get past.`,
    workable_pace !== null &&
      linkButton(`Take ${time(workable_pace)} a shift`, link.with({ pace: workable_pace })),
    isPlain && linkButton("Get through by hand", link.with({ ...BY_HAND, incoming: null })),
    link.get("incoming") !== "use" && linkButton("Play through it, as a TAS", link.with(through)),
  );
}

/**
 * @param {{query: Query, route: Route, isChosen: boolean}} found
 * @param {Link} link @param {AbortSignal} signal
 */
export async function sheet({ query, route, isChosen }, link, signal) {
  const given = link.all("plan").length;
  const cards = await Promise.all(
    route.stages.map((stage, index) => stageCard(stage, index < given, query, signal)),
  );
  const { next, blocked_at } = route;
  const onward = { state: next?.state, menu_count: null, round: null, speed: null };
  return [
    given > 0 &&
      notice(
        `This route opens with ${counted(given, "plan")} from the link.`,
        linkButton("Use the best plans", link.with({ plan: null })),
      ),
    summary(route, link),
    blocked_at && waysPast(route, link, isChosen),
    html("ol", { class: "sheet" }, cards),
    actions(
      next &&
        linkButton(
          `On to round ${next.round}`,
          link.with({ ...onward, last_round: null, plan: null, widen: null }),
        ),
      blocked_at &&
        linkButton("Identify the next board", linkTo("identify", stageAfter(blocked_at, link))),
    ),
    note(`Frames leave out menus, setups, the screens between stages and lag. Book ${route.book}.`),
  ];
}

/** @param {import("../replies.js").Place} place @param {Link} link */
function stageAfter({ round, stage }, link) {
  const place = stage < 10 ? { round, stage: stage + 1 } : { round: round + 1, stage: 1 };
  return { ...place, ...link.pick("speed") };
}
