// Taps and swipes on a well, by finger, pen or mouse.

/** @import { Cell } from "../replies.js" */
/** @import { Direction } from "./notation.js" */
/** @import { Well } from "./well.js" */

/** How far a pointer must travel, in cells, to be a swipe. */
const SWIPE = 0.45;

/**
 * Each press on the board reports its cell, and then at most one swipe. Beside the board, a finger
 * scrolls the page.
 * @param {Well} well @param {(place: Cell) => void} press @param {(way: Direction) => void} swipe
 */
export function watchSwipes(well, press, swipe) {
  /** @type {Cell | null} */
  let from = null;
  // `touch-action` cannot be set for a part of an image in every browser.
  well.element.addEventListener(
    "touchstart",
    (event) => well.holds(event.touches[0]) && event.preventDefault(),
    { passive: false },
  );
  well.element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || !well.holds(event)) return;
    well.element.setPointerCapture(event.pointerId);
    from = well.locate(event);
    press(from);
  });
  well.element.addEventListener("pointermove", (event) => {
    if (!from || !event.isPrimary) return;
    const to = well.locate(event);
    const [x, y] = [to.column - from.column, to.row - from.row];
    if (Math.hypot(x, y) < SWIPE) return;
    from = null;
    if (Math.abs(x) > Math.abs(y)) swipe(x > 0 ? "R" : "L");
    else swipe(y > 0 ? "D" : "U");
  });
  well.element.addEventListener("lostpointercapture", () => (from = null));
}
