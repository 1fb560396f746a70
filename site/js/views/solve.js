// Paint or paste any board, or deal a stage's, and solve it.

import { bestPlan } from "../advice.js";
import { ask } from "../api.js";
import { BLANK, cellsOf, resized, sizeOf } from "../board/notation.js";
import { CURSOR, Painter } from "../board/painter.js";
import { strip } from "../board/picture.js";
import { announce, html, range } from "../dom.js";
import { GOAL, START, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { button, linkButton } from "../parts/buttons.js";
import { field, form, plainChoices, select } from "../parts/fields.js";
import { actions, card, cardHead, figures, folded, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { adviceInWords } from "../parts/verdict.js";
import { counted, stageName } from "../words.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Solution } from "../replies.js" */

const EXAMPLE = "HFDCO/DOHYF/FCODH/OHCFD";
const NO_STAGE = { menu_count: null, round: null, speed: null, state: null };

/** @param {Solution} best @param {Query} puzzle @param {AbortSignal} signal */
async function result(best, puzzle, signal) {
  const { plan, start } = best;
  const progress = best.progress?.plan;
  const { board, cursor } = puzzle;
  const shown = progress ? await ask("simulate", { board, cursor, plan: progress }, signal) : best;
  const pictures = await strip(shown, signal);
  const title = "stage" in start ? `The plan for ${stageName(start)}` : "The plan";
  announce(`${plan ?? "No plan"}. ${adviceInWords(best)}`);
  return card(
    "solution",
    cardHead(plan === null ? "No plan" : title, badges(badge(best.verdict), start)),
    plan !== null && figures(best),
    note(adviceInWords(best), progress && " These shifts clear the most that we found meanwhile."),
    pictures,
    actions(
      (plan !== null || progress) &&
        linkButton("Step through", linkTo("watch", { ...puzzle, plan: plan ?? progress })),
      linkButton("Play it yourself", linkTo("play", puzzle)),
    ),
  );
}

/** What keeps a painted board from being solved, if anything. @param {string} board */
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
  const sides = /** @type {const} */ (["width", "height"]).map((side) => {
    const resize = async (/** @type {string} */ length) => {
      await painter.ready;
      painter.edit(resized(painter.board, { ...sizeOf(painter.board), [side]: Number(length) }));
    };
    return { side, element: select(plainChoices(range(1, 7)), "1", resize) };
  });

  function showSize() {
    for (const { side, element } of sides) element.value = String(sizeOf(painter.board)[side]);
  }

  function edited() {
    showSize();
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
      showSize();
      const gaps = !isDealt() && painter.isRead && gapsIn(painter.board);
      if (gaps) return gaps;
      const best = await bestPlan(link.pick(...START, ...GOAL), signal);
      const { board, cursor } = best.start;
      const place = `${cursor.row},${cursor.column}`;
      painter.show(board, link.has("cursor") ? place : "");
      painter.suggestCursor(place);
      if (!isDealt()) link.update({ board, cursor: painter.cursor || null });
      showSize();
      return result(best, link.pick(...START, ...GOAL), signal);
    });
  }

  const settings = new Settings(link, (changes) => {
    link.update(changes);
    solve();
  });
  const dealing = new Settings(link, (changes) => {
    const menu_count = changes.menu_count ?? (link.get("menu_count") || 1);
    // The board that it replaces can be had back.
    if (!isDealt()) painter.remember();
    link.update({ ...changes, menu_count, state: null, board: null, cursor: null });
    solve();
  });
  painter.show(link.get("board"), link.get("cursor"));
  showSize();
  solve();
  const editor = form(
    "card editor",
    // On a phone the result is under the editor.
    () => solve().then(() => region.element.scrollIntoView({ block: "nearest" })),
    html(
      "div",
      { class: "settings" },
      field("Width", sides[0].element),
      field("Height", sides[1].element),
      button("Clear", () => painter.edit(resized("", sizeOf(painter.board)))),
      painter.undoButton,
    ),
    painter.element,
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
      "Paint it, type its letters on the grid, or paste it as letters or digits.",
    ),
    html("div", { class: "split editor-first" }, editor, region.element),
  ];
}
