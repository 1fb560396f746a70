// How to read the rest of the site.

import { BLANK, COOKIE_NAMES, shiftOf } from "../board/notation.js";
import { picture } from "../board/picture.js";
import { cookieIcon } from "../board/shapes.js";
import { html } from "../dom.js";
import { BY_HAND, linkTo } from "../links.js";
import { BADGES, badge } from "../parts/badges.js";
import { RESCUE } from "../parts/verdict.js";
import { card, cardHead, heading, note } from "../parts/layout.js";

/** @import { Content } from "../dom.js" */
/** @import { Badge } from "../parts/badges.js" */

const TERMS = [
  [
    "Menu count",
    "The frames spent in the setup menu, the frame of Start included, mod 256. It runs from power-on: after a game, switch off and on. Count 0 is a wait of 256.",
  ],
  ["Window", "Neighbouring counts that take the same plans: how far you may miss the press by."],
  [
    "By hand",
    "A route that deals the same boards at any timing up to your pace, which is the longest that you stop before a shift.",
  ],
  [
    "Cue",
    "A place to hold still until a new line appears at the edge. That turns the run away from dead boards, with no frames to count.",
  ],
  [
    "Frames",
    "A stage's play with perfect input, at about 60 a second. Menus, setups, the screens between stages and lag are left out.",
  ],
  [
    "To think",
    "How long you may idle before every shift and still finish before new cookies are drawn, which would change the boards to come.",
  ],
  ["Blocked", `The run meets a board that no shifts clear. ${RESCUE}`],
];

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

function notation() {
  const cookies = Object.entries(COOKIE_NAMES)
    .filter(([letter]) => letter !== BLANK)
    .map(([letter, name]) => html("li", {}, cookieIcon(letter), html("kbd", {}, letter), name));
  const shifts = ["R1", "U0"].flatMap((action) => shiftOf(action) ?? []);
  const plans = html(
    "p",
    {},
    "This is R1 U0: row 1 right, then column 0 up. Rows count from the top and columns from the left, " +
      "both from 0, on the board as it then stands. In a steered plan, B holds B and W30 waits 30 frames.",
  );
  return card(
    "notation-guide",
    cardHead("Boards and plans"),
    html("ul", { class: "cookie-key" }, cookies),
    note("The drawings are our own. The star stands for the Yoshi cookie, which matches any kind."),
    html("div", { class: "first-board" }, picture("HFD/FDH/DHF", { shifts }), plans),
  );
}

function firstSteps() {
  const steps = [
    ["counts", "Choose a count", " with a wide window, so that a near miss deals the same run."],
    ["route", "Learn its route", " from the sheet, and practise each stage from there."],
    ["drill", "Drill its boards", " until you play them from memory."],
    [
      "identify",
      "Identify your run",
      " from any stage if it goes astray, and route on from there.",
    ],
  ].map(([view, label, rest]) => {
    const href = linkTo(view, view === "identify" ? {} : BY_HAND);
    return html("li", {}, html("a", { href }, label), rest);
  });
  return card("first-steps", cardHead("Start here"), html("ol", {}, steps));
}

export function guideView() {
  return [
    heading("Guide", "How to read a route, and how far to trust it."),
    firstSteps(),
    html(
      "div",
      { class: "guide" },
      notation(),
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
