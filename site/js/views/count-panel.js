// Beside the map: the count that is pointed at, and the counts most worth aiming for.

import { picture } from "../board/picture.js";
import { fill, html } from "../dom.js";
import { badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { card, cardHead, figures, note } from "../parts/layout.js";
import { countSpan, counted, pressInWords, stageName, time } from "../words.js";

/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

/** @param {Ranked} route @param {string} sheet */
function details(route, sheet) {
  const { menu_count, window, blocked_at } = route;
  const leeway =
    window.length > 1
      ? `Counts ${countSpan(window)} all deal this run, a window of ${window.length} frames.`
      : "Its neighbours deal other runs, so the press must be exact.";
  return [
    cardHead(`Count ${menu_count}`, badges(null, route)),
    html("div", { class: "first-board" }, picture(route.board), html("p", {}, leeway)),
    blocked_at
      ? html("p", { class: "blockage" }, `Blocked at ${stageName(blocked_at)}`)
      : figures(route),
    note(pressInWords(menu_count)),
    linkButton("Open its route sheet", sheet, { primary: true }),
  ];
}

/** @param {Ranking} ranking @param {(route: Ranked) => void} preview */
function picks({ middles, objective, sheetOf }, preview) {
  const complete = middles.filter((route) => !route.blocked_at);
  /** Ties go to the better rank. @param {string} title @param {(route: Ranked) => number | null} merit */
  const pick = (title, merit) => {
    const [route] = complete.toSorted((a, b) => (merit(b) ?? -1) - (merit(a) ?? -1));
    if (!route || merit(route) === null) return null;
    const facts = [
      counted(route.shifts ?? 0, "shift"),
      time(route.frames),
      route.max_pace !== null && `${time(route.max_pace)} to think`,
    ];
    const show = () => preview(route);
    const label = html("span", {}, html("b", {}, title), facts.filter(Boolean).join(" · "));
    const width = html("small", {}, `${route.window.length} wide`);
    const attributes = { class: "pick", href: sheetOf(route), onpointerenter: show, onfocus: show };
    return html("a", attributes, html("strong", {}, countSpan(route.window), width), label);
  };
  return (
    complete.length > 0 &&
    card(
      "picks",
      cardHead("Worth aiming for"),
      pick(`Fewest ${objective}`, () => 0),
      objective === "shifts" && pick("Quickest", (route) => -Number(route.frames)),
      pick("Widest window", (route) => route.window.length),
      pick("Most time to think", (route) => route.max_pace),
    )
  );
}

/** @param {Ranking} ranking */
export function countPanel(ranking) {
  const shown = card("preview");
  /** @param {Ranked} route */
  const preview = (route) => fill(shown, details(route, ranking.sheetOf(route)));
  preview(ranking.middles[0]);
  return { element: html("div", { class: "stack" }, shown, picks(ranking, preview)), preview };
}
