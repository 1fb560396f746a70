// The runs that fit the boards seen so far, and what would tell them apart.

import { ask } from "../api.js";
import { picture, strip } from "../board/picture.js";
import { announce, html } from "../dom.js";
import { linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { button } from "../parts/buttons.js";
import { card, cardHead, note } from "../parts/layout.js";
import { verdictInWords } from "../parts/verdict.js";
import { countSpan, counted } from "../words.js";

/** @import { Query } from "../links.js" */
/** @import { Candidate } from "../replies.js" */

/**
 * @typedef {object} Search
 * @property {Query} run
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
    .map(
      ({ board, counts }) =>
        board &&
        button([picture(board), counted(counts, "count")], () => choose(board), { class: "tile" }),
    );
  return html("div", { class: "gallery" }, tiles);
}

/** @param {Candidate[]} candidates @param {Search} search */
function runs(candidates, { run }) {
  const counts = countsOf(candidates);
  const title =
    candidates.length === 1
      ? `You hit ${counts.length === 1 ? "count" : "one of counts"} ${spansOf(counts)}`
      : `${candidates.length} runs fit, from ${counts.length} counts`;
  announce(title);
  const links = candidates.map(({ menu_counts }) => {
    const href = linkTo("route", { menu_count: menu_counts[0], ...run });
    const isFound = candidates.length === 1;
    return html(
      "a",
      { class: isFound ? "button primary" : "button", href },
      isFound ? "Open its route sheet" : spansOf(menu_counts),
    );
  });
  return [
    cardHead(title),
    links.length <= MOST_LISTED && html("div", { class: "actions runs" }, links),
  ];
}

/** @param {Candidate[]} candidates @param {Search} search @param {AbortSignal} signal */
export async function candidateCards(candidates, search, signal) {
  const { run, seen, choose } = search;
  if (candidates.length === 0) {
    announce("No run fits");
    const advice = "Check the round and the cookies, and leave blank any that you are unsure of.";
    const assumption =
      seen > 2 && " From the third board on, the plans shown here must have been played.";
    return card("found", cardHead("No run fits"), note(advice, assumption));
  }
  const [{ board, state }] = candidates;
  if (candidates.some((it) => it.board !== board)) {
    return card(
      "found",
      runs(candidates, search),
      note(`Which of these was board ${seen}?`),
      gallery(candidates, "board", choose),
    );
  }
  const best = await ask("solve", { state, objective: run.objective }, signal);

  const pictures = await strip(best, signal);
  return [
    card("found", runs(candidates, search)),
    card(
      "solution",
      cardHead(
        best.plan === null ? "This run is blocked" : `Play this on board ${seen}`,
        badges(badge(best.verdict), best.start),
      ),
      pictures,
      best.plan === null && note(verdictInWords(best)),
    ),
    candidates.some((it) => it.next_board) &&
      card(
        "next",
        cardHead("Then pick the board that comes"),
        gallery(candidates, "next_board", (next) => choose(board, next)),
      ),
  ];
}
