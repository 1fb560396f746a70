// Still pictures: a board, and a plan as the service draws it.

import { Problem, askText } from "../api.js";
import { fill, html } from "../dom.js";
import { button, once } from "../parts/buttons.js";
import { note } from "../parts/layout.js";
import { cueInWords } from "../words.js";
import { actionInWords, actionsOf, boardInWords, cellsOf, shiftOf, sizeOf } from "./notation.js";
import { CELL, canvas, cookie, tray } from "./shapes.js";

/** @import { Query } from "../links.js" */
/** @import { Cued, Paced } from "../replies.js" */

/** About the most lines of a picture's caption, if the page is wide enough. */
const CAPTION_LINES = 6;

/** The help text for a plan's pictures. */
export const STRIP_HELP =
  "Play the arrows in order. A new picture follows each clear, and also starts after five arrows.";

/** @param {string} board */
export function picture(board) {
  const size = sizeOf(board);
  const image = canvas(size, { L: 0, R: 0, U: 0, D: 0 });
  fill(image, tray(size), cellsOf(board).map(cookie));
  image.setAttribute("aria-label", `Board: ${boardInWords(board)}`);
  return image;
}

/**
 * A button that shows a board.
 * @param {string} board @param {string} label @param {() => unknown} pick
 */
export function tile(board, label, pick) {
  return button([picture(board), label], once(pick), { class: "tile" });
}

/** Boards to choose from. @param {HTMLElement[]} tiles */
export function gallery(tiles) {
  return html("div", { class: "gallery" }, tiles);
}

/**
 * The cues before shift number `place`, or after the last shift.
 * @param {Partial<Cued>} cued @param {number} place
 */
export function cuesAt({ cues, cue_events }, place) {
  return (cue_events ?? []).filter((_, index) => cues?.[index] === place);
}

/** A plan with its cues, in words. @param {Cued} cued */
export function planLine(cued) {
  const shifts = actionsOf(cued.plan);
  const words = [...shifts, ""].flatMap((action, place) => [
    ...cuesAt(cued, place).map((cue) => html("mark", {}, `Wait ${cueInWords(cue)}`)),
    action && html("b", { class: "notation", title: actionInWords(action) }, action),
  ]);
  return html(
    "p",
    { class: "plan-line" },
    words.flatMap((word) => (word ? [word, " "] : [])),
  );
}

/**
 * A plan and its cues, in `simulate`'s notation. Each cue follows the plan's waits, which decide
 * what lands.
 * @param {Partial<Paced>} paced
 */
export function withCues(paced) {
  const actions = actionsOf((paced.cues?.length && paced.paced_plan) || paced.plan);
  let shifts = 0;
  /** @param {number} place */
  const cues = (place) =>
    cuesAt(paced, place).map(
      ({ axis, count, event }) => `(${axis} ${count} ${event === "drawn" ? "appears" : "lands"})`,
    );
  const words = actions.flatMap((action) => [...(shiftOf(action) ? cues(shifts++) : []), action]);
  return [...words, ...cues(shifts)].join(" ");
}

/**
 * Detaches one panel of the service's picture, for the page to lay out.
 * @param {SVGSVGElement} panel
 */
function panelOf(panel) {
  if (panel.matches(".cue")) {
    const [wait, ...rest] = (panel.getAttribute("aria-label") ?? "").split(/(?= )/);
    return html("p", { class: "cue" }, html("b", {}, wait), rest.join(""));
  }
  panel.style.setProperty("--across", String(panel.viewBox.baseVal.width / CELL));
  for (const name of ["x", "y", "width", "height"]) panel.removeAttribute(name);
  // B and waits have no arrow, so they stand out here.
  const label = panel.dataset.label ?? "";
  const words = label
    .split(/(\b[BW]\d*(?: [BW]\d*)*)/)
    .map((it, index) => (index % 2 ? html("mark", {}, it) : it));
  const figure = html("figure", {}, panel, html("figcaption", { class: "notation" }, words));
  // A caption is as wide as its figure, and an expert plan's waits would make a tall column.
  figure.style.minWidth = `min(100%, ${Math.floor(label.length / CAPTION_LINES)}ch)`;
  return figure;
}

/**
 * A plan's pictures: each board with the shifts to play on it numbered, and then any board left.
 * @param {Query} start @param {Partial<Paced>} paced @param {AbortSignal} signal
 * @param {number} [arrows] The most arrows on one board.
 */
export async function strip(start, paced, signal, arrows) {
  try {
    const text = await askText(
      "simulate",
      { ...start, plan: withCues(paced), format: "svg", arrows },
      signal,
    );
    const drawn = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const panels = [...drawn.querySelectorAll("svg")].map((it) =>
      panelOf(document.importNode(it, true)),
    );
    return html("div", { class: "strip" }, panels);
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== "plan_too_long") throw error;
    return html("div", {}, note(error.message), html("p", { class: "notation" }, paced.plan));
  }
}
