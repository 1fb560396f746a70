// A player's go at a board. The API plays every shift; this only keeps the plan and the selection.

import { ask } from "../api.js";
import { movesOf } from "../board/moves.js";
import { DIRECTIONS, actionInWords, shiftOf, sizeOf } from "../board/notation.js";
import { Well, nearestCell } from "../board/well.js";
import { announce } from "../dom.js";
import { verdictInWords } from "../parts/verdict.js";
import { counted } from "../words.js";
import { GOAL, START } from "./practice.js";

/** @import { Move } from "../board/moves.js" */
/** @import { Direction } from "../board/notation.js" */
/** @import { Link } from "../links.js" */
/** @import { Cell, Outcome } from "../replies.js" */

/** Its methods must not overlap: each waits for the one before it. */
export class Attempt {
  well = new Well();
  /** @type {Cell} */
  #selected;
  #link;
  #signal;

  /** @param {Outcome} outcome So far. @param {Link} link @param {AbortSignal} signal */
  constructor(outcome, link, signal) {
    this.outcome = outcome;
    this.#selected = outcome.cursor ?? outcome.start.cursor;
    this.#link = link;
    this.#signal = signal;
    this.well.fit([outcome.start.board, outcome.board]);
    this.well.show(outcome.board, this.#marks());
  }

  get #actions() {
    return this.outcome.steps.map(({ action }) => action);
  }

  get #isOver() {
    return this.outcome.outcome !== "unfinished";
  }

  #marks() {
    return { cursor: this.#isOver ? null : this.#selected };
  }

  /** @param {string[]} actions */
  async #replay(actions) {
    const plan = actions.join(" ") || null;
    this.outcome = await ask("simulate", { ...this.#link.pick(...START), plan }, this.#signal);
    this.#link.update({ plan });
    this.well.fit([this.outcome.board]);
    if (!this.#isOver) this.#selected = nearestCell(this.outcome.board, this.#selected);
  }

  /** @param {Cell} place */
  select(place) {
    if (this.#isOver) return;
    this.#selected = nearestCell(this.outcome.board, place);
    this.well.show(this.outcome.board, this.#marks());
    announce(`Row ${this.#selected.row}, column ${this.#selected.column}`);
  }

  /** @param {Direction} direction */
  move(direction) {
    const [{ x, y }, { row, column }] = [DIRECTIONS[direction], this.#selected];
    const { width, height } = sizeOf(this.outcome.board);
    this.select({ row: (row + y + height) % height, column: (column + x + width) % width });
  }

  /** @param {Direction} direction */
  async shift(direction) {
    if (this.#isOver) return;
    const before = this.outcome.board;
    const action = direction + this.#selected[DIRECTIONS[direction].axis];
    await this.#replay([...this.#actions, action]);
    const step = this.outcome.steps[this.outcome.steps.length - 1];
    this.well.play({ ...step, before }, "normal", this.#marks());
  }

  async undo() {
    if (this.#actions.length === 0) return;
    /** @type {Move} */
    const move = (await movesOf(this.outcome, this.#signal)).toReversed()[0];
    await this.#replay(this.#actions.slice(0, -1));
    this.well.play(move, "reverse", this.#marks());
  }

  async restart() {
    this.#selected = this.outcome.start.cursor;
    await this.#replay([]);
    this.well.show(this.outcome.board, this.#marks());
  }

  /** Draws the best next shift, and puts it in words. */
  async hint() {
    const { board, cursor } = this.outcome;
    if (this.#isOver || !cursor) return;
    const query = { board, cursor: `${cursor.row},${cursor.column}`, ...this.#link.pick(...GOAL) };
    const best = await ask("solve", query, this.#signal);
    const action = best.steps.at(0)?.action;
    if (!action) return verdictInWords(best);
    this.well.show(board, { ...this.#marks(), shift: shiftOf(action), label: "?" });
    return `Try ${actionInWords(action)}: ${counted(best.shifts, "shift")} to go.`;
  }
}
