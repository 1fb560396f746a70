// The first page: what the site is for, Live, the safe sheet, and the four steps of a run.

import { viewLink } from "../choices.js";
import { html } from "../dom.js";
import { blockage } from "../parts/blockage.js";
import { linkButton } from "../parts/buttons.js";
import { consoleSteps } from "../parts/console.js";
import { form } from "../parts/fields.js";
import { actions, card, cardHead, figures, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { aimInWords } from "../ranking.js";
import { counted, percent } from "../words.js";
import { routeOf, spanInWords } from "./run.js";

/** @import { Link } from "../links.js" */

const TERMS =
  "A shift rotates one row or column by one cell, and a frame is 1/60 of a second. As you play, new lines of cookies appear at the edge, and later land on the board. A cue tells you to wait for one. That steers the run away from dead boards, which no shifts can clear.";

const LIVE =
  "Share your emulator's window or a capture card, and an arrow shows each shift as you play. There is nothing to aim or to learn.";

const STEPS = [
  ["aim", "Aim", "A timer beeps when to press Start, and learns your console's delay."],
  ["route", "Learn", "The sheet shows every board and how to clear it. Print it, or drill it."],
  ["clock", "Practise", "Play it against the game's clock, and see how you really play."],
  ["follow", "Run", "One stage at a time beside your console, with help after any mistake."],
];

/** @param {Link} link @param {AbortSignal} signal */
async function sheetCard(link, signal) {
  const { route, query } = await routeOf(link, signal);
  const { chance, plan_window, patterns, stages } = route;
  if (route.blocked_at) return blockage(route, link);
  link.update({ menu_count: query.menu_count });
  const odds = `The sheet is a route to learn by heart. A simulated runner with the settings below keeps to it in ${percent(chance ?? 0)} of runs`;
  return card(
    "summary",
    cardHead(`The safe sheet for ${spanInWords(route)}`),
    figures(route),
    note(TERMS),
    html(
      "p",
      { class: "demands" },
      `${odds}. It has ${counted(patterns.length, "board")} to learn.`,
    ),
    plan_window &&
      html("p", { class: "press" }, aimInWords(Number(stages[0].menu_count), plan_window)),
    actions(linkButton("Choose another count on the map", viewLink("counts"))),
  );
}

function steps() {
  const step = (/** @type {string[]} */ [view, title, words], /** @type {number} */ index) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card", href: viewLink(view) },
        html("h2", {}, `${index + 1}. ${title}`),
        note(words),
      ),
    );
  return STEPS.map(step);
}

/** @param {Link} link */
export function startView(link) {
  const region = new Region(link.signal, { link });
  const [path, console] = [html("ol", { class: "path" }), card("console")];
  const load = () => region.load((signal) => sheetCard(link, signal));
  const settings = new Settings(link, (changes) => {
    link.update(changes);
    load();
  });
  const live = linkButton("Open Live", "", { primary: true });
  settings.follow(() => {
    live.href = viewLink("live");
    path.replaceChildren(...steps());
    console.replaceChildren(cardHead("At the console"), consoleSteps(link));
  });
  load();
  const trust = html("a", { href: "#/guide" }, "How far to trust it");
  return [
    heading(
      "Know every board before it comes",
      "In Yoshi's Cookie for the NES, USA release, the time that you spend in the setup menu decides the boards. This site gives you the moment to press Start, and what to play from there.",
    ),
    card(
      "start-here",
      cardHead("Start here: play with a live coach"),
      html("p", {}, LIVE),
      actions(live),
    ),
    html("h2", {}, "Or learn a run by heart"),
    path,
    region.element,
    form("settings", load, settings.rounds(), settings.speed(), settings.player()),
    console,
    note("Nobody has played these sheets on the cartridge yet, so try Round 1 first. ", trust, "."),
  ];
}
