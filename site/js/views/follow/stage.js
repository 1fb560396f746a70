// One stage of a followed run, as large as the screen allows.

import { gallery, picture, planLine, tile } from "../../board/picture.js";
import { announce, fill, html } from "../../dom.js";
import { badges } from "../../parts/badges.js";
import { button, once } from "../../parts/buttons.js";
import { actions, card } from "../../parts/layout.js";
import { DEAD } from "../../parts/verdict.js";
import { percent, stageName } from "../../words.js";
import { fittedFrame, pageIndex, pagesOf, showsAll } from "./pages.js";

/** @import { Content } from "../../dom.js" */
/** @import { Link } from "../../links.js" */
/** @import { NextBoard } from "../../replies.js" */
/** @import { Run, BoardMatch } from "./run.js" */

/**
 * @typedef {object} Handlers
 * @property {() => void} on To the next stage.
 * @property {(() => void) | null} back To the stage before, or from a hint to the board that was entered.
 * @property {() => void} find
 * @property {(hasLanded: boolean) => void} recover
 * @property {(board: string) => void} see
 */

const OTHERS_SHOWN = 4;
export const AFTER_LANDING =
  "Play any arrows, wait for a new line to land, and then tap A line landed.";

/** @param {NextBoard} shown */
export function warning({ dead, plan, holds }) {
  if (plan === null) return `${dead ? DEAD : "No plan was found for your pace."} ${AFTER_LANDING}`;
  const odds = `The plan clears it ${percent(holds ?? 0)} of the time.`;
  return dead ? `This board is dead until new cookies land. ${odds}` : Number(holds) < 0.9 && odds;
}

/** @param {NextBoard[]} boards @param {(board: string) => void} see */
export function boardChoices(boards, see) {
  const tiles = boards.map(({ board, chance, dead }) =>
    tile(board, `${percent(chance)}${dead ? ", dead" : ""}`, () => see(board)),
  );
  return gallery(tiles);
}

/** @param {NextBoard} shown @param {Run} run @param {AbortSignal} signal */
function nextBoard(shown, run, signal) {
  const element = html(
    "div",
    { class: "next-board" },
    html("h3", {}, shown.trail ? "Next" : "The last stage"),
  );
  run.ahead(shown).then(
    (next) => {
      const [likeliest] = next?.boards ?? [];
      if (!next || !likeliest || signal.aborted) return;
      const alike = next.boards.filter(({ pattern }) => pattern === likeliest.pattern);
      const chance = alike.reduce((sum, it) => sum + it.chance, 0);
      fill(
        element,
        html("h3", {}, `Next: ${stageName(next)}, ${percent(chance)}`),
        picture(likeliest.board),
      );
    },
    // A failed prefetch is ignored: going on to the stage asks again, and reports any error.
    () => {},
  );
  return element;
}

/**
 * The card, and the ways to turn its pages. Past the last page comes the next stage.
 * @param {{match: BoardMatch, shown: NextBoard, isHinted: boolean, caution: string | false, lead: Content}} stage
 * @param {Run} run @param {Link} link @param {Handlers} handlers @param {AbortSignal} signal
 */
export async function stageCard(
  { match, shown, isHinted, caution, lead },
  run,
  link,
  handlers,
  signal,
) {
  const pictures = await run.pictures(shown);
  signal.throwIfAborted();
  const [pages, { frame, fit }] = [pagesOf(pictures), fittedFrame(pictures, signal)];
  const [line, place] = [planLine(shown), html("p", { class: "place" })];
  /** The pages that may be turned, back and on. */
  const room = () =>
    showsAll(link) ? [0, 0] : [pageIndex(pages, link), pages.length - 1 - pageIndex(pages, link)];
  /** @param {number} step */
  const turn = (step) => (link.update({ part: pageIndex(pages, link) + step }), draw());
  const forward = () => (room()[1] > 0 ? turn(1) : shown.trail && handlers.on());
  const backward = () => (room()[0] > 0 ? turn(-1) : handlers.back?.());
  const on = button("", once(forward), { class: "button primary", "data-focus": true });
  const back = button("Back", once(backward));
  const toggle = button("", () => (link.update({ show: showsAll(link) ? "one" : "all" }), draw()));
  frame.addEventListener("click", once(forward));

  function draw() {
    const [isAll, index, [before, after]] = [showsAll(link), pageIndex(pages, link), room()];
    pages.forEach(({ panels }, at) => panels.forEach((it) => (it.hidden = !isAll && at !== index)));
    [line.hidden, place.hidden] = [!isAll, isAll];
    const shifts = [...line.querySelectorAll("b")].slice(pages[index]?.first, pages[index]?.end);
    fill(
      place,
      html("b", { class: "notation" }, shifts.map((it) => it.textContent).join(" ")),
      html("small", {}, ` ${index + 1} of ${pages.length}`),
    );
    toggle.textContent = isAll ? "One board" : "Whole plan";
    on.textContent = isAll || after > 0 ? "Next" : "Next stage";
    [back.disabled, on.disabled] = [before === 0 && !handlers.back, after === 0 && !shown.trail];
    fit();
    announce(`${stageName(match)}: ${caution || ""} ${(isAll ? line : place).textContent}`);
  }

  draw();
  const others = match.others.slice(0, OTHERS_SHOWN);
  const element = card(
    "followed",
    html(
      "div",
      { class: "play" },
      lead,
      html(
        "div",
        { class: "title" },
        html("div", {}, html("h2", {}, stageName(match)), line, place),
        !isHinted && nextBoard(shown, run, signal),
      ),
      caution && html("p", { class: "blockage" }, caution),
      frame,
      html(
        "div",
        { class: "actions mishaps" },
        button("A wrong shift", () => handlers.recover(false)),
        button("A line landed", () => handlers.recover(true)),
        toggle,
      ),
      html("div", { class: "actions turning" }, back, on),
    ),
    html(
      "div",
      { class: "astray" },
      html(
        "div",
        {},
        html("h3", {}, "Did another board come?"),
        boardChoices(others, handlers.see),
      ),
      actions(button("Enter its top two rows", handlers.find)),
      badges(null, shown),
    ),
  );
  return { element, forward, backward };
}
