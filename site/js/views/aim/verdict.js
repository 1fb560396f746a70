// Says whether a try hit the window. A board may come on counts inside and outside it, and then
// only a later board can tell.

import { ask } from "../../api.js";
import { gallery, planLine, strip, tile, withCues } from "../../board/picture.js";
import { announce, html } from "../../dom.js";
import { PLAYER, linkTo } from "../../links.js";
import { linkButton } from "../../parts/buttons.js";
import { actions, note } from "../../parts/layout.js";
import { countsIn, marginsOf } from "../../ranking.js";
import { spansOf, stageName } from "../../words.js";
import { ANY_SPREAD } from "../follow/run.js";
import { departureOf } from "../run.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { CountWindow, Deal, Route } from "../../replies.js" */

/** @typedef {{count: number, window: CountWindow, route: Route, query: Query}} Target */
/** @typedef {{count: number, deal: Deal}} Candidate A count that fits the boards so far, and its last deal. */
/** @typedef {{boards: string[], candidates: Candidate[]}} Evidence */

/**
 * The link to Run, at the last board seen.
 * @param {Target} target @param {string[]} boards @param {boolean} isIn @param {Link} link
 */
function runLink({ count, window, route }, boards, isIn, link) {
  const run = {
    menu_count: count,
    last_round: route.last_round,
    ...link.pick("round", "speed", ...PLAYER),
  };
  const spread = isIn ? Math.min(Math.max(...marginsOf(count, window)), ANY_SPREAD) : ANY_SPREAD;
  return linkTo(boards.length > 1 ? "identify" : "follow", {
    ...run,
    spread,
    board: boards,
    ...link.pick("sheet"),
  });
}

/**
 * Each next board, with the candidates that get it by the sheet's plan.
 * @param {Candidate[]} candidates @param {string} plan @param {AbortSignal} signal
 */
async function nextBoards(candidates, plan, signal) {
  const play = async (/** @type {Candidate} */ { count, deal }) => {
    const { next } = await ask("simulate", { state: deal.state, plan }, signal);
    return next ? [{ count, deal: next }] : [];
  };
  const played = (await Promise.all(candidates.map(play))).flat();
  return [...Map.groupBy(played, ({ deal }) => deal.board)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
}

/**
 * The candidates whose run will leave the sheet. Some counts outside the window keep to it too.
 * @param {Candidate[]} outside @param {Target} target @param {AbortSignal} signal
 */
async function astrayOf(outside, { query }, signal) {
  const departures = await Promise.all(outside.map(({ deal }) => departureOf(query, deal, signal)));
  return outside.filter((_, index) => departures[index]);
}

/** @param {Candidate[]} some */
const countsInWords = (some) =>
  `${some.length > 1 ? "counts" : "count"} ${spansOf(some.map((it) => it.count))}`;

/**
 * @param {Target} target @param {Evidence} evidence @param {Link} link
 * @param {(evidence: Evidence) => void} see Takes the evidence of one more board. @param {AbortSignal} signal
 */
export async function verdict(target, { boards, candidates }, link, see, signal) {
  const [window, { stages }] = [countsIn(target.window), target.route];
  const outside = candidates.filter(({ count }) => !window.includes(count));
  const astray = await astrayOf(outside, target, signal);
  const [isIn, isHit, isMiss] = [
    outside.length === 0,
    astray.length === 0,
    astray.length === candidates.length,
  ];
  const stage = stages[boards.length - 1];
  const isOpen =
    !isMiss && !isIn && (!isHit || outside.length < candidates.length) && stage !== stages.at(-1);
  const [kind, words] = isMiss
    ? ["miss", "Missed. Press Reset, and try again."]
    : isHit
      ? ["hit", isIn ? "In the window. Play on!" : "The sheet works from here. Play on!"]
      : ["unsure", `Not settled yet. Play ${stageName(stage)}, and tap the next board.`];
  const subject = `${boards.length > 1 ? "These boards come" : "This board comes"} on ${countsInWords(candidates)}.`;
  const doubt = isHit
    ? !isIn && `The sheet works on ${countsInWords(outside)} too, outside its window.`
    : !isMiss && `The sheet does not work on ${countsInWords(astray)}.`;
  const label = isHit ? "Follow this run" : "Play it anyway";
  const follow = actions(
    linkButton(label, runLink(target, boards, isIn, link), { primary: isHit }),
  );
  const told = [html("p", { class: `verdict ${kind}` }, words), note(subject, " ", doubt)];
  if (!isOpen) return (announce(words), [...told, follow]);

  const [nexts, pictures] = await Promise.all([
    nextBoards(candidates, withCues(stage), signal),
    strip({ state: candidates[0].deal.state }, stage, signal),
  ]);
  const tiles = nexts.map(([board, fitting]) =>
    tile(board, "", () => see({ boards: [...boards, board], candidates: fitting })),
  );
  announce(words);
  return [
    ...told,
    isHit && follow,
    isHit &&
      note(`To teach the timer which it was, play ${stageName(stage)} and tap the next board.`),
    planLine(stage),
    pictures,
    gallery(tiles),
    note(
      "If yours is not here, a new line appeared or your shifts differed, and it tells nothing.",
    ),
    !isHit && follow,
  ];
}
