// The runs that fit the boards seen so far, and what would tell them apart.

import { bestPlan } from "../advice.js";
import { picture, strip } from "../board/picture.js";
import { announce, html } from "../dom.js";
import { BY_HAND, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { button, linkButton } from "../parts/buttons.js";
import { card, cardHead, note } from "../parts/layout.js";
import { adviceInWords } from "../parts/verdict.js";
import { countSpan, counted, listed, sentence, stageName, time } from "../words.js";

/** @import { Query } from "../links.js" */
/** @import { Candidate, Found, Solution } from "../replies.js" */

/**
 * @typedef {object} Search
 * @property {Query} run
 * @property {boolean} isFromMenu Whether the first board is the first since power-on.
 * @property {number} seen How many boards were given.
 * @property {(...boards: string[]) => void} choose Puts these in place of the last board.
 */

/** Past this many, a list of runs is no help. */
const MOST_LISTED = 16;

/** @param {Candidate[]} candidates */
const countsOf = (candidates) => candidates.flatMap((it) => it.menu_counts);

/** `4–6, 90`. @param {number[]} counts Lowest first. */
function spansOf(counts) {
  const firsts = counts.filter((count) => !counts.includes(count - 1));
  const lasts = counts.filter((count) => !counts.includes(count + 1));
  return firsts.map((first, index) => countSpan({ first, last: lasts[index] })).join(", ");
}

/**
 * A tile for each board that some of the candidates deal, the likeliest first.
 * @param {Candidate[]} candidates @param {"board" | "next_board"} which @param {(board: string) => void} choose
 */
function gallery(candidates, which, choose) {
  const tiles = [...Map.groupBy(candidates, (it) => it[which])]
    .map(([board, dealing]) => ({ board, counts: countsOf(dealing).length }))
    .sort((a, b) => b.counts - a.counts)
    .map(({ board, counts }) => {
      const label = counts > 0 && counted(counts, "count");
      return board && button([picture(board), label], () => choose(board), { class: "tile" });
    });
  return html("div", { class: "gallery" }, tiles);
}

/** The sheet of a run from power-on, as far as the boards seen reach. @param {Candidate} candidate @param {Search} search */
function sheetOf({ menu_counts, round }, { run }) {
  const last_round = String(run.round) === String(round) || round === 1 ? null : round;
  const menu_count = menu_counts[Math.floor(menu_counts.length / 2)];
  return linkTo("route", { menu_count, ...run, last_round });
}

/** @param {Candidate} candidate @param {boolean} primary */
function routeOn(candidate, primary) {
  const href = linkTo("route", { state: candidate.state, ...BY_HAND });
  return linkButton(`Route by hand from ${stageName(candidate)}`, href, { primary });
}

/** @param {Candidate[]} candidates @param {Search} search */
function titleOf(candidates, { isFromMenu }) {
  const counts = countsOf(candidates);
  if (!isFromMenu)
    return candidates.length === 1 ? "One run fits" : `${candidates.length} runs fit`;
  if (candidates.length > 1) return `${candidates.length} runs fit, from ${counts.length} counts`;
  return `You hit ${counts.length === 1 ? "count" : "one of counts"} ${spansOf(counts)}`;
}

/** What the candidates take for granted about the runner's speed. @param {Candidate[]} candidates @param {Search} search */
function proviso(candidates, { seen }) {
  const [{ lines_drawn }] = candidates;
  if (lines_drawn.length > 0) {
    const where = listed(lines_drawn.map(stageName));
    return `These boards fit only if a new line appeared, as on ${where}, so the run has left its first sheet.`;
  }
  if (seen === 1)
    return "The run goes on as shown only if you clear this board before a new line appears.";
  return "This holds only if you cleared the first board, and each since, before a new line appeared.";
}

/** @param {Candidate[]} candidates @param {Search} search @param {boolean} isSeen Whether the last board is known. */
function runsCard(candidates, search, isSeen) {
  const title = titleOf(candidates, search);
  announce(title);
  const [first] = candidates;
  const hasSheets = search.isFromMenu && first.lines_drawn.length === 0;
  const isFound = candidates.length === 1;
  const sheets = candidates.map((it) =>
    linkButton(isFound ? "Open its route sheet" : spansOf(it.menu_counts), sheetOf(it, search), {
      primary: isFound,
    }),
  );
  const isLikeliest = isSeen && !isFound && !hasSheets;
  return card(
    "found",
    cardHead(title),
    html(
      "div",
      { class: "actions runs" },
      hasSheets && sheets.length <= MOST_LISTED && sheets,
      (isFound || isLikeliest) && routeOn(first, isFound && !hasSheets),
    ),
    (isSeen || search.seen > 1) && note(proviso(candidates, search)),
    isLikeliest && note("That route is the likeliest run's. The next board will tell them apart."),
    !isSeen && note(`Which of these was board ${search.seen}? Paint a few cookies to see fewer.`),
    !isSeen && gallery(candidates, "board", search.choose),
  );
}

/** @param {Solution} best @param {Search} search @param {AbortSignal} signal */
async function planCard(best, { seen }, signal) {
  const title = best.plan === null ? "This run is blocked" : `Play this on board ${seen}`;
  const pace = `Stop for at most ${time(best.max_pace)} before each shift.`;
  return card(
    "solution",
    cardHead(title, badges(badge(best.verdict), best.start)),
    await strip(best, signal),
    note(best.max_pace === null ? adviceInWords(best) : pace),
  );
}

/** @param {Found} found @param {Search} search @param {AbortSignal} signal */
export async function candidateCards(found, search, signal) {
  const { run, seen, choose } = search;
  const candidates = found.candidates.length > 0 ? found.candidates : found.drawn_candidates;
  if (candidates.length === 0) {
    announce("No run fits");
    const advice = "Check the round and the cookies, and leave blank any that you are unsure of.";
    const assumption =
      seen > 2 && " From the third board on, the plans shown here must have been played.";
    const why = found.reason && note(sentence(found.reason.detail));
    const untried = !found.exhaustive && " So much is blank that not every run was tried.";
    return card("found", cardHead("No run fits"), why, note(advice, assumption, untried));
  }
  const [{ board, state }] = candidates;
  const boards = new Set(candidates.map((it) => it.board));
  const late = found.drawn_candidates.filter((it) => !boards.has(it.board));
  if (boards.size > 1 || late.length > 0) {
    const lateCard = card(
      "late",
      cardHead("Or, if a new line appeared"),
      gallery(late, "board", choose),
    );
    return [runsCard(candidates, search, false), late.length > 0 && lateCard];
  }

  const best = await bestPlan({ state, objective: run.objective }, signal);
  return [
    runsCard(candidates, search, true),
    await planCard(best, search, signal),
    candidates.some((it) => it.next_board) &&
      card(
        "next",
        cardHead("Then pick the board that comes"),
        gallery(candidates, "next_board", (next) => choose(board, next)),
        note(
          "If it is none of these, a new line appeared: choose Next board, under Paint or type it.",
        ),
      ),
  ];
}
