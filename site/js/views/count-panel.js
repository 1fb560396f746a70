// Beside the map: the count that is picked, and the counts most worth aiming for.

import { picture } from "../board/picture.js";
import { fill, html } from "../dom.js";
import { badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { card, cardHead, figures, note } from "../parts/layout.js";
import { aimInWords } from "../ranking.js";
import { countSpan, counted, pressInWords, stageName, time } from "../words.js";

/** @import { Count } from "../ranking.js" */
/** @import { Ranking } from "./counts.js" */

/** @param {Count} route @param {Ranking} ranking */
function details(route, { query, sheetOf }) {
  const { menu_count, blocked_at } = route;
  const leeway = aimInWords(menu_count, route.span);
  return [
    cardHead(`Count ${menu_count}`, badges(null, route)),
    html("div", { class: "first-board" }, picture(route.board), html("p", {}, leeway)),
    blocked_at
      ? html("p", { class: "blockage" }, `Blocked at ${stageName(blocked_at)}`)
      : figures(route, query.until),
    note(pressInWords(menu_count)),
    linkButton("Open its route sheet", sheetOf(route), { primary: true }),
  ];
}

/** @param {Ranking} ranking */
function picks({ middles, hasCues, objective, sheetOf }) {
  const complete = middles.filter((route) => !route.blocked_at);
  /**
   * The route with the highest score. Ties go to the better rank.
   * @param {string} title @param {(route: Count) => number | null} score
   */
  const pick = (title, score) => {
    const [route] = complete.toSorted((a, b) => (score(b) ?? -1) - (score(a) ?? -1));
    if (!route || score(route) === null) return null;
    const facts = [
      `aim for ${route.menu_count}`,
      counted(route.shifts ?? 0, "shift"),
      time(route.frames),
      hasCues
        ? counted(route.cue_count ?? 0, "cue")
        : route.max_pace !== null && `${time(route.max_pace)} to think`,
    ];
    const window = route.span;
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
      objective === "last_press" && pick("Soonest last press", () => 0),
      pick("Quickest", (route) => -Number(route.frames)),
      pick("Widest window", (route) => route.span.length),
      hasCues
        ? pick("Fewest cues", (route) => -Number(route.cue_count))
        : pick("Most time to think", (route) => route.max_pace),
    )
  );
}

/** @param {Ranking} ranking */
export function countPanel(ranking) {
  const shown = card("preview");
  /** @param {Count} route */
  const show = (route) => fill(shown, details(route, ranking));
  return { element: html("div", { class: "stack" }, shown, picks(ranking)), show };
}
