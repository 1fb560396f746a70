// Beside the map: the count that is picked, and the counts most worth aiming for.

import { picture } from "../board/picture.js";
import { fill, html } from "../dom.js";
import { badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { card, cardHead, figures, note } from "../parts/layout.js";
import { middleOf, windowOf } from "../ranking.js";
import { countSpan, counted, pressInWords, stageName, time } from "../words.js";

/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

/** @param {Ranked} route */
function leewayOf(route) {
  const window = windowOf(route);
  if (window.length === 1) return "Its neighbours deal other runs, so the press must be exact.";
  const isOneRun = window.length <= route.window.length;
  const likeness = isOneRun
    ? "deal this run"
    : "take the same plans, though the cookies may differ";
  return `Counts ${countSpan(window)} all ${likeness}: a window of ${window.length} frames.`;
}

/** @param {Ranked} route @param {string} sheet */
function details(route, sheet) {
  const { menu_count, blocked_at } = route;
  const [leeway, aim] = [leewayOf(route), middleOf(windowOf(route))];
  return [
    cardHead(`Count ${menu_count}`, badges(null, route)),
    html("div", { class: "first-board" }, picture(route.board), html("p", {}, leeway)),
    blocked_at
      ? html("p", { class: "blockage" }, `Blocked at ${stageName(blocked_at)}`)
      : figures(route),
    note(aim !== menu_count && `Aim for ${aim}, its middle. `, pressInWords(aim)),
    linkButton("Open its route sheet", sheet, { primary: true }),
  ];
}

/** @param {Ranking} ranking */
function picks({ middles, objective, sheetOf }) {
  const isByHand = middles[0].pace !== null;
  const complete = middles.filter((route) => !route.blocked_at);
  /** Ties go to the better rank. @param {string} title @param {(route: Ranked) => number | null} merit */
  const pick = (title, merit) => {
    const [route] = complete.toSorted((a, b) => (merit(b) ?? -1) - (merit(a) ?? -1));
    if (!route || merit(route) === null) return null;
    const facts = [
      counted(route.shifts ?? 0, "shift"),
      time(route.frames),
      isByHand
        ? counted(route.cue_count ?? 0, "cue")
        : route.max_pace !== null && `${time(route.max_pace)} to think`,
    ];
    const window = windowOf(route);
    const label = html("span", {}, html("b", {}, title), facts.filter(Boolean).join(" · "));
    const width = html("small", {}, `${window.length} wide`);
    const attributes = { class: "pick", href: sheetOf(route) };
    return html("a", attributes, html("strong", {}, countSpan(window), width), label);
  };
  return (
    complete.length > 0 &&
    card(
      "picks",
      cardHead("Worth aiming for"),
      objective === "shifts" && pick("Fewest shifts", () => 0),
      pick("Quickest", (route) => -Number(route.frames)),
      pick("Widest window", (route) => windowOf(route).length),
      isByHand
        ? pick("Fewest cues", (route) => -Number(route.cue_count))
        : pick("Most time to think", (route) => route.max_pace),
    )
  );
}

/** @param {Ranking} ranking */
export function countPanel(ranking) {
  const shown = card("preview");
  /** @param {Ranked} route */
  const show = (route) => fill(shown, details(route, ranking.sheetOf(route)));
  return { element: html("div", { class: "stack" }, shown, picks(ranking)), show };
}
