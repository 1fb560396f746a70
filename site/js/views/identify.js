// Which run am I on? Narrows the counts down from the boards that were seen.

import { ask } from "../api.js";
import { BLANK, drawable, resized } from "../board/notation.js";
import { Painter } from "../board/painter.js";
import { picture } from "../board/picture.js";
import { fill, html, range } from "../dom.js";
import { button } from "../parts/buttons.js";
import { form, plainChoices } from "../parts/fields.js";
import { actions, heading } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { stageName } from "../words.js";
import { candidateCards } from "./candidates.js";

/** @import { Link } from "../links.js" */

const MENU = ["round", "speed", "objective"];

/** The `index`th board of a run, with no cookie seen. @param {Link} link @param {number} index @param {AbortSignal} signal */
async function unseenBoard(link, index, signal) {
  const { stages } = await ask("game", {}, signal);
  const place = `${Number(link.get("round"))}-${Number(link.get("stage") || 1)}`;
  const first = stages.findIndex((stage) => stageName(stage) === place);
  const stage = first < 0 ? undefined : stages[first + index];
  return stage && resized("", stage);
}

/** @param {Link} link */
export function identifyView(link) {
  const region = new Region(link.signal, { link });
  const [title, earlier] = [html("h2"), html("div", { class: "earlier" })];
  const painter = new Painter(`HFDCO${BLANK}`, link.signal, () => {
    link.update({ board: [...link.all("board").slice(0, -1), painter.text] });
    // Half-typed text is not worth an error.
    if (painter.isRead) identify();
    else region.show(html("p", { class: "empty" }, "Press Identify when the board is ready."));
  });

  /** The last board is the one being entered. @param {string[]} boards */
  function showBoards(boards) {
    link.update({ board: boards });
    painter.show(boards.at(-1) ?? "");
    painter.forget();
    const steps = boards.slice(0, -1).map((text, index) => {
      const board = drawable(text);
      const name = { class: "tile", "aria-label": `Back to board ${index + 1}` };
      return button(
        [board && picture(board), index + 1],
        () => setBoards(boards.slice(0, index + 1)),
        name,
      );
    });
    fill(earlier, steps);
    fill(title, `Board ${boards.length || 1}`);
  }

  /** @param {{addBoard?: boolean}} options */
  function identify({ addBoard = false } = {}) {
    // Counted once, so that trying again adds no second board.
    const wanted = Math.max(link.all("board").length + Number(addBoard), 1);
    region.load(async (signal) => {
      const known = link.all("board");
      if (known.length < wanted) {
        const unseen = await unseenBoard(link, known.length, signal);
        // A run that has no such stage is left for the API to refuse.
        const query = { ...link.pick(...MENU, "stage"), board: [...known, BLANK] };
        if (!unseen) await ask("identify", query, signal);
        await painter.ready;
        const tidied = painter.isRead && known.length > 0 ? known.with(-1, painter.board) : known;
        showBoards([...tidied, unseen ?? BLANK]);
      }
      const found = await ask("identify", link.pick(...MENU, "stage", "board"), signal);
      const boards = link.all("board");
      /** @param {string[]} last */
      const choose = (...last) => setBoards([...boards.slice(0, -1), ...last]);
      const run = link.pick(...MENU);
      const search = { run, isFromMenu: !link.has("stage"), seen: boards.length, choose };
      return candidateCards(found, search, signal);
    });
  }

  /** @param {string[]} boards */
  function setBoards(boards) {
    showBoards(boards);
    identify();
  }

  const settings = new Settings(link, (changes) => {
    link.update(changes);
    if ("round" in changes || "stage" in changes) setBoards([]);
    else identify();
  });
  const stages = plainChoices(range(1, 10));
  const stage = settings.choice("Stage", "stage", [["", "Run's first"], ...stages]);
  setBoards(link.all("board"));
  // On a phone the open painter would push the boards to pick from off the screen.
  const byHand = html(
    "details",
    { open: matchMedia("(width >= 56rem)").matches },
    html("summary", {}, "Paint or type it"),
    painter.element,
    actions(
      html("button", { class: "button primary" }, "Identify"),
      button("Next board", () => identify({ addBoard: true })),
      painter.undoButton,
    ),
  );
  const head = html(
    "div",
    { class: "card-head" },
    title,
    button("Start over", () => setBoards([])),
  );
  const editor = form("card editor", identify, head, earlier, byHand);
  return [
    heading(
      "Which run am I on?",
      "Say where you are, then pick the boards that you saw, or paint the few cookies that you remember.",
    ),
    form("settings", identify, settings.round(), stage, settings.speed(), settings.goal()),
    html("div", { class: "split editor-first" }, editor, region.element),
  ];
}
