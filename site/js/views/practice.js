// What stepping through a plan and playing a board have in common.

import { ask } from "../api.js";
import { fill, html } from "../dom.js";
import { linkTo } from "../links.js";
import { linkButton } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { pageTitle, retitle } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { bestCount } from "../windows.js";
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

/** The two ways to practise the link's board. @param {Link} link */
function modesOf(link) {
  /** @param {"watch" | "play"} view @param {string} label */
  const mode = (view, label) =>
    view === link.view
      ? html("span", { "aria-current": "page" }, label)
      : html("a", { href: sameBoard(view, link) }, label);
  return [mode("watch", "Step through"), mode("play", "Play it yourself")];
}

/**
 * @param {Link} link @param {string} purpose
 * @param {(best: Solution, signal: AbortSignal) => Promise<Content>} build
 */
export function practiceView(link, purpose, build) {
  const isFromMenu = !link.has("state") && !link.has("board");
  const [title, modes] = [pageTitle(purpose), html("div", { class: "segments" }, modesOf(link))];
  const region = new Region(link.signal);
  const settings = new Settings(link, () => {
    link.update({ plan: null, step: null, last_round: null });
    load();
  });
  const count = settings.menuCount();

  function load() {
    region.load(async (signal) => {
      if (isFromMenu && !link.has("menu_count")) {
        link.update({ menu_count: await bestCount(link, signal) });
        for (const input of count.querySelectorAll("input")) input.value = link.get("menu_count");
      }
      fill(modes, modesOf(link));
      const best = await ask("solve", link.pick(...START, ...GOAL), signal);
      const subject = "stage" in best.start ? `stage ${stageName(best.start)}` : "a board";
      retitle(title, `${purpose} ${subject}`);
      return build(best, signal);
    });
  }

  load();
  const fields = [count, settings.round(), settings.speed(), settings.goal()];
  return [
    html("div", { class: "heading beside" }, title, modes),
    isFromMenu && form("settings practice", load, fields),
    region.element,
  ];
}
