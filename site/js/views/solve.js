// Paint or paste any board, and solve it.

import { ask } from "../api.js";
import { resized, sizeOf } from "../board/notation.js";
import { Painter } from "../board/painter.js";
import { strip } from "../board/picture.js";
import { announce, html, range } from "../dom.js";
import { linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { button, linkButton } from "../parts/buttons.js";
import { field, form, plainChoices, select } from "../parts/fields.js";
import { actions, card, cardHead, figures, heading, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { verdictInWords } from "../parts/verdict.js";

/** @import { Link } from "../links.js" */
/** @import { Solution } from "../replies.js" */

const EXAMPLE = "HFDCO/DOHYF/FCODH/OHCFD";
const PUZZLE = ["board", "cursor", "objective", "effort"];

/** @param {Solution} best @param {Link} link @param {AbortSignal} signal */
async function result(best, link, signal) {
  const { plan } = best;
  const pictures = await strip(best, signal);
  announce(`${plan ?? "No plan"}. ${verdictInWords(best)}`);
  return card(
    "solution",
    cardHead(plan === null ? "No plan" : "The plan", badges(badge(best.verdict), best.start)),
    plan !== null && figures(best, { timed: false }),
    note(verdictInWords(best)),
    pictures,
    actions(
      plan !== null &&
        linkButton("Step through", linkTo("watch", { ...link.pick(...PUZZLE), plan })),
      linkButton("Play it yourself", linkTo("play", link.pick(...PUZZLE))),
    ),
  );
}

/** @param {Link} link */
export function solveView(link) {
  if (!link.has("board")) link.update({ board: EXAMPLE });
  const region = new Region(link.signal);
  const painter = new Painter("HFDCOYS", edited);
  const sides = /** @type {const} */ (["width", "height"]).map((side) => {
    const resize = (/** @type {string} */ length) =>
      repaint(resized(painter.board, { ...sizeOf(painter.board), [side]: Number(length) }));
    return { side, element: select(plainChoices(range(1, 7)), "1", resize) };
  });

  function showSize() {
    for (const { side, element } of sides) element.value = String(sizeOf(painter.board)[side]);
  }

  function edited() {
    link.update({ board: painter.text, cursor: null });
    showSize();
    region.show(html("p", { class: "empty" }, "Press Solve when the board is ready."));
  }

  /** @param {string} board */
  function repaint(board) {
    painter.text = board;
    edited();
  }

  function solve() {
    return region.load(async (signal) => {
      const best = await ask("solve", link.pick(...PUZZLE), signal);
      painter.text = best.start.board;
      link.update({ board: painter.text });
      showSize();
      return result(best, link, signal);
    });
  }

  const settings = new Settings(link, solve);
  painter.text = link.get("board");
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
      button("Clear", () => repaint(resized("", sizeOf(painter.board)))),
    ),
    painter.element,
    html(
      "div",
      { class: "settings" },
      settings.goal(),
      settings.choice("Effort", "effort", plainChoices(["quick", "normal", "deep"])),
    ),
    html("button", { class: "button primary" }, "Solve"),
  );
  return [
    heading(
      "Solve any board",
      "Paint it, type its letters on the grid, or paste it as letters or digits.",
    ),
    html("div", { class: "split editor-first" }, editor, region.element),
  ];
}
