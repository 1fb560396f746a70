// What stepping through a plan and playing a board have in common.

import { ask } from "../api.js";
import { html } from "../dom.js";
import { linkTo } from "../links.js";
import { linkButton } from "../parts/buttons.js";
import { pageTitle, retitle } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { stageName } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Link } from "../links.js" */
/** @import { Outcome, Solution } from "../replies.js" */

/** The parameters that say where play starts. */
export const START = ["menu_count", "round", "speed", "state", "board", "cursor"];
/** Those that say which plan is the best. */
export const GOAL = ["objective", "effort"];
/** Those of the route that a stage was opened from, which the next stage keeps. */
const ONWARD = ["last_round", "objective", "steer"];

/** @param {"watch" | "play"} view @param {Link} link @param {string} [plan] */
export function sameBoard(view, link, plan) {
  return linkTo(view, { ...link.pick(...START, ...GOAL, ...ONWARD), plan });
}

/** Where to go once a stage is cleared. @param {Link} link @param {Outcome} outcome */
export function onwardLinks(link, { start, steps, next }) {
  if (!next || !("state" in start)) return [];
  const plan = steps.map(({ action }) => action).join(" ");
  const isPastRoute = next.round > Number(link.get("last_round"));
  const onward = { ...link.pick(...ONWARD), ...(isPastRoute && { last_round: null }) };
  return [
    linkButton(`On to ${stageName(next)}`, linkTo(link.view, { state: next.state, ...onward }), {
      primary: true,
    }),
    linkButton("Route on from this plan", linkTo("route", { state: start.state, ...onward, plan })),
  ];
}

/**
 * @param {Link} link @param {string} purpose
 * @param {(best: Solution, signal: AbortSignal) => Promise<Content>} build
 */
export function practiceView(link, purpose, build) {
  if (!["menu_count", "state", "board"].some((name) => link.has(name)))
    link.update({ menu_count: 1 });
  const title = pageTitle(purpose);
  const region = new Region(link.signal);
  const load = () =>
    region.load(async (signal) => {
      const best = await ask("solve", link.pick(...START, ...GOAL), signal);
      retitle(
        title,
        `${purpose} ${"stage" in best.start ? `stage ${stageName(best.start)}` : "a board"}`,
      );
      return build(best, signal);
    });
  /** @param {"watch" | "play"} view @param {string} label */
  const mode = (view, label) =>
    view === link.view
      ? html("span", { "aria-current": "page" }, label)
      : html("a", { href: sameBoard(view, link) }, label);
  const modes = html(
    "div",
    { class: "segments" },
    mode("watch", "Step through"),
    mode("play", "Play it yourself"),
  );
  load();
  return [html("div", { class: "heading beside" }, title, modes), region.element];
}
