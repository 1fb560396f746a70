// One board of the catalogue: its best plans, where it appears, and ways to practise it.

import { askPattern } from "../../api.js";
import { picture, strip } from "../../board/picture.js";
import { chosen } from "../../choices.js";
import { html } from "../../dom.js";
import { PLAYER, linkTo } from "../../links.js";
import { badge, badges } from "../../parts/badges.js";
import { linkButton } from "../../parts/buttons.js";
import { actions, card, cardHead, figures, heading, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { DEAD } from "../../parts/verdict.js";
import { counted, stageName, time } from "../../words.js";
import { sizeName } from "./list.js";

/** @import { Link } from "../../links.js" */
/** @import { PatternDetail } from "../../replies.js" */

/** @param {PatternDetail} board */
function summary(board) {
  const { pattern, state, dead, kinds } = board;
  // A dead board is cleared by incoming cookies, which only a stage has.
  const start = dead ? { state } : { board: pattern };
  return card(
    "specimen",
    cardHead(`${sizeName(board)}, ${counted(kinds, "kind")}`),
    picture(pattern),
    html("p", { class: "notation" }, pattern),
    dead && html("p", { class: "blockage" }, DEAD),
    actions(
      linkButton("Solve", linkTo("solve", start), { primary: true }),
      linkButton("Play it yourself", linkTo("play", start)),
      linkButton("Play it against the clock", linkTo("clock", { state, ...chosen(...PLAYER) })),
    ),
  );
}

/** A card for each objective's plan, or one if both have the same. @param {PatternDetail} board @param {AbortSignal} signal */
function bestPlans({ pattern, dead, fewest_shifts, fewest_frames }, signal) {
  /** @param {string} title @param {typeof fewest_shifts} best */
  const planCard = async (title, { verdict, plan, shifts, frames }) =>
    card(
      "solution",
      cardHead(title, badges(badge(verdict), { board: pattern })),
      figures({ shifts, frames, max_pace: null }),
      await strip({ board: pattern }, { plan }, signal),
    );
  if (dead) return [];
  const isSame =
    fewest_shifts.plan === fewest_frames.plan && fewest_frames.verdict === fewest_shifts.verdict;
  return isSame
    ? [planCard("Fewest shifts and frames", fewest_shifts)]
    : [planCard("Fewest shifts", fewest_shifts), planCard("Fewest frames", fewest_frames)];
}

/** @param {PatternDetail} board */
function planList({ pattern, alternatives }) {
  /** @param {(typeof alternatives)[number]} alternative */
  const row = ({ plan, shifts, frames }) =>
    html(
      "li",
      {},
      html("a", { class: "notation", href: linkTo("watch", { board: pattern, plan }) }, plan),
      html("small", {}, `${counted(shifts, "shift")}, ${time(frames)}`),
    );
  const list = html("ul", { class: "entries" }, alternatives.map(row));
  return alternatives.length > 0 && card("", cardHead("Plans to step through"), list);
}

/** @param {PatternDetail} board */
function places({ stages }) {
  /** @param {(typeof stages)[number]} place */
  const row = ({ round, stage, deals }) =>
    html(
      "li",
      {},
      html("a", { href: linkTo("boards", { round, stage }) }, stageName({ round, stage })),
      html("small", {}, `${deals} of 256`),
    );
  return card(
    "",
    cardHead("Where it appears"),
    html("ul", { class: "entries places" }, stages.map(row)),
    note(
      "Each figure is how many of the random number's 256 values deal this board in that stage. It is not your chance, since the way you play decides the value.",
    ),
  );
}

/** @param {Link} link */
export function boardPage(link) {
  const region = new Region(link.signal);
  region.load(async (signal) => {
    const board = await askPattern(link.get("id"), link.pick("round", "stage"), signal);
    const plans = await Promise.all(bestPlans(board, signal));
    return html(
      "div",
      { class: "split editor-first" },
      summary(board),
      html("div", { class: "stack" }, plans, places(board), planList(board)),
    );
  });
  const all = html(
    "a",
    { href: linkTo("boards", link.pick("round", "stage")) },
    "See the other boards",
  );
  return [
    heading("One board", "It may come with other kinds of cookie in the same places. ", all, "."),
    region.element,
  ];
}
