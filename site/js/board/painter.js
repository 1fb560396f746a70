// Enters a board: paint it, type its letters on the grid, or paste it as text.

import { fill, html } from "../dom.js";
import { NOTATION, field, radios } from "../parts/fields.js";
import { isTaken, rove } from "../parts/keys.js";
import { BLANK, COOKIE_NAMES, cellsOf, drawable, resized, rowsOf, sizeOf } from "./notation.js";
import { cookieIcon } from "./shapes.js";

export class Painter {
  #grid = html("div", { class: "paint-grid", role: "group", "aria-label": "Board to paint" });
  #text = html("textarea", { ...NOTATION, rows: 2, placeholder: "HFD/FDH/DHF" });
  /** @type {HTMLElement[]} */
  #cells = [];
  /** The last text that could be drawn. */
  board = "";
  #brush;
  #edited;

  /** @param {string} letters The brushes. @param {() => void} edited */
  constructor(letters, edited) {
    this.#brush = letters[0];
    this.#edited = edited;
    /** @type {[string, import("../dom.js").Content][]} */
    const brushes = [...letters].map((letter) => {
      const name = html("span", { class: "unseen" }, `${COOKIE_NAMES[letter]} `);
      return [letter, [cookieIcon(letter), name, html("kbd", {}, letter)]];
    });
    const palette = radios("Cookie", brushes, this.#brush, (letter) => (this.#brush = letter));
    palette.classList.add("palette");
    this.element = html(
      "div",
      { class: "painter" },
      palette,
      this.#grid,
      field("As text", this.#text),
    );

    this.#text.addEventListener("input", () => {
      this.#mirror();
      edited();
    });
    this.#grid.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
      const under = buttons === 1 && document.elementFromPoint(clientX, clientY);
      const index = this.#cells.findIndex((cell) => cell === under);
      if (index >= 0) this.#paint(index, this.#brush);
    });
  }

  /** What was entered, in whatever form. */
  get text() {
    return this.#text.value;
  }

  set text(text) {
    this.#text.value = text;
    this.#mirror();
  }

  /** Text that only the API can read leaves the last board on show, faded. */
  #mirror() {
    const board = drawable(this.text);
    this.#grid.classList.toggle("faded", !board);
    this.#draw(board ?? (this.board || resized("", { width: 4, height: 4 })));
  }

  /** @param {string} board */
  #draw(board) {
    const [{ width, height }, was] = [sizeOf(board), sizeOf(this.board)];
    const [cells, old] = [cellsOf(board), cellsOf(this.board)];
    const isResized = width !== was.width || height !== was.height;
    if (isResized) {
      this.#cells = cells.map((_, index) => this.#cell(index));
      rove(this.#cells, width);
      this.#grid.style.setProperty("--columns", String(width));
      fill(this.#grid, this.#cells);
    }
    cells.forEach(({ letter, row, column }, index) => {
      if (!isResized && letter === old[index].letter) return;
      this.#cells[index].ariaLabel = `Row ${row}, column ${column}: ${COOKIE_NAMES[letter]}`;
      fill(this.#cells[index], cookieIcon(letter));
    });
    this.board = board;
  }

  /** @param {number} index */
  #cell(index) {
    const paint = () => this.#paint(index, this.#brush);
    const onpointerdown = (/** @type {PointerEvent} */ event) => event.button === 0 && paint();
    const onkeydown = (/** @type {KeyboardEvent} */ event) => this.#type(index, event);
    return html("button", { type: "button", onclick: paint, onpointerdown, onkeydown });
  }

  /** A letter fills the cell and moves on, as in a line of text. @param {number} index @param {KeyboardEvent} event */
  #type(index, event) {
    const isErasing = event.key === "Backspace";
    const letter = isErasing ? BLANK : event.key.toUpperCase();
    if (isTaken(event) || !Object.hasOwn(COOKIE_NAMES, letter)) return;
    event.preventDefault();
    const isBlank = cellsOf(this.board)[index].letter === BLANK;
    const target = isErasing && isBlank ? Math.max(index - 1, 0) : index;
    this.#paint(target, letter);
    this.#cells[isErasing ? target : target + 1]?.focus();
  }

  /** @param {number} index @param {string} letter */
  #paint(index, letter) {
    const { row, column } = cellsOf(this.board)[index];
    const rows = rowsOf(this.board);
    const board = rows.with(row, [...rows[row]].with(column, letter).join("")).join("/");
    if (board === this.text) return;
    this.text = board;
    this.#edited();
  }
}
