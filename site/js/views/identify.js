// Which run am I on? Narrows the counts down from the boards that were seen.

import { ask } from "../api.js";
import { BLANK, drawable, resized } from "../board/notation.js";
import { Painter } from "../board/painter.js";
import { picture } from "../board/picture.js";
import { fill, html } from "../dom.js";
import { button } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { actions, heading } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { candidateCards } from "./candidates.js";

/** @import { Link } from "../links.js" */

const MENU = ["round", "speed", "objective"];

/** The `index`th board of a run, with no cookie seen. @param {Link} link @param {number} index @param {AbortSignal} signal */
async function unseenBoard(link, index, signal) {
  const { stages } = await ask("game", {}, signal);
  const first = stages.findIndex(({ round }) => round === Number(link.get("round")));
  // A run that has no such stage is left for the API to refuse.
  const stage = first < 0 ? undefined : stages[first + index];
  return stage ? resized("", stage) : BLANK;
}

/** @param {Link} link */
export function identifyView(link) {
  const region = new Region(link.signal);
  const [title, earlier] = [html("h2"), html("div", { class: "earlier" })];
  const painter = new Painter(`HFDCO${BLANK}`, () => {
    link.update({ board: [...link.all("board").slice(0, -1), painter.text] });
    // Half-typed text is not worth an error.
    if (drawable(painter.text)) identify();
    else region.show(html("p", { class: "empty" }, "Press Identify when the board is ready."));
  });

  /** The last board is the one being entered. @param {string[]} boards */
  function showBoards(boards) {
    link.update({ board: boards });
    painter.text = boards.at(-1) ?? "";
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
    region.load(async (signal) => {
      const known = link.all("board");
      if (addBoard || known.length === 0) {
        showBoards([...known, await unseenBoard(link, known.length, signal)]);
      }
      const { candidates } = await ask("identify", link.pick(...MENU, "board"), signal);
      const boards = link.all("board");
      /** @param {string[]} last */
      const choose = (...last) => setBoards([...boards.slice(0, -1), ...last]);
      return candidateCards(
        candidates,
        { run: link.pick(...MENU), seen: boards.length, choose },
        signal,
      );
    });
  }

  /** @param {string[]} boards */
  function setBoards(boards) {
    showBoards(boards);
    identify();
  }

  const settings = new Settings(link, (changes) =>
    "round" in changes ? setBoards([]) : identify(),
  );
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
      "Pick the boards that you saw, or paint the few cookies that you remember.",
    ),
    form("settings", identify, settings.round(), settings.speed(), settings.goal()),
    html("div", { class: "split editor-first" }, editor, region.element),
  ];
}
