// Enters the board as it now stands, after a wrong shift or a landing, and gets a hint for it.

import { Problem, ask } from "../../api.js";
import { BLANK, drawable, resized, sizeOf } from "../../board/notation.js";
import { Painter } from "../../board/painter.js";
import { gallery, tile } from "../../board/picture.js";
import { html } from "../../dom.js";
import { button } from "../../parts/buttons.js";
import { form } from "../../parts/fields.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { reverseOf } from "../faults.js";
import { landedBoard, replayed, slippedBoards, withBlankLine } from "./mishaps.js";
import { pageIndex, pagesOf, showsAll } from "./pages.js";
import { isSeen } from "./run.js";
import { AFTER_LANDING } from "./stage.js";

/** @import { Link } from "../../links.js" */
/** @import { NextBoard, Place } from "../../replies.js" */
/** @import { Run } from "./run.js" */

const HELP =
  "Paint or type every cookie. Pausing the game stops its clock but hides the cookies, so take a row at a time.";

/** Whether `text` has every cookie of a board. @param {string} text */
export const isWhole = (text) => isSeen(text) && !text.includes(BLANK);

/** @param {string} board @param {Place} place @param {Link} link @param {AbortSignal} signal */
function hintFor(board, { round, stage }, link, signal) {
  return ask("hint", { board, round, stage, ...link.pick("speed", "think", "walk") }, signal);
}

/**
 * The link's `now` with its hint, in place of the board that was dealt.
 * @param {NextBoard} dealt @param {Place} place @param {Link} link @param {AbortSignal} signal
 */
export async function hinted(dealt, place, link, signal) {
  const text = link.get("now");
  const board = drawable(text) ?? (await ask("read", { board: text }, signal)).board;
  const { plan, then } = await hintFor(board, place, link, signal);
  /** @type {NextBoard} */
  const shown = { ...dealt, board, plan, state: null, cues: null, cue_events: null, dead: false };
  const caution =
    then === "wait"
      ? `This hint does not clear the board. ${AFTER_LANDING}`
      : "This is a hint, and the next board may not be the sheet's.";
  return { shown, caution };
}

/**
 * @param {NextBoard} shown The board and plan that were on the screen. @param {Place} place @param {Run} run @param {Link} link
 * @param {{use: (board: string) => void, cancel: (advice?: string) => void, on: (() => void) | null}} handlers @param {AbortSignal} signal
 */
export async function boardEditor(shown, place, run, link, { use, cancel, on }, signal) {
  const [replay, pages] = await Promise.all([
    replayed(shown, signal),
    run.pictures(shown).then(pagesOf),
  ]);
  const count = replay.shifts.length;
  const span = (!showsAll(link) && pages[pageIndex(pages, link)]) || { first: 0, end: count };
  const hasLanded = link.has("landed");
  const report = new Region(signal, { aside: true });
  const solve = () =>
    report.load(async (latest) => {
      await painter.ready;
      if (painter.isRead && !isWhole(painter.board))
        throw new Problem("Paint every cookie, or make the board smaller.", false);
      // A board that the API refuses must stay in the editor.
      await hintFor(painter.text, place, link, latest);
      use(painter.board);
      return null;
    });
  const painter = new Painter(`HFDCOY${BLANK}`, signal, () =>
    link.update({ edit: painter.text || BLANK }),
  );
  const { width, height } = sizeOf(shown.board);
  const entered = [link.get("edit"), !isWhole(link.get("now")) && link.get("now")].find(
    (it) => it && isSeen(it),
  );
  // With the whole plan on the screen, a plan that waits for a line has probably been played.
  const first = showsAll(link) && replay.left ? count : span.first;
  painter.show(
    entered ||
      (hasLanded
        ? landedBoard(replay, first)
        : resized("", { width, height: Math.max(height - 1, 1) })),
  );
  const cells = painter.element.querySelectorAll(".paint-grid button");
  cells[Math.max(painter.board.replaceAll("/", "").indexOf(BLANK), 0)]?.setAttribute(
    "data-focus",
    "",
  );

  const slips = hasLanded ? [] : await slippedBoards(replay, span, signal);
  const tiles = slips.map(({ board, slip, turn, hasCleared }) => {
    const undo = `Nothing cleared. Shift it back with ${reverseOf(slip)}, and play on from arrow ${turn}.`;
    return tile(board, `${slip} for arrow ${turn}`, () => (hasCleared ? use(board) : cancel(undo)));
  });
  const cancelButton = button("Cancel", () => cancel());
  const landing = (/** @type {"row" | "column"} */ axis) =>
    button(`New ${axis}`, () => painter.edit(withBlankLine(painter.board, axis)));
  const editor = form(
    "card editor",
    solve,
    cardHead(
      tiles.length > 0 ? "Or enter it" : "The board now",
      actions(hasLanded && [landing("row"), landing("column")], tiles.length === 0 && cancelButton),
    ),
    painter.element,
    report.element,
    html("div", { class: "settings" }, painter.sizeFields(), painter.undoButton),
    note(HELP),
    actions(on && button("On to the next stage", on)),
    html("button", { class: "button primary solving" }, "Solve"),
  );
  const likely = card(
    "came",
    cardHead("Which is it now?", tiles.length > 0 && cancelButton),
    gallery(tiles),
  );
  return html(
    "div",
    { class: "split editor-first recovering" },
    tiles.length > 0 && likely,
    editor,
  );
}
