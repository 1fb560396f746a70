// The grid of a board that is being entered. It draws the board it is given, and reports touches.

import { fill, html } from "../dom.js";
import { isTaken, rovingTabindex } from "../parts/keys.js";
import { BLANK, COOKIE_NAMES, cellsOf, sizeOf } from "./notation.js";
import { cookieIcon } from "./shapes.js";

/**
 * @typedef {object} Touch
 * @property {number} row
 * @property {number} column
 * @property {string} [letter] A typed letter. Without one, the brush applies.
 * @property {boolean} [isDragged] Whether the touch continues a drag.
 */

export class PaintGrid {
  element = html("div", { class: "paint-grid", role: "group", "aria-label": "Board to paint" });
  board = "";
  /** @type {HTMLElement[]} */
  #cells = [];
  /** Only a drag that began on the grid paints. A finger's drag scrolls instead. */
  #isDragging = false;
  #touched;

  /** @param {(touch: Touch) => void} touched @param {AbortSignal} signal */
  constructor(touched, signal) {
    this.#touched = touched;
    this.element.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
      const under =
        this.#isDragging && buttons === 1 && document.elementFromPoint(clientX, clientY);
      const index = this.#cells.findIndex((cell) => cell === under);
      if (index >= 0) this.#touch(index, { isDragged: true });
    });
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, () => (this.#isDragging = false), { signal });
    }
  }

  /** @param {string} board @param {string} cursor As `row,column`, or empty. */
  draw(board, cursor) {
    const [{ width, height }, was] = [sizeOf(board), sizeOf(this.board)];
    const [cells, old] = [cellsOf(board), cellsOf(this.board)];
    const isResized = width !== was.width || height !== was.height;
    if (isResized) {
      this.#cells = cells.map((_, index) => this.#cell(index));
      rovingTabindex(this.#cells);
      this.element.style.setProperty("--columns", String(width));
      fill(this.element, this.#cells);
    }
    cells.forEach(({ letter, row, column }, index) => {
      const [cell, hasCursor] = [this.#cells[index], cursor === `${row},${column}`];
      const name = COOKIE_NAMES[letter] + (hasCursor ? ", under the cursor" : "");
      cell.ariaLabel = `Row ${row}, column ${column}: ${name}`;
      cell.classList.toggle("has-cursor", hasCursor);
      if (isResized || letter !== old[index].letter) fill(cell, cookieIcon(letter));
    });
    this.board = board;
  }

  /** @param {number} index @param {Partial<Touch>} how */
  #touch(index, how = {}) {
    const { row, column } = cellsOf(this.board)[index];
    this.#touched({ row, column, ...how });
  }

  /** @param {number} index */
  #cell(index) {
    const onpointerdown = (/** @type {PointerEvent} */ { button, pointerType }) => {
      this.#isDragging = button === 0 && pointerType !== "touch";
      if (this.#isDragging) this.#touch(index);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#type(index, event);
    const onclick = () => this.#touch(index);
    return html("button", { type: "button", onclick, onpointerdown, onkeydown });
  }

  /**
   * A typed letter fills the cell and moves to the next.
   * @param {number} index @param {KeyboardEvent} event
   */
  #type(index, event) {
    const isErasing = event.key === "Backspace";
    const letter = isErasing ? BLANK : event.key.toUpperCase();
    if (isTaken(event) || !Object.hasOwn(COOKIE_NAMES, letter)) return;
    event.preventDefault();
    const isBlank = cellsOf(this.board)[index].letter === BLANK;
    const target = isErasing && isBlank ? Math.max(index - 1, 0) : index;
    this.#touch(target, { letter });
    this.#cells[isErasing ? target : target + 1]?.focus();
  }
}
