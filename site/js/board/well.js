// An animated board. As in the game, it sits in the bottom left corner of its tray, the well.

import { clamp, fill, svg } from "../dom.js";
import { clear, scenesOf, slid, slide } from "./motion.js";
import { boardInWords, cellsOf, shiftOf, sizeOf } from "./notation.js";
import { CELL, RIM, approaching, arrow, band, canvas, cookie, tray } from "./shapes.js";

/** @import { Content } from "../dom.js" */
/** @import { Cell, LinesInSight, Live, Scene } from "../replies.js" */
/** @import { Move } from "./moves.js" */
/** @import { Shift, Size } from "./notation.js" */

/** @typedef {{cursor?: Cell | null, shift?: Shift | null, label?: number | string}} Aim */
/** @typedef {Aim & {live?: {lines: LinesInSight} | null}} Marks */
/** @typedef {{clientX: number, clientY: number}} Point */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Well {
  element = svg("svg");
  #cookies = svg("g");
  #marks = svg("g");
  #lines = svg("g", { class: "approaching" });
  #lanes;
  /** The largest board so far. @type {Size} */
  #room = { width: 0, height: 0 };
  #board = "";
  /** @type {Marks} */
  #marked = {};
  /** A token for the running animation, which stops when it is replaced. @type {object | null} */
  #playing = null;

  /** @param {{lanes?: boolean}} options `lanes` adds room for the incoming lines. */
  constructor({ lanes = false } = {}) {
    this.#lanes = Number(lanes);
  }

  /** Makes room for all of `boards`. @param {string[]} boards */
  fit(boards) {
    const sizes = [this.#room, ...boards.map(sizeOf)];
    const width = Math.max(...sizes.map((size) => size.width));
    const height = Math.max(...sizes.map((size) => size.height));
    this.#room = { width, height };
    const margins = { L: 1, R: 1 + this.#lanes, U: 1 + this.#lanes, D: 1 };
    for (const { name, value } of canvas(this.#room, margins).attributes) {
      this.element.setAttribute(name, value);
    }
    fill(this.element, tray(this.#room), this.#cookies, this.#marks, this.#lines);
  }

  /** @param {string} board */
  #top(board) {
    return (this.#room.height - sizeOf(board).height) * CELL;
  }

  /** Clips to the board, so that a sliding line wraps round. @param {string} board @param {Content[]} content */
  #draw(board, ...content) {
    const { width, height } = sizeOf(board);
    const box = { y: this.#top(board), width: width * CELL, height: height * CELL };
    fill(this.#cookies, svg("svg", box, ...content));
  }

  /** @param {string} board @param {Marks} marks */
  #aim(board, marks) {
    this.#board = board;
    this.#marked = marks;
    this.element.setAttribute("aria-label", `Board: ${boardInWords(board)}`);
  }

  #settle() {
    const { cursor, shift, label = "", live } = this.#marked;
    const size = sizeOf(this.#board);
    this.#playing = null;
    this.#draw(this.#board, shift && band(shift, size), cellsOf(this.#board).map(cookie));
    const at = cursor && { x: cursor.column * CELL, y: cursor.row * CELL };
    fill(
      this.#marks,
      at && svg("rect", { class: "cursor", width: CELL, height: CELL, rx: 7, ...at }),
      shift && arrow(shift, size, label),
    );
    this.#marks.setAttribute("transform", `translate(0 ${this.#top(this.#board)})`);
    fill(this.#lines, live && approaching(live.lines, size, this.#room));
  }

  /** @param {string} board @param {Marks} marks */
  show(board, marks) {
    this.#aim(board, marks);
    this.#settle();
  }

  /** Draws the incoming lines beside the current board. @param {Live | null} live */
  showLines(live) {
    this.#marked = { ...this.#marked, live };
    if (!this.#playing) this.#settle();
  }

  /** @param {import("./motion.js").Scene} scene @param {KeyframeAnimationOptions} timing */
  #animate({ board, actors }, timing) {
    this.#draw(
      board,
      actors.map(({ node }) => node),
    );
    return Promise.allSettled(
      actors.map(
        ({ node, keyframes }) =>
          keyframes && node.animate(keyframes, { ...timing, fill: "both" }).finished,
      ),
    );
  }

  /**
   * Shows a scene of a stage that is played in real time.
   * @param {Scene} scene @param {number} duration @param {number} elapsed Both in milliseconds.
   */
  act({ board, cursor, lines, ...motion }, duration, elapsed) {
    const shift = shiftOf(motion.shift ?? "");
    this.fit([board]);
    this.show(shift ? slid(board, shift) : board, { cursor, live: { lines } });
    const moving = shift ? slide(board, shift) : motion.clear && clear(motion.clear);
    if (moving && !reducedMotion.matches) this.#animate(moving, { duration, delay: -elapsed });
  }

  /**
   * Animates a move, forward or in reverse. A later call cuts it short.
   * @param {Omit<Move, "played">} move @param {"normal" | "reverse"} direction @param {Marks} marks For the end.
   */
  async play(move, direction, marks) {
    const playing = (this.#playing = {});
    this.#aim(direction === "normal" ? move.board : move.before, marks);
    const scenes = reducedMotion.matches ? [] : scenesOf(move);
    fill(this.#marks);
    for (const scene of direction === "normal" ? scenes : scenes.toReversed()) {
      await this.#animate(scene, { duration: scene.milliseconds, direction });
      if (this.#playing !== playing) return;
    }
    this.#settle();
  }

  /** Where a pointer is, in cells from the board's top left corner. @param {Point} point */
  locate({ clientX, clientY }) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return { row: (y - this.#top(this.#board)) / CELL, column: x / CELL };
  }

  /** Whether a pointer is on the board. @param {Point} point */
  holds(point) {
    const [{ row, column }, { width, height }] = [this.locate(point), sizeOf(this.#board)];
    const rim = RIM / CELL;
    return width > 0 && row > -rim && row < height + rim && column > -rim && column < width + rim;
  }
}

/** The cell of `board` that is nearest to `place`. @param {string} board @param {Cell} place */
export function nearestCell(board, { row, column }) {
  const { width, height } = sizeOf(board);
  return {
    row: clamp(Math.floor(row), 0, height - 1),
    column: clamp(Math.floor(column), 0, width - 1),
  };
}
