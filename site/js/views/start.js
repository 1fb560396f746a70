// The first page: what the site is for, Live, the safe sheet, and the four steps of a run.

import { viewLink } from "../choices.js";
import { html } from "../dom.js";
import { PLAYER, ROUTE, linkTo } from "../links.js";
import { blockage } from "../parts/blockage.js";
import { linkButton } from "../parts/buttons.js";
import { consoleSteps } from "../parts/console.js";
import { form } from "../parts/fields.js";
import { actions, card, cardHead, figures, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { isUnlikely, slowAdvice } from "../parts/slow-advice.js";
import { aimInWords } from "../ranking.js";
import { recordsCard } from "../records/transfer.js";
import { counted, percent } from "../words.js";
import { lessonsOf } from "./drill/lessons.js";
import { ownership } from "./own-sheet/ownership.js";
import { scoredRouteOf, spanInWords } from "./run.js";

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
  const found = await scoredRouteOf(link, signal);
  const { route } = found;
  const { chance, plan_window, stages } = route;
  if (isUnlikely(route, link)) return [slowAdvice(route, link), ownership(found, link)];
  if (route.blocked_at) return blockage(route, link);
  const odds = `The sheet is a route to learn by heart. A simulated runner with the settings below keeps to it in ${percent(chance ?? 0)} of runs`;
  const summary = card(
    "summary",
    cardHead(`The ${link.has("sheet") ? "" : "safe "}sheet for ${spanInWords(route)}`),
    figures(route),
    note(TERMS),
    html(
      "p",
      { class: "demands" },
      `${odds}. It has ${counted(lessonsOf(route).length, "board")} to learn.`,
    ),
    plan_window &&
      html("p", { class: "press" }, aimInWords(Number(stages[0].menu_count), plan_window)),
    actions(linkButton("Choose another count on the map", viewLink("counts"))),
  );
  return [summary, ownership(found, link)];
}

/** The steps of a run, each on the sheet that the page shows. @param {Link} link */
function steps(link) {
  const run = link.pick(...ROUTE);
  const last_round = link.get("last_round") || link.get("round");
  const followed = { ...link.pick("menu_count", "round", "speed", ...PLAYER, "sheet"), last_round };
  const step = (/** @type {string[]} */ [view, title, words], /** @type {number} */ index) =>
    html(
      "li",
      {},
      html(
        "a",
        { class: "card", href: linkTo(view, view === "follow" ? followed : run) },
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
    // A count that suited the old settings may have a narrow window with the new.
    const keepsSheet = link.has("sheet") && changes.sheet !== null;
    link.update({ ...changes, ...(!keepsSheet && { menu_count: null }) });
    load();
  });
  const live = linkButton("Open Live", "", { primary: true });
  settings.follow(() => {
    live.href = linkTo("live", link.pick("speed", ...PLAYER));
    path.replaceChildren(...steps(link));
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
    recordsCard(link),
    note("Do you have an emulator's movie? ", html("a", { href: "#/movie" }, "Review it"), "."),
    note("Nobody has played these sheets on the cartridge yet, so try Round 1 first. ", trust, "."),
  ];
}
