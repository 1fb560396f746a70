// One stage of a followed run, as large as the screen allows.

import { picture, planLine, tile } from "../../board/picture.js";
import { fill, html } from "../../dom.js";
import { badges } from "../../parts/badges.js";
import { button, once } from "../../parts/buttons.js";
import { actions, card, note } from "../../parts/layout.js";
import { DEAD, RESCUE } from "../../parts/verdict.js";
import { percent, stageName } from "../../words.js";

/** @import { NextBoard } from "../../replies.js" */
/** @import { Run, BoardMatch } from "./run.js" */

/** @typedef {Record<"on" | "back" | "find" | "recover", () => void> & {see: (board: string) => void}} Handlers */

const OTHERS_SHOWN = 4;
/** The sizes of a cookie, in pixels, between which the pictures are fitted. */
const [MIN_CELL, MAX_CELL] = [18, 110];

/**
 * Keeps the pictures in `frame` as large as will fit.
 * @param {HTMLElement} frame @param {AbortSignal} signal
 */
function keepFitted(frame, signal) {
  const fit = () => {
    let [least, most] = [MIN_CELL, MAX_CELL];
    while (least < most) {
      const cell = Math.ceil((least + most) / 2);
      frame.style.setProperty("--cell", `${cell}px`);
      const fits =
        frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth;
      [least, most] = fits ? [cell, most] : [least, cell - 1];
    }
    frame.style.setProperty("--cell", `${least}px`);
  };
  const observer = new ResizeObserver(fit);
  // Fitting may add or drop a scroll bar, which resizes the content box again.
  observer.observe(frame, { box: "border-box" });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {NextBoard} shown */
function warning({ dead, plan, holds }) {
  if (plan === null) return `${dead ? DEAD : "No plan was found for your pace."} ${RESCUE}`;
  const odds = `The plan clears it ${percent(holds ?? 0)} of the time.`;
  return dead ? `${DEAD} ${odds}` : Number(holds) < 0.9 && odds;
}

/** @param {NextBoard[]} boards @param {(board: string) => void} see */
export function gallery(boards, see) {
  const tiles = boards.map(({ board, chance, dead }) =>
    tile(board, `${percent(chance)}${dead ? ", dead" : ""}`, () => see(board)),
  );
  return html("div", { class: "gallery" }, tiles);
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

/** @param {BoardMatch} match @param {NextBoard} shown @param {Run} run @param {Handlers} handlers @param {AbortSignal} signal */
export async function stageCard(match, shown, run, handlers, signal) {
  const frame = html(
    "div",
    { class: "fitted", onclick: once(handlers.on) },
    await run.pictures(shown),
  );
  keepFitted(frame, signal);
  const [caution, others] = [warning(shown), match.others.slice(0, OTHERS_SHOWN)];
  const on = button("Next", once(handlers.on), {
    class: "button primary",
    disabled: !shown.trail,
    "data-focus": true,
  });
  return card(
    "followed",
    html(
      "div",
      { class: "play" },
      html("div", { class: "title" }, html("h2", {}, stageName(match)), planLine(shown)),
      caution && html("p", { class: "blockage" }, caution),
      frame,
      actions(button("Back", once(handlers.back), { disabled: !run.canGoBack }), on),
    ),
    html(
      "div",
      { class: "astray" },
      nextBoard(shown, run, signal),
      html("div", {}, html("h3", {}, "Did another board come?"), gallery(others, handlers.see)),
      actions(
        button("Enter its top two rows", handlers.find),
        button("A wrong shift cleared a line", handlers.recover),
      ),
      shown.dead &&
        shown.plan !== null &&
        note(
          "The cookies that land may differ from these. If they do, enter the board as it is now.",
        ),
      badges(null, shown),
    ),
  );
}
