// Beside the map: the count that is picked, and the best window by each measure.

import { picture } from "../board/picture.js";
import { fill, html } from "../dom.js";
import { badges } from "../parts/badges.js";
import { linkButton } from "../parts/buttons.js";
import { card, cardHead, figures, note } from "../parts/layout.js";
import { aimInWords } from "../ranking.js";
import { countSpan, counted, pressInWords, stageName, time } from "../words.js";

/** @import { Ranked } from "../replies.js" */
/** @import { Ranking } from "./counts.js" */

/** @param {Ranked} route @param {Ranking} ranking */
function details(route, { query, best, sheetOf }) {
  const { menu_count, blocked_at } = route;
  const leeway = aimInWords(menu_count, route.plan_window);
  return [
    cardHead(`Count ${menu_count}${route === best ? ", recommended" : ""}`, badges(null, route)),
    html("div", { class: "first-board" }, picture(route.board), html("p", {}, leeway)),
    blocked_at
      ? html("p", { class: "blockage" }, `Blocked at ${stageName(blocked_at)}`)
      : figures(route, query.until),
    note(pressInWords(menu_count)),
    linkButton("Open its route sheet", sheetOf(route), { primary: true }),
  ];
}

/** @param {Ranking} ranking */
function picks({ middles, best, hasCues, sheetOf }) {
  const complete = middles.filter((route) => !route.blocked_at);
  /**
   * The route with the highest score. Ties go to the better rank.
   * @param {string} title @param {(route: Ranked) => number | null} score
   */
  const pick = (title, score) => {
    const [route] = complete.toSorted((a, b) => (score(b) ?? -1) - (score(a) ?? -1));
    if (!route || score(route) === null) return null;
    const facts = [
      `count ${route.menu_count}`,
      counted(route.shifts ?? 0, "shift"),
      time(route.frames),
      hasCues
        ? counted(route.cue_count ?? 0, "cue")
        : route.max_pace !== null && `${time(route.max_pace)} to think`,
    ];
    const window = route.plan_window;
    const label = html("span", {}, html("b", {}, title), facts.filter(Boolean).join(" · "));
    const width = html("small", {}, `${window.length} wide`);
    const attributes = { class: "pick", href: sheetOf(route) };
    return html("a", attributes, html("strong", {}, countSpan(window), width), label);
  };
  return (
    complete.length > 0 &&
    card(
      "picks",
      cardHead("The best windows"),
      pick("Recommended", (route) => Number(route === best)),
      pick("Quickest", (route) => -Number(route.frames)),
      pick("Widest window", (route) => route.plan_window.length),
      hasCues
        ? pick("Fewest cues", (route) => -Number(route.cue_count))
        : pick("Most time to think", (route) => route.max_pace),
    )
  );
}

/** @param {Ranking} ranking */
export function countPanel(ranking) {
  const shown = card("preview");
  /** @param {Ranked} route */
  const show = (route) => fill(shown, details(route, ranking));
  return { element: html("div", { class: "stack" }, shown, picks(ranking)), show };
}
