// A route as a sheet: how to start, how to play, and each stage's pictures.

import { picture, planLine, strip } from "../board/picture.js";
import { chosen } from "../choices.js";
import { html } from "../dom.js";
import { LAST_ROUND, PLAYER, UNSTEERED, isByHand, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { blockage, reasonInWords } from "../parts/blockage.js";
import { linkButton } from "../parts/buttons.js";
import { expertKey } from "../parts/console.js";
import { actions, card, cardHead, figures, note, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { isUnlikely, slowAdvice } from "../parts/slow-advice.js";
import { RESCUE } from "../parts/verdict.js";
import { aimInWords, isHardToHit } from "../ranking.js";
import { sheetOf } from "../sheet-text.js";
import { counted, percent, pressInWords, stageName, time } from "../words.js";
import { comparison } from "./own-sheet/comparison.js";
import { editButton, sheetEditor, takeEditNews } from "./own-sheet/editing.js";
import { ownership } from "./own-sheet/ownership.js";
import { badgeOf, clockLink, followLink, ownPlanCount, stageQuery } from "./run.js";

/** @import { Content } from "../dom.js" */
/** @import { Found } from "./run.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Backup, Route, RouteStage } from "../replies.js" */

const NOTATION_KEY =
  "R1 shifts row 1 right, L1 left, U2 column 2 up and D2 down: hold A and press that way. Rows count from the top and columns from the left, from 0, on the board as it then stands. An arrow's number is its turn. At a Wait, play nothing until the new line appears or lands.";

/** @param {Backup} backup */
function backupItem(backup) {
  const { pattern, chance, dead, plan } = backup;
  const words = `${percent(chance)}${dead ? ", dead" : ""}${plan === null ? ", with no plan" : ""}`;
  return html(
    "li",
    {},
    picture(pattern),
    html("div", {}, html("small", {}, words), planLine(backup)),
  );
}

/** @param {Backup[] | null} backups */
function backupList(backups) {
  if (!backups?.length) return null;
  return html(
    "div",
    { class: "backups" },
    note("Or one of these shapes may come:"),
    html("ul", {}, backups.map(backupItem)),
  );
}

/**
 * @param {RouteStage} stage @param {boolean} isGiven @param {Query} query
 * @param {(slot: HTMLElement) => Content} edit Makes the button that edits the plan. @param {AbortSignal} signal
 */
async function stageCard(stage, isGiven, query, edit, signal) {
  const slot = html("div", { class: "stack" });
  const { state, plan, reason, cues } = stage;
  const pictures = await strip({ state }, stage, signal);
  const name = stageName(stage);
  /** @param {string} label @param {string} href */
  const open = (label, href) => html("a", { href, "aria-label": `${label} ${name}` }, label);
  const trust = badges((plan !== null || stage.verdict) && badge(badgeOf(stage, isGiven)), stage);
  const isDead = reason && !["too_slow", "plan_does_not_clear"].includes(reason.code);
  return html(
    "li",
    { class: "card stage" },
    cardHead(name, plan !== null && figures(cues ? { ...stage, max_pace: null } : stage)),
    pictures,
    reason && html("p", { class: "blockage" }, `Blocked: ${reasonInWords(reason)}.`),
    isDead &&
      note(
        RESCUE,
        " The boards after it then depend on your timing, so follow the run from there.",
      ),
    slot,
    backupList(stage.backups),
    html(
      "div",
      { class: "stage-foot" },
      trust,
      actions(
        open("Step through", linkTo("watch", stageQuery(query, stage))),
        open("Play", linkTo("play", stageQuery(query, stage))),
        open("Clock", clockLink(query, stage)),
        stage.round <= LAST_ROUND && open("Follow", followLink(query, stage)),
        edit(slot),
      ),
    ),
  );
}

/** When to press Start. @param {Route} route */
function press({ stages: [{ menu_count = null }], plan_window, blocked_at }) {
  if (menu_count === null) return null;
  const aim = plan_window && !blocked_at ? `${aimInWords(menu_count, plan_window)} ` : "";
  return aim + pressInWords(menu_count);
}

/** Describes how the route must be played. @param {Route} route @param {Link} link */
function demands({ stages, pace, tap, max_pace }, link) {
  const cues =
    "Each Wait is a cue: hold still until that new line of cookies appears at the edge, then play on.";
  if (link.get("steer") === "safe") {
    const [think, walk, slips] = PLAYER.map((name) => Number(link.get(name)));
    const runner = `thinks for ${time(think)} a shift, takes ${time(walk)} a step of the cursor and makes ${slips} wrong shifts in 1,000`;
    return `Chances and times are for a simulated runner who ${runner}. A stage's chance is how often that runner gets the sheet's next board. ${cues}`;
  }
  if (pace !== null) {
    const limits = `up to ${time(pace)} before each shift, and ${time(tap)} for each step of the cursor`;
    return `You may take ${limits}; the times shown are the slowest. ${cues}`;
  }
  if (link.get("steer") === "hurry" || stages.some(({ plan }) => /[BW]/.test(plan ?? ""))) {
    const warning = html("strong", {}, "This is a TAS route: it needs frame-perfect input.");
    return [warning, " B means hold B, and W30 means wait 30 frames."];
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
      : figures(route, link.get("until")),
    badges(proved > 0 && badge(proved === plans ? "optimal" : "partly_proved", proofs), route),
    when && html("p", { class: "press" }, when),
    html("p", { class: "demands" }, demands(route, link)),
  );
}

/**
 * The notice for a blocked route, with links to routes that get further.
 * @param {Route} route @param {Link} link @param {boolean} isChosen
 */
function blockedNotice(route, link, isChosen) {
  const where = route.blocked_at && stageName(route.blocked_at);
  const lead = isChosen
    ? undefined
    : `Every count is blocked, and this one gets furthest, to ${where}`;
  const through = link.with({ incoming: "use", ...(isByHand(link.get("steer")) && UNSTEERED) });
  const more = link.get("incoming") !== "use" && linkButton("Play through it, as a TAS", through);
  return blockage(route, link, { lead, more });
}

/**
 * Offers the recommended count, if a person can hardly hit the chosen one.
 * @param {Found} found @param {Link} link
 */
function narrowWindow({ route, isChosen }, link) {
  if (link.has("sheet") || !isChosen || link.get("steer") !== "safe" || !isHardToHit(route))
    return null;
  return notice(
    `Count ${route.stages[0].menu_count} leaves little room for an early or late press.`,
    linkButton("Open the recommended count", link.with({ menu_count: null, plan: null })),
  );
}

/** @param {Found} found @param {Link} link @param {AbortSignal} signal */
export async function sheet(found, link, signal) {
  const { query, route, isChosen } = found;
  const [given, written, isSlow] = [
    link.all("plan").length,
    sheetOf(route, query),
    isUnlikely(route, link),
  ];
  // Rounds that the runner will seldom reach are not worth their pages, unless the sheet is theirs.
  const isCut = isSlow && !link.has("sheet") && link.get("rows") !== "all";
  const lastShown = isCut ? (route.reach ?? route.stages[0]).round : route.last_round;
  const shown = route.stages.filter(({ round }) => round <= lastShown);
  const ownPlans = ownPlanCount(query);
  const cards = await Promise.all(
    shown.map((stage, index) => {
      const edit = (/** @type {HTMLElement} */ slot) =>
        written && !stage.reason && editButton(written, stage, slot, link);
      return stageCard(stage, index < ownPlans, query, edit, signal);
    }),
  );
  const beside = new Region(signal, { aside: true });
  if (link.has("sheet") && link.get("steer") === "safe")
    beside.load((latest) => comparison(found, link, latest));
  const { next, blocked_at } = route;
  const after = blocked_at && stageAfter(route.stages[route.stages.length - 1]);
  const fromNext = { state: next?.state, menu_count: null, round: null, speed: null };
  return [
    given > 0 &&
      notice(
        `This route opens with ${counted(given, "plan")} from the link.`,
        linkButton("Use the best plans", link.with({ plan: null })),
      ),
    isSlow && slowAdvice(route, link),
    summary(route, link),
    !isSlow && (blocked_at ? blockedNotice(route, link, isChosen) : narrowWindow(found, link)),
    ownership(found, link, takeEditNews()),
    beside.element,
    written && sheetEditor(written, link),
    html("p", { class: "note on-paper" }, NOTATION_KEY),
    expertKey(route.stages[0].round),
    html("ol", { class: "sheet" }, cards),
    actions(
      shown.length < route.stages.length &&
        linkButton("Show the later rounds too", link.with({ rows: "all" })),
      next &&
        shown.length === route.stages.length &&
        linkButton(
          `On to round ${next.round}`,
          link.with({ ...fromNext, last_round: null, plan: null, sheet: null, widen: null }),
        ),
      after &&
        !isSlow &&
        after.round <= LAST_ROUND &&
        linkButton("Follow from the next board", linkTo("follow", after)),
    ),
    note(`Frames leave out menus, setups, the screens between stages and lag. Book ${route.book}.`),
  ];
}

/** @param {RouteStage} stage */
function stageAfter({ round, stage, speed }) {
  const place = stage < 10 ? { round, stage: stage + 1 } : { round: round + 1, stage: 1 };
  return { ...place, speed, ...chosen(...PLAYER) };
}
