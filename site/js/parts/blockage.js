// Why a route is blocked and how to get past, in the same words in every view.

import { chosen } from "../choices.js";
import { PLAYER, SAFE } from "../links.js";
import { paceInWords, stageName } from "../words.js";
import { notice } from "./layout.js";
import { isUnlikely, settingLink, slowAdvice } from "./slow-advice.js";

/** @import { Content } from "../dom.js" */
/** @import { Link, Query } from "../links.js" */
/** @import { Reason, Remedy, Route } from "../replies.js" */

/**
 * The reason, without the API's advice on pace, which is worded for programs.
 * @param {Reason} reason
 */
export function reasonInWords({ code, detail }) {
  if (code === "too_slow") return "new cookies come too soon for a player this slow";
  if (code === "plan_does_not_clear") return "the plan does not clear this board";
  return detail.replace(/(; (with|no pace) .*|\.)$/, "");
}

/** @param {Remedy} remedy */
export function remedyInWords({ workable_pace, workable_speed }) {
  const ways = [
    workable_pace !== null && `at ${paceInWords(workable_pace)}`,
    workable_speed && `at your own pace on ${workable_speed} speed`,
  ].filter(Boolean);
  return ways.length > 0 ? ` You would get through ${ways.join(", or ")}.` : "";
}

/**
 * @param {Route} route A blocked route. @param {Link} link
 * @param {{lead?: string, changes?: Query, more?: Content}} options Every offered link gets `changes`.
 */
export function blockage(route, link, { lead, changes = {}, more } = {}) {
  if (isUnlikely(route, link)) return slowAdvice(route, link, changes);
  const { blocked_at, workable_pace, workable_speed, stages } = route;
  const [{ reason }, steer] = [stages[stages.length - 1], link.get("steer")];
  /** @param {string} label @param {Query} way */
  const offer = (label, way) => settingLink(label, link, way, changes);
  const speed = !link.has("state") && workable_speed;
  const where = lead ?? `This route is blocked at ${blocked_at && stageName(blocked_at)}`;
  return notice(
    `${where}${reason ? `: ${reasonInWords(reason)}` : ""}.${remedyInWords(route)}`,
    workable_pace !== null && offer(`Take ${paceInWords(workable_pace)}`, { pace: workable_pace }),
    speed && offer(`Choose ${speed} speed`, { speed }),
    steer !== "safe" &&
      offer("Take the safe sheet", { ...SAFE, ...chosen(...PLAYER), incoming: null }),
    more,
  );
}
