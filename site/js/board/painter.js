// The board editor: paint a board, type its letters on the grid, or paste it as text. Every change
// can be undone.

import { Problem, ask } from "../api.js";
import { html, range } from "../dom.js";
import { button } from "../parts/buttons.js";
import { NOTATION, field, plainChoices, radios, select } from "../parts/fields.js";
import { isTextField } from "../parts/keys.js";
import { COOKIE_NAMES, MAX_SIDE, drawable, resized, rowsOf, sizeOf } from "./notation.js";
import { PaintGrid } from "./paint-grid.js";
import { cookieIcon } from "./shapes.js";

/** @import { Content } from "../dom.js" */
/** @import { Touch } from "./paint-grid.js" */

/** The brush that places the cursor. */
export const CURSOR = "+";
/** The API is asked to parse the text once the typing pauses for this long. */
const TYPING_MILLISECONDS = 150;

/** @param {string} letter @returns {[string, Content]} */
function brush(letter) {
  if (letter === CURSOR) {
    return [letter, [html("i", { class: "cookie has-cursor" }), html("small", {}, "cursor")]];
  }
  const name = html("span", { class: "unseen" }, `${COOKIE_NAMES[letter]} `);
  return [letter, [cookieIcon(letter), name, html("kbd", {}, letter)]];
}

export class Painter {
  undoButton = button("Undo", () => this.#undo(), { disabled: true });
  unsetButton = button("Unset the cursor", () => this.edit(this.text, ""), { hidden: true });
  /** The chosen cursor as `row,column`, or empty. */
  cursor = "";
  /** Whether the text has been parsed, and the grid shows it. */
  isRead = false;
  #text = html("textarea", { ...NOTATION, rows: 2, placeholder: "HFD/FDH/DHF" });
  #refusal = html("p", { class: "notice bad", hidden: true });
  /** @type {{text: string, cursor: string}[]} */
  #past = [];
  /**
   * The text from before the typing began, for Undo. Null once it is saved.
   * @type {string | null}
   */
  #textBeforeTyping = "";
  /** Whether the current drag already has an undo entry: a drag is undone as one change. */
  #isStrokeKept = false;
  #reading = new AbortController();
  /** Settles once the grid has caught up with the text. */
  ready = Promise.resolve();
  #sides = /** @type {const} */ (["width", "height"]).map((side) => {
    const resize = async (/** @type {string} */ length) => {
      await this.ready;
      this.edit(resized(this.board, { ...sizeOf(this.board), [side]: Number(length) }));
    };
    return { side, element: select(plainChoices(range(1, MAX_SIDE)), "1", resize) };
  });
  #brush;
  #grid;
  #edited;
  #signal;

  /**
   * @param {string} letters The brushes. @param {AbortSignal} signal
   * @param {() => void} edited Called on each change, and again once the API has read the text.
   */
  constructor(letters, signal, edited) {
    this.#brush = letters[0];
    this.#signal = signal;
    this.#edited = edited;
    this.#grid = new PaintGrid((touch) => this.#paint(touch), signal);
    const choose = (/** @type {string} */ letter) => (this.#brush = letter);
    const palette = radios("Cookie", [...letters].map(brush), this.#brush, choose);
    palette.classList.add("palette");
    const easel = html("div", { class: "easel" }, this.#grid.element, this.#refusal);
    const parts = [palette, easel, field("As text", this.#text)];
    this.element = html("div", { class: "painter" }, parts);

    this.#text.addEventListener("input", () => {
      if (this.#textBeforeTyping !== null) this.remember(this.#textBeforeTyping);
      this.#textBeforeTyping = null;
      this.#syncGrid(edited);
      edited();
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const isUndo =
        (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
      if (!isUndo || isTextField(event.target)) return;
      event.preventDefault();
      this.#undo();
    };
    document.addEventListener("keydown", onKey, { signal });
    /** @param {ClipboardEvent} event */
    const onPaste = (event) => {
      const text = event.clipboardData?.getData("text");
      if (!text || isTextField(event.target)) return;
      event.preventDefault();
      this.remember();
      this.#text.value = this.#textBeforeTyping = text;
      this.#syncGrid(edited);
      edited();
    };
    document.addEventListener("paste", onPaste, { signal });
  }

  /** Fields for the board's width and height. */
  sizeFields() {
    return this.#sides.map(({ side, element }) =>
      field(side === "width" ? "Width" : "Height", element),
    );
  }

  /** The text that was entered, in any notation. */
  get text() {
    return this.#text.value;
  }

  /** The board that the grid shows. */
  get board() {
    return this.#grid.board;
  }

  /** Shows a board without making an undo entry. @param {string} text */
  show(text, cursor = this.cursor) {
    this.#text.value = this.#textBeforeTyping = text;
    this.cursor = cursor;
    this.#syncGrid();
  }

  /** Marks where the game puts the cursor, unless the visitor chose one. @param {string} cursor */
  suggestCursor(cursor) {
    this.#grid.draw(this.board, this.cursor || cursor);
  }

  /** Makes a change that can be undone. @param {string} board */
  edit(board, cursor = this.cursor) {
    this.remember();
    this.show(board, cursor);
    this.#dropStrayCursor();
    this.#edited();
  }

  /** Clears the undo history. */
  forget() {
    this.#past = [];
    this.undoButton.disabled = true;
  }

  /** Adds an undo entry. */
  remember(text = this.text) {
    this.#past.push({ text, cursor: this.cursor });
    this.undoButton.disabled = false;
  }

  #undo() {
    const last = this.#past.pop();
    if (!last) return;
    this.undoButton.disabled = this.#past.length === 0;
    this.#text.value = this.#textBeforeTyping = last.text;
    this.cursor = last.cursor;
    this.#syncGrid(this.#edited);
    this.#edited();
  }

  #dropStrayCursor() {
    const [[row, column], { width, height }] = [this.cursor.split(","), sizeOf(this.board)];
    if (Number(row) >= height || Number(column) >= width) this.cursor = "";
  }

  /**
   * Draws `board`. Null, for unreadable text, fades the last board.
   * @param {string | null} board
   */
  #draw(board) {
    this.isRead = board !== null;
    this.#grid.element.classList.toggle("faded", !board);
    this.#grid.draw(board ?? (this.board || resized("", { width: 4, height: 4 })), this.cursor);
    for (const { side, element } of this.#sides) element.value = String(sizeOf(this.board)[side]);
    this.unsetButton.hidden = !this.cursor;
  }

  /** @param {() => void} [read] Called if the API had to read the text, and could. */
  #syncGrid(read) {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.#refusal.hidden = true;
    this.#draw(drawable(this.text));
    if (this.isRead && read) this.#dropStrayCursor();
    const signal = AbortSignal.any([this.#signal, this.#reading.signal]);
    this.ready = this.isRead || !this.text.trim() ? Promise.resolve() : this.#read(signal, read);
  }

  /** @param {AbortSignal} signal @param {() => void} [read] */
  async #read(signal, read) {
    await new Promise((resume) => setTimeout(resume, TYPING_MILLISECONDS));
    try {
      this.#draw((await ask("read", { board: this.text }, signal)).board);
      if (read) this.#dropStrayCursor();
      read?.();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      this.#refusal.textContent = error.message;
      this.#refusal.hidden = false;
    }
  }

  /** @param {Touch} touch */
  async #paint(touch) {
    // A touch straight after a paste must wait for the pasted board.
    if (!this.isRead) await this.ready;
    const { row, column, letter = this.#brush, isDragged } = touch;
    const rows = rowsOf(this.board);
    if (!rows[row]?.[column]) return;
    const isCursor = letter === CURSOR;
    const painted = isCursor ? rows[row] : [...rows[row]].with(column, letter).join("");
    const board = rows.with(row, painted).join("/");
    const cursor = isCursor ? `${row},${column}` : this.cursor;
    if (this.isRead && board === this.board && cursor === this.cursor) {
      if (!isDragged) this.#isStrokeKept = false;
      return;
    }
    this.edit(board, cursor);
    if (isDragged && this.#isStrokeKept) this.#past.pop();
    this.#isStrokeKept = true;
  }
}
