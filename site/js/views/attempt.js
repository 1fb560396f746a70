// A player's attempt at a board. The API plays every action; this keeps the plan and the selection.

import { actionsOf } from "../advice.js";
import { ask } from "../api.js";
import { movesOf } from "../board/moves.js";
import { DIRECTIONS, movedCursor, shiftOf } from "../board/notation.js";
import { Well, nearestCell } from "../board/well.js";
import { announce } from "../dom.js";

/** @import { Direction } from "../board/notation.js" */
/** @import { Query } from "../links.js" */
/** @import { Cell, Live, Outcome } from "../replies.js" */

/** The play frames until either line next moves. @param {Live} live */
const untilNextLine = ({ timers }) => Math.min(timers.row, timers.column) + 1;

/** Calls to an attempt's async methods must not overlap: await each before the next. */
export class Attempt {
  /** @type {Cell} */
  #selected;
  /** The plan before each change, a restart included. @type {string[][]} */
  #past = [];
  /** The action whose arrow is shown, until the board changes. @type {string | null} */
  #pointed = null;
  #start;
  #lanes;

  /** @param {Outcome} outcome The play so far. @param {Query} start @param {{lanes?: boolean}} options */
  constructor(outcome, start, { lanes = false } = {}) {
    this.outcome = outcome;
    this.#start = start;
    this.#lanes = lanes;
    this.#selected = outcome.cursor ?? outcome.start.cursor;
    this.well = new Well({ lanes });
    this.well.fit([outcome.start.board, outcome.board]);
    this.point(null);
  }

  get actions() {
    return actionsOf(this.outcome);
  }

  get isOver() {
    return this.outcome.outcome !== "unfinished";
  }

  #marks() {
    const live = this.#lanes ? this.outcome.live : null;
    return { cursor: this.isOver ? null : this.#selected, live };
  }

  /**
   * The outcome that more actions would have, without playing them.
   * @param {string[]} more @param {AbortSignal} signal
   */
  preview(more, signal) {
    return this.#simulate([...this.actions, ...more], signal);
  }

  /** @param {string[]} actions @param {AbortSignal} signal */
  #simulate(actions, signal) {
    return ask("simulate", { ...this.#start, plan: actions.join(" ") || null }, signal);
  }

  /** @param {Outcome} outcome */
  #take(outcome) {
    this.outcome = outcome;
    this.#pointed = null;
    const last = outcome.steps.at(-1)?.clears ?? [];
    this.well.fit([outcome, ...last].map(({ board }) => board));
    if (!this.isOver) this.#selected = nearestCell(outcome.board, this.#selected);
  }

  /** Draws an arrow for a shift that is not played. @param {string | null} action */
  point(action) {
    this.#pointed = action;
    const shift = action ? shiftOf(action) : null;
    this.well.show(this.outcome.board, { ...this.#marks(), shift, label: "?" });
  }

  /** @param {Cell} place */
  select(place) {
    if (this.isOver) return;
    this.#selected = nearestCell(this.outcome.board, place);
    this.point(this.#pointed);
    announce(`Row ${this.#selected.row}, column ${this.#selected.column}`);
  }

  /** @param {Direction} direction */
  move(direction) {
    this.select(movedCursor(this.#selected, direction, this.outcome.board));
  }

  /** Plays actions that are undone together. @param {string[]} more @param {AbortSignal} signal */
  async play(more, signal) {
    if (this.isOver) return;
    const outcome = await this.preview(more, signal);
    const { board: before } = outcome.steps.at(-2) ?? this.outcome;
    this.#past.push(this.actions);
    this.#take(outcome);
    const step = outcome.steps[outcome.steps.length - 1];
    this.well.play({ ...step, before }, "normal", this.#marks());
  }

  /** The shift of the selected cookie's line. @param {Direction} direction */
  selectedShift(direction) {
    return direction + this.#selected[DIRECTIONS[direction].axis];
  }

  /** Lets time pass until a line next moves. @param {{holdB?: boolean}} how @param {AbortSignal} signal */
  async wait({ holdB = false }, signal) {
    const { live } = this.outcome;
    if (!live) return;
    if (!holdB) return this.play([`W${untilNextLine(live)}`], signal);
    const hurried = untilNextLine(live) > 1 && (await this.preview(["B", "W1"], signal)).live;
    return this.play(["B", `W${hurried ? 1 + untilNextLine(hurried) : 1}`], signal);
  }

  /** @param {AbortSignal} signal */
  async undo(signal) {
    // After a reload only the plan is known. A B goes with the action after it, so both are undone.
    const kept = this.actions.slice(0, -1).findLastIndex((action) => action !== "B") + 1;
    const earlier = this.#past.at(-1) ?? this.actions.slice(0, kept);
    const isOneBack = earlier.length === this.actions.length - 1;
    const move = isOneBack && (await movesOf(this.outcome, signal)).at(-1);
    this.#take(await this.#simulate(earlier, signal));
    this.#past.pop();
    if (move) this.well.play(move, "reverse", this.#marks());
    else this.point(null);
  }

  /** @param {AbortSignal} signal */
  async restart(signal) {
    if (this.actions.length === 0) return;
    const outcome = await this.#simulate([], signal);
    this.#past.push(this.actions);
    this.#selected = outcome.start.cursor;
    this.#take(outcome);
    this.point(null);
  }
}
