// How to read the rest of the site.

import { BLANK, COOKIE_NAMES } from "../board/notation.js";
import { strip } from "../board/picture.js";
import { cookieIcon } from "../board/shapes.js";
import { viewLink } from "../choices.js";
import { html } from "../dom.js";
import { BADGES, badge } from "../parts/badges.js";
import { EXPERT_KEY, SHIFTING } from "../parts/console.js";
import { Region } from "../parts/region.js";
import { RESCUE } from "../parts/verdict.js";
import { card, cardHead, heading, note } from "../parts/layout.js";

/** @import { Content } from "../dom.js" */
/** @import { Badge } from "../parts/badges.js" */

const TERMS = [
  ["Shift", "Rotating one row or column by one cell. A line that is all of one kind clears."],
  [
    "New line",
    "A row or a column of cookies that comes in as you play. It first appears at the edge of the screen, and later lands on the board.",
  ],
  ["Dead board", "A board that no shifts can clear until new cookies land."],
  ["Sheet", "A route as you learn it: each stage's board, with the shifts that clear it."],
  [
    "My sheet",
    "The sheet that you chose to learn. It is kept in your browser, and changes only when you say so.",
  ],
  [
    "Menu count",
    "The frames spent in the setup menu, the frame of Start included. After 255 it starts again at 0, so each count comes round every 4.26 s. Counts are valid only from power-on or Reset.",
  ],
  [
    "Window",
    "Neighbouring counts that share the same plans. The wider it is, the more your press may be off.",
  ],
  [
    "Safe sheet",
    "The best sheet for a player who hesitates and makes mistakes. Its chance is how often a simulated runner gets the sheet's boards to the end.",
  ],
  [
    "Cue",
    "An instruction to wait until a new line appears or lands. That steers the run away from dead boards, with no frames to count.",
  ],
  [
    "Frame",
    "1/60 of a second. A stage's frames are for perfect input. Menus, setups, the screens between stages and lag are left out.",
  ],
  [
    "To think",
    "How long you may idle before every shift and still finish before a new line appears, which would change the boards to come.",
  ],
  ["Blocked", `The run meets a board that no shifts clear. ${RESCUE}`],
];

/** How each cookie looks in the game. @type {Record<string, string>} */
const LOOKS = {
  H: "red, with a cream rim",
  F: "round and orange, with a scalloped rim",
  D: "cream, with a red dot",
  C: "two by two, cream and brown or red",
  O: "a cream ring with a hole",
  Y: "matches any kind. Our star is only a symbol for it",
  S: "from Round 11 on. Our drawing is only a symbol for it",
};

/** @param {Content[][]} entries */
function glossary(entries) {
  const pairs = entries.flatMap(([term, meaning]) => [
    html("dt", {}, term),
    html("dd", {}, meaning),
  ]);
  return html("dl", { class: "glossary" }, pairs);
}

/** @param {Badge[]} kinds */
function badgeGlossary(...kinds) {
  return glossary(kinds.map((kind) => [badge(kind), BADGES[kind][1]]));
}

/** @param {AbortSignal} visit */
function notation(visit) {
  const cookies = Object.entries(COOKIE_NAMES)
    .filter(([letter]) => letter !== BLANK)
    .map(([letter, name]) => {
      const words = html("span", {}, html("b", {}, name), `: ${LOOKS[letter]}`);
      return html("li", {}, cookieIcon(letter), html("kbd", {}, letter), words);
    });
  const example = new Region(visit);
  example.load((signal) => strip({ board: "HFD/FDH/DHF" }, { plan: "R1 U0" }, signal));
  const plans = html(
    "p",
    {},
    "This is R1 U0: row 1 right, then column 0 up, and the board that they leave. Rows count from the top and columns from the left, " +
      "both from 0, on the board at that moment. In a steered plan, B holds B and W30 waits 30 frames.",
  );
  return card(
    "notation-guide",
    cardHead("Boards and plans"),
    html("ul", { class: "cookie-key" }, cookies),
    note(
      "The drawings are our own. The colours are those of Round 1, and vary with the television.",
    ),
    note(EXPERT_KEY),
    example.element,
    plans,
    note(SHIFTING),
  );
}

function firstSteps() {
  const steps = [
    ["aim", "Aim", " for the count with the timer, until you land in its window."],
    ["route", "Learn the sheet", ", which you can print."],
    ["drill", "Drill its boards", " until you play them from memory."],
    ["clock", "Practise", " against the game's clock."],
    ["follow", "Follow a run", " beside your console, from any stage if you leave the sheet."],
  ].map(([view, label, rest]) => html("li", {}, html("a", { href: viewLink(view) }, label), rest));
  const live = html("a", { href: viewLink("live") }, "Live");
  return card(
    "first-steps",
    cardHead("Start here"),
    html("p", {}, live, " shows each shift as you play, with nothing to learn. To run by heart:"),
    html("ol", { class: "numbered" }, steps),
  );
}

/** @param {import("../links.js").Link} link */
export function guideView({ signal }) {
  return [
    heading("Guide", "How to read a route, and how far to trust it."),
    firstSteps(),
    html(
      "div",
      { class: "guide" },
      notation(signal),
      card("terms", cardHead("Words"), glossary(TERMS)),
      card(
        "evidence",
        cardHead("Is the board right?"),
        badgeGlossary("measured", "read", "estimated"),
        note("A route shows the weakest evidence of its boards."),
      ),
      card(
        "proofs",
        cardHead("Is the plan the best?"),
        badgeGlossary("optimal", "best_known", "impossible", "by_hand", "cued", "steered"),
        note("Proofs are for one board, among plans of shifts alone with no new cookies landing."),
      ),
    ),
  ];
}
