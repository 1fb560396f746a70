// Enters and solves the current board, after a wrong shift has cleared a line.

import { ask } from "../../api.js";
import { BLANK, resized, sizeOf } from "../../board/notation.js";
import { Painter } from "../../board/painter.js";
import { planLine, strip } from "../../board/picture.js";
import { html } from "../../dom.js";
import { button } from "../../parts/buttons.js";
import { form } from "../../parts/fields.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { DEAD, RESCUE } from "../../parts/verdict.js";
import { isSeen } from "./run.js";

/** @import { Link } from "../../links.js" */
/** @import { NextBoard } from "../../replies.js" */

/** @param {string} board @param {AbortSignal} signal */
async function planCard(board, signal) {
  const best = await ask("solve", { board, incoming: "use" }, signal);
  const plan = best.plan ?? best.progress?.plan ?? "";
  const why = best.verdict === "impossible" ? DEAD : "No plan was found.";
  return card(
    "solution",
    cardHead(best.plan === null ? "Clear what you can" : "Play this"),
    best.plan === null &&
      html(
        "p",
        { class: "blockage" },
        `${why} ${RESCUE} Enter the board again when a line has landed.`,
      ),
    planLine({ plan, cues: null, cue_events: null }),
    await strip({ board }, { plan }, signal),
    note("This leaves the sheet, so check the next board against the one that is shown."),
  );
}

/** @param {NextBoard} shown @param {Link} link @param {Record<"on" | "cancel", () => void>} handlers @param {AbortSignal} signal */
export function wrongShiftEditor(shown, link, { on, cancel }, signal) {
  const result = new Region(signal);
  const solve = () => result.load((latest) => planCard(painter.text, latest));
  const edited = () => {
    link.update({ now: painter.text || BLANK });
    if (painter.isRead && !painter.board.includes(BLANK)) solve();
    else
      result.show(
        html(
          "p",
          { class: "empty" },
          "Set the size, and paint or type every cookie. Pausing the game stops its clock but hides the cookies, so take a row at a time.",
        ),
      );
  };
  const painter = new Painter(`HFDCOY${BLANK}`, signal, edited);
  const { width, height } = sizeOf(shown.board);
  painter.show(
    isSeen(link.get("now")) ? link.get("now") : resized("", { width, height: height - 1 }),
  );
  painter.element.querySelector(".paint-grid button")?.setAttribute("data-focus", "");
  edited();
  const editor = form(
    "card editor",
    solve,
    cardHead("The board as it is now", button("Cancel", cancel)),
    html("div", { class: "settings" }, painter.sizeFields(), painter.undoButton),
    painter.element,
    actions(
      html("button", { class: "button" }, "Solve"),
      shown.trail && button("On to the next stage", on, { class: "button primary" }),
    ),
  );
  return html("div", { class: "split editor-first" }, editor, result.element);
}
