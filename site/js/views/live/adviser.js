// Turns each reading of the screen into advice: the sheet's plan while the player keeps to it, and
// otherwise a hint.

import { Problem, ask } from "../../api.js";
import { BLANK } from "../../board/notation.js";
import { LAST_ROUND, PLAYER, queryText } from "../../links.js";
import { isMidClear, mayBeginStage, stageBegun } from "./changes.js";
import { adviceOn, hintedCourse, sheetCourse } from "./course.js";
import { asDots, withShells } from "./shells.js";

/** @import { Link } from "../../links.js" */
/** @import { Axis, NextBoard, Screen } from "../../replies.js" */
/** @import { History } from "./changes.js" */
/** @import { Advice, Course } from "./course.js" */
/** @import { Display } from "./display.js" */
/** @import { Sightings } from "./sightings.js" */
/** @import { Stages } from "./stages.js" */

/**
 * @typedef {object} Parts
 * @property {Link} link
 * @property {Stages} stages
 * @property {Display} display
 * @property {Sightings} sightings
 * @property {() => void} retry Has the screen read again after a wait, even if it has not changed.
 * @property {AbortSignal} signal
 */

/** The round that stands for an expert round which is not set. Its lines come soonest. */
const ANY_EXPERT_ROUND = 20;
/** A stage is near its end once this few shifts would empty the board. */
const LAST_SHIFTS = 2;

/** What is known of a stage. @param {NextBoard | null} dealt The sheet's entry for its first board. */
function newStage(dealt = null) {
  return {
    dealt,
    sheet: /** @type {Course | null} */ (null),
    hint: /** @type {Course | null} */ (null),
    /** The lines that have been in sight. @type {Set<Axis>} */
    appeared: new Set(),
    /** Whether a shell has been seen. It matters only while the round is not set. */
    hasShells: false,
    /** @type {History} */
    history: { last: null, wasHidden: false, isNearEnd: false },
  };
}

export class Adviser {
  #stage = newStage();
  /** What the last hint was asked about. */
  #asked = "";
  #asking = new AbortController();
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.sightings.end();
  }

  get round() {
    const guess = this.#stage.hasShells ? ANY_EXPERT_ROUND : undefined;
    return this.#parts.stages.place?.round ?? guess;
  }

  /** Notes why a frame gave no board. @param {Problem} problem */
  refuse({ code, reason }) {
    const { history } = this.#stage;
    history.wasHidden ||= code === "no_screen" || reason === "hidden";
    if (history.wasHidden && history.isNearEnd) this.#parts.stages.remember(true);
    if (reason === "unknown_cookies" && this.round === undefined) {
      this.#stage.hasShells = true;
      this.#parts.retry();
    }
  }

  /** @param {Screen} seen */
  async read(seen) {
    await this.#advise(seen).catch((error) => {
      // New settings have replaced this adviser.
      if (!this.#parts.signal.aborted) throw error;
    });
  }

  /** @param {Screen} seen */
  async #advise(seen) {
    const { stages, display, sightings, signal } = this.#parts;
    if (isMidClear(seen, this.#stage.history)) return display.fade();
    const isFirstSeen = !this.#stage.history.last;
    const isNew = mayBeginStage(seen, this.#stage.history) && (await this.#beginStage(seen));
    const stage = this.#stage;
    stage.sheet ??= stage.dealt && (await sheetCourse(stage.dealt, signal));
    signal.throwIfAborted();
    if (isFirstSeen && !isNew && !stage.dealt) stages.joinLate();

    const isExpert = (this.round ?? 0) > LAST_ROUND;
    const expected = [stage.sheet, stage.hint].flatMap((course) => course?.boards ?? []);
    const last = stage.history.last?.board ?? null;
    const board = isExpert
      ? withShells(asDots(seen.board), expected, last)
      : seen.board.replaceAll(BLANK, "Y");
    const screen = { ...seen, board };
    Object.assign(stage.history, { last: screen, wasHidden: false });
    for (const axis of /** @type {const} */ (["row", "column"])) {
      if (seen.lines[axis]) stage.appeared.add(axis);
    }
    display.show(screen, stages.place);
    this.#showAdvice(board);
    if (adviceOn(stage.sheet, board, stage.appeared)) this.#stopAsking();
    else this.#askForHint(screen);
    stages.remember(false);
    sightings.add(seen.board, seen.lines);
  }

  /** @param {string} board @returns {Advice | null} */
  #adviceOn(board) {
    const { sheet, hint, appeared } = this.#stage;
    return adviceOn(sheet, board, appeared) ?? adviceOn(hint, board, appeared);
  }

  /** @param {string} board */
  #showAdvice(board) {
    const advice = this.#adviceOn(board);
    this.#stage.history.isNearEnd ||= Boolean(
      advice?.boards.slice(0, LAST_SHIFTS + 1).includes(""),
    );
    this.#parts.display.advise(advice);
  }

  /** Moves on to a new stage, if `seen` is the first board of one. @param {Screen} seen */
  async #beginStage(seen) {
    const [{ link, stages, display, sightings }, { history }] = [this.#parts, this.#stage];
    display.fade();
    const isOnPlan = this.#adviceOn(seen.board) !== null;
    const found = stageBegun(seen, history, await stages.candidates(seen.board), isOnPlan);
    if (!found) return false;
    const begun = await stages.begin(found === "unknown" ? null : found, seen.board);
    // The first board that is seen may be from the middle of a stage, unless the game can deal it.
    const run = link.pick("menu_count", "spread", "round", "speed", ...PLAYER);
    if (history.last || begun.dealt) sightings.begin(begun, seen.board, queryText(run).slice(1));
    this.#stopAsking();
    // No stage begins with a Yoshi cookie, so a cookie that is not in the gauge is the shell.
    this.#stage = { ...newStage(begun.dealt), hasShells: seen.unlike.length > 0 };
    return true;
  }

  #stopAsking() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#asked = "";
  }

  /** Asks again whenever the board or a line has changed, but not for a step of the cursor. @param {Screen} screen */
  async #askForHint({ board, cursor, lines: { row, column } }) {
    const { link, stages, display, retry } = this.#parts;
    const inSight = {
      board,
      incoming_row: row?.cookies,
      row_position: row?.position,
      incoming_column: column?.cookies,
      column_position: column?.position,
    };
    if (queryText(inSight) === this.#asked) return;
    this.#stopAsking();
    this.#asked = queryText(inSight);
    const question = {
      ...inSight,
      ...link.pick("speed", "think", "walk"),
      round: this.round,
      stage: stages.place?.stage,
      cursor: cursor && `${cursor.row},${cursor.column}`,
      known: this.#adviceOn(board)?.shifts.join(" ") || null,
    };
    const signal = AbortSignal.any([this.#parts.signal, this.#asking.signal]);
    try {
      this.#stage.hint = hintedCourse(board, await ask("hint", question, signal));
      this.#showAdvice(board);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      this.#asked = "";
      display.fail(error);
      if (error.canRetry) retry();
    }
  }
}
