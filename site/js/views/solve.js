// Paint or paste any board, or deal a stage's, and solve it.

import { bestPlan, limitsOf, planByHand } from "../advice.js";
import { ask } from "../api.js";
import { BLANK, cellsOf, resized, sizeOf } from "../board/notation.js";
import { CURSOR, Painter } from "../board/painter.js";
import { planLine, strip } from "../board/picture.js";
import { chosen } from "../choices.js";
import { announce, html } from "../dom.js";
import { DEFAULTS, GOAL, PLAYER, START, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { remedyInWords } from "../parts/blockage.js";
import { button, linkButton } from "../parts/buttons.js";
import { expertKey } from "../parts/console.js";
import { form, plainChoices } from "../parts/fields.js";
import { actions, card, cardHead, figures, folded, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { screenshotPicker } from "../parts/screenshot.js";
import { Settings } from "../parts/settings.js";
import { DEAD, RESCUE, adviceInWords, startsDead } from "../parts/verdict.js";
import { counted, paceInWords, percent, stageName } from "../words.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Solution } from "../replies.js" */

const EXAMPLE = "HFDCO/DOHYF/FCODH/OHCFD";
const NO_PLAYER = { think: null, walk: null };
const NO_STAGE = { menu_count: null, state: null, ...NO_PLAYER };

/** @param {Solution} best @param {Query} puzzle @param {AbortSignal} signal */
async function result(best, puzzle, signal) {
  const { plan, start } = best;
  const progress = best.progress?.plan;
  const from = Object.fromEntries(START.map((name) => [name, puzzle[name]]));
  const pictures = await strip(from, { plan: plan ?? progress }, signal);
  const title = "stage" in start ? `The plan for ${stageName(start)}` : "The plan";
  announce(`${plan ?? "No plan"}. ${adviceInWords(best)}`);
  return card(
    "solution",
    cardHead(plan === null ? "No plan" : title, badges(badge(best.verdict), start)),
    plan !== null && figures(best, puzzle.until),
    note(
      adviceInWords(best),
      progress && " Until then, these shifts clear the most cookies that we found possible.",
    ),
    pictures,
    "stage" in start && expertKey(start.round),
    actions(
      (plan !== null || progress) &&
        linkButton("Step through", linkTo("watch", { ...puzzle, plan: plan ?? progress })),
      linkButton("Play it yourself", linkTo("play", puzzle)),
    ),
  );
}

/**
 * The link's `think` and `walk`, or else the visitor's own. They are written into the link, so that
 * whoever is sent it gets the same plan.
 * @param {Link} link
 */
function playerOf(link) {
  const own = chosen(...PLAYER);
  const valueOf = (/** @type {string} */ name) => link.all(name)[0] ?? own[name] ?? DEFAULTS[name];
  const player = { think: valueOf("think"), walk: valueOf("walk") };
  link.update(player);
  return { ...own, ...player };
}

/**
 * A plan with cues, for a stage that shifts alone cannot clear.
 * @param {Link} link @param {AbortSignal} signal
 */
async function resultByHand(link, signal) {
  const puzzle = link.pick(...START);
  const player = playerOf(link);
  const limits = limitsOf(player);
  const found = await planByHand({ ...puzzle, ...link.pick("effort") }, limits, signal);
  const { start, plan, paced_plan, pace, holds } = found;
  const why = startsDead(found)
    ? DEAD
    : "No shifts alone were found that clear this board in time.";
  const terms = `Take up to ${paceInWords(pace)}, and wait for a new line where it says. It clears the stage ${percent(holds ?? 0)} of the time at such timings.`;
  const words =
    plan === null ? `No plan was found for a person.${remedyInWords(found)} ${RESCUE}` : terms;
  announce(`${why} ${words}`);
  return card(
    "solution",
    cardHead(
      plan === null ? "No plan by hand" : "The plan by hand",
      badges(badge(found.verdict), start),
    ),
    html("p", { class: "blockage" }, why),
    note(words),
    planLine(found),
    await strip(puzzle, found, signal),
    "stage" in start && expertKey(start.round),
    actions(
      plan !== null &&
        linkButton("Step through", linkTo("watch", { ...puzzle, plan: paced_plan, paced: 1 })),
      "state" in start &&
        linkButton("Play it against the clock", linkTo("clock", { state: start.state, ...player })),
      linkButton("The frame-perfect plan, for a TAS", link.with({ ...NO_PLAYER, incoming: "use" })),
    ),
  );
}

/** An alert if a painted board has blank cells, or else null. @param {string} board */
function gapsIn(board) {
  const [first, ...more] = cellsOf(board).filter(({ letter }) => letter === BLANK);
  if (!first) return null;
  const others = more.length > 0 ? `, and ${counted(more.length, "more cell")}` : "";
  const words = `Paint row ${first.row}, column ${first.column}${others}, or make the board smaller.`;
  return html("p", { class: "notice bad", role: "alert" }, words);
}

/** @param {Link} link */
export function solveView(link) {
  const isDealt = () => link.has("menu_count") || link.has("state");
  if (!link.has("board") && !isDealt()) link.update({ board: EXAMPLE });
  const region = new Region(link.signal, { link });
  // Edits that wait for pasted text to be read came before Solve, and must not cancel it.
  let isSolveWaiting = false;
  const painter = new Painter(`HFDCOYS${CURSOR}`, link.signal, edited);

  function edited() {
    const entered = { board: painter.text, cursor: painter.cursor };
    const isKnown = entered.board === link.get("board") && entered.cursor === link.get("cursor");
    if (isKnown && link.has("board")) return;
    link.update({ ...NO_STAGE, ...entered, cursor: entered.cursor || null });
    if (isSolveWaiting) return;
    region.show(html("p", { class: "empty" }, "Press Solve when the board is ready."));
  }

  function solve() {
    return region.load(async (signal) => {
      isSolveWaiting = true;
      await painter.ready.finally(() => (isSolveWaiting = false));
      const gaps = !isDealt() && painter.isRead && gapsIn(painter.board);
      if (gaps) return gaps;
      // The link keeps the round and the speed for the next deal, but a board needs neither.
      const puzzle = () => link.pick(...(isDealt() ? START : ["board", "cursor"]), ...GOAL);
      const best = await (isDealt() ? ask("solve", puzzle(), signal) : bestPlan(puzzle(), signal));
      const { board, cursor } = best.start;
      const place = `${cursor.row},${cursor.column}`;
      painter.show(board, link.has("cursor") ? place : "");
      painter.suggestCursor(place);
      if (!isDealt()) link.update({ board, cursor: painter.cursor || null });
      const needsPerson = isDealt() && best.plan === null && link.get("incoming") !== "use";
      return needsPerson ? resultByHand(link, signal) : result(best, puzzle(), signal);
    });
  }

  const settings = new Settings(link, (changes) => {
    link.update(changes);
    solve();
  });
  const dealing = new Settings(link, (changes) => {
    const menu_count = changes.menu_count ?? (link.get("menu_count") || 1);
    // Undo can restore the board that the deal replaces.
    if (!isDealt()) painter.remember();
    link.update({ ...changes, ...NO_STAGE, menu_count, board: null, cursor: null });
    solve();
  });
  painter.show(link.get("board"), link.get("cursor"));
  solve();
  const editor = form(
    "card editor",
    // On a phone the result is under the editor.
    () => solve().then(() => region.element.scrollIntoView({ block: "nearest" })),
    html(
      "div",
      { class: "settings" },
      painter.sizeFields(),
      button("Clear", () => painter.edit(resized("", sizeOf(painter.board)))),
      painter.undoButton,
      painter.unsetButton,
    ),
    painter.element,
    screenshotPicker(link.signal, ({ board, cursor }) => {
      painter.edit(board, cursor ? `${cursor.row},${cursor.column}` : "");
      return solve();
    }),
    html(
      "div",
      { class: "settings" },
      settings.goal(),
      settings.choice("Effort", "effort", plainChoices(["quick", "normal", "deep"])),
    ),
    html("button", { class: "button primary" }, "Solve"),
    folded(
      "Or deal a round's first stage",
      link.has("menu_count"),
      html(
        "div",
        { class: "settings" },
        dealing.menuCount(""),
        dealing.round({ expert: true }),
        dealing.speed(),
      ),
      note("A stage has timers, so its plan can wait for new cookies, as expert rounds must."),
    ),
  );
  return [
    heading(
      "Solve any board",
      "Paint it, type its letters on the grid, or paste it as letters, digits or a screenshot.",
    ),
    html("div", { class: "split editor-first" }, editor, region.element),
  ];
}
