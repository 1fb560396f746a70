// Finds the board that came from its top rows, in the expected stage or in any other.

import { ask } from "../../api.js";
import { BLANK, resized, sizeOf } from "../../board/notation.js";
import { Painter } from "../../board/painter.js";
import { html, range } from "../../dom.js";
import { LAST_ROUND } from "../../links.js";
import { button } from "../../parts/buttons.js";
import { field, form, plainChoices, select } from "../../parts/fields.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { counted, sentence, stageName } from "../../words.js";
import { isSeen } from "./run.js";
import { boardChoices } from "./stage.js";

/** @import { Link } from "../../links.js" */
/** @import { Place } from "../../replies.js" */
/** @import { Run } from "./run.js" */

const MAX_LISTED = 12;

/**
 * @param {Place} expected @param {Run} run @param {Link} link
 * @param {{see: (board: string, other?: Place) => void, cancel: (() => void) | null}} handlers @param {AbortSignal} signal
 */
export async function finder(expected, run, link, handlers, signal) {
  let place = expected;
  const other = () => (stageName(place) === stageName(expected) ? undefined : place);
  const see = (/** @type {string} */ board) => handlers.see(board, other());
  const { stages } = await ask("game", {}, signal);
  const results = new Region(signal);
  const painter = new Painter(`HFDCO${BLANK}`, signal, () => {
    link.update({ find: painter.text || BLANK });
    // Half-typed text is not worth an error.
    if (painter.isRead) search({ isTyping: true });
  });
  const blankRows = () => {
    const { width = 6 } = stages.find((it) => stageName(it) === stageName(place)) ?? {};
    return resized("", { width, height: 2 });
  };

  /** @param {{isTyping?: boolean, takesFirst?: boolean}} how */
  function search({ isTyping = false, takesFirst = false } = {}) {
    results.load(async (latest) => {
      const { trail } = run.here;
      if (!isSeen(painter.text) && (other() || (!trail && link.has("stage")))) {
        return html("p", { class: "empty" }, "Paint or type the top two rows.");
      }
      const { boards, reason } = await run.boards({ trail, board: painter.text }, other());
      latest.throwIfAborted();
      const isWhole =
        painter.isRead && !painter.board.includes(BLANK) && sizeOf(painter.board).height > 1;
      if (boards.length > 0 && (takesFirst || (isTyping && isWhole && boards.length === 1)))
        see(boards[0].board);
      const more = boards.length - MAX_LISTED;
      return card(
        "came",
        cardHead(boards.length > 0 ? "Tap the board that came" : "No board fits"),
        reason && note(sentence(reason.detail)),
        boardChoices(boards.slice(0, MAX_LISTED), see),
        more > 0 && note(`${counted(more, "more board")} would fit. Enter more cookies.`),
      );
    });
  }

  /**
   * A field for the round or the stage. Changing it keeps the entered rows, and the run.
   * @param {"round" | "stage"} name
   */
  const placeField = (name) =>
    select(plainChoices(range(1, LAST_ROUND)), String(place[name]), (value) => {
      place = { round: place.round, stage: place.stage, [name]: Number(value) };
      if (!isSeen(painter.text)) painter.show(blankRows());
      search();
    });
  const entered = link.get("find") || link.get("board");
  painter.show(isSeen(entered) ? entered : blankRows());
  search();
  painter.element.querySelector(".paint-grid button")?.setAttribute("data-focus", "");
  const editor = form(
    "card editor",
    () => search({ takesFirst: isSeen(painter.text) }),
    cardHead("Which board came?", handlers.cancel && button("Cancel", handlers.cancel)),
    html(
      "div",
      { class: "settings" },
      field("Round", placeField("round")),
      field("Stage", placeField("stage")),
    ),
    painter.element,
    actions(html("button", { class: "button primary" }, "Find it"), painter.undoButton),
  );
  return html("div", { class: "split editor-first finder" }, editor, results.element);
}
