// What to tell a runner who is too slow for a safe sheet to hold.

import { chosen, keepChoices } from "../choices.js";
import { fill, html } from "../dom.js";
import { PLAYER, linkTo, readLink } from "../links.js";
import { withSheetRefitted } from "../sheet-text.js";
import { scoredRouteOf } from "../views/run.js";
import { paceInWords, stageName, stageOrder } from "../words.js";
import { linkButton } from "./buttons.js";
import { card, cardHead } from "./layout.js";

/** @import { Content } from "../dom.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Route } from "../replies.js" */

/** Under this chance, a sheet is not worth learning to its end. */
export const EVEN_CHANCE = 0.5;

/**
 * Whether the link's runner is unlikely to keep to its safe sheet.
 * @param {Route} route @param {Link} link
 */
export function isUnlikely({ chance, stages }, link) {
  const isTooSlow = stages.at(-1)?.reason?.code === "too_slow";
  return link.get("steer") === "safe" && (isTooSlow || (chance ?? 1) < EVEN_CHANCE);
}

/**
 * A link that changes some settings, and stores them as their fields would.
 * @param {string} label @param {Link} link @param {Query} changes @param {Query} more Changes that are not settings.
 */
export function settingLink(label, link, changes, more = {}) {
  const href = link.with({ ...more, ...withSheetRefitted(link, changes) });
  const element = linkButton(label, href);
  element.addEventListener("click", () => keepChoices(readLink(href), changes));
  return element;
}

/** @param {string} words @param {Content} way */
const item = (words, way) => html("li", {}, html("span", {}, words), way);

/**
 * An item that routes the run with other settings, and offers them only if they get further. Low
 * speed does not always: a quirk of the game's timer brings its lines sooner in Round 1.
 * @param {string} subject @param {HTMLAnchorElement} way @param {Route} route @param {Link} link
 */
function triedItem(subject, way, { reach }, link) {
  const changed = new AbortController();
  link.addEventListener("change", () => changed.abort(), { once: true });
  const element = item(`${subject} may get you further. Working it out…`, way);
  scoredRouteOf(readLink(way.hash), AbortSignal.any([link.signal, changed.signal])).then(
    ({ route: { reach: other } }) => {
      const helps = other && (!reach || stageOrder(other) > stageOrder(reach));
      const result = helps
        ? `would get you through ${stageName(other)}`
        : "would not get you further";
      fill(element, html("span", {}, `${subject} ${result}.`), helps && way);
    },
    // The offer stands, and its own page reports any failure.
    () => fill(element, html("span", {}, `${subject} may get you further.`), way),
  );
  return element;
}

/**
 * @param {Route} route @param {Link} link
 * @param {Query} more Every offered link gets these changes.
 */
export function slowAdvice(route, link, more = {}) {
  const { reach, stages, last_round, workable_think, workable_speed } = route;
  const [{ round, speed }] = stages;
  const pace = paceInWords(Number(link.get("think")));
  const whole = Math.max(reach ? reach.round - Number(reach.stage < 10) : 0, round);
  const slower = !link.has("state") && speed !== "low" && (workable_speed ?? "low");
  const ours =
    link.has("sheet") && link.with({ ...more, last_round, sheet: null, menu_count: null });
  const fewer = whole === round ? `Play Round ${round} alone` : `Play rounds ${round} to ${whole}`;
  const live = linkTo("live", {
    ...chosen(...PLAYER),
    speed,
    think: link.get("think"),
    walk: link.get("walk"),
  });
  return card(
    "slow",
    cardHead(
      reach
        ? `You can expect to get through ${stageName(reach)}`
        : "This sheet is unlikely to hold",
    ),
    html(
      "p",
      {},
      `At ${pace}, a simulated runner keeps to this sheet ${reach ? "that far in at least half" : "through its first stage in under half"} of their runs, and to its end in fewer. New lines appear at other moments than the sheet allows for, and other boards come. Run carries on from any board.`,
    ),
    html(
      "ul",
      {},
      ours && triedItem("Our sheet for your pace", linkButton("Look at it", ours), route, link),
      whole < last_round &&
        item(
          "A shorter run has less to learn, and more chance.",
          settingLink(fewer, link, { last_round: whole }, more),
        ),
      slower &&
        triedItem(
          `Playing at ${slower} speed`,
          settingLink(`Choose ${slower} speed`, link, { speed: slower }, more),
          route,
          link,
        ),
      item(
        "Pause to read: the lines stand still during a pause, so only your time in play counts. Run can show four arrows at a time.",
        !!workable_think &&
          settingLink(`Take ${paceInWords(workable_think)}`, link, { think: workable_think }, more),
      ),
      item(
        "Live shows each shift as you play, with nothing to learn.",
        linkButton("Open Live", live),
      ),
    ),
  );
}
