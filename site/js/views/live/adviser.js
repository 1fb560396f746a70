// Turns each reading of the screen into advice: the sheet's plan while the player keeps to it, and
// otherwise a hint.

import { Problem, ask } from "../../api.js";
import { BLANK, sizeOf } from "../../board/notation.js";
import { PLAYER, queryText } from "../../links.js";
import { adviceOn, hintedCourse, sheetCourse } from "./course.js";
import { asDots, withShells } from "./shells.js";

/** @import { Link } from "../../links.js" */
/** @import { Axis, Screen } from "../../replies.js" */
/** @import { Advice, Course } from "./course.js" */
/** @import { Display } from "./display.js" */
/** @import { Sightings } from "./sightings.js" */
/** @import { Stages } from "./stages.js" */

const AXES = /** @type {const} */ (["row", "column"]);
/** The round that stands for an expert round which is not set. Its lines come soonest. */
const ANY_EXPERT_ROUND = 20;

/** The cookies of a board in order, which no shift changes unless it clears. @param {string} board */
const stockOf = (board) => [...asDots(board)].sort().join("");

/** Whether a board is larger than the last, on a side where no line could land. @param {Screen} screen @param {Screen} last */
function hasGrown(screen, last) {
  const [now, before] = [sizeOf(screen.board), sizeOf(last.board)];
  const isTaller = now.height > before.height + Number(last.lines.row !== null);
  return isTaller || now.width > before.width + Number(last.lines.column !== null);
}

export class Adviser {
  /** The last reading, with any shells filled in. @type {Screen | null} */
  #screen = null;
  #wasHidden = false;
  /** Whether the stage in play has shown a shell. It matters only while the round is not set. */
  #hasShells = false;
  /** @type {Course | null} */
  #sheet = null;
  /** @type {Course | null} */
  #hint = null;
  /** @type {Set<Axis>} */
  #appeared = new Set();
  /** What the last hint was asked about. */
  #asked = "";
  #asking = new AbortController();
  #parts;

  /**
   * @param {{link: Link, stages: Stages, display: Display, sightings: Sightings, retry: (problem: Problem) => void, signal: AbortSignal}} parts
   *   `retry` has the screen read again soon.
   */
  constructor(parts) {
    this.#parts = parts;
    parts.sightings.end();
  }

  get round() {
    return this.#parts.stages.place?.round ?? (this.#hasShells ? ANY_EXPERT_ROUND : undefined);
  }

  /** Notes why a frame gave no board. @param {Problem} problem */
  refuse(problem) {
    this.#wasHidden ||= problem.code === "no_screen" || problem.reason === "hidden";
    if (problem.reason === "unknown_cookies" && this.round === undefined) {
      this.#hasShells = true;
      this.#parts.retry(new Problem(problem.message, true));
    }
  }

  /** @param {string} board @returns {Advice | null} */
  #adviceOn(board) {
    const [sheet, hint] = [this.#sheet, this.#hint];
    return adviceOn(sheet, board, this.#appeared) ?? adviceOn(hint, board, this.#appeared);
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
    const expected = [this.#sheet, this.#hint].flatMap((course) => course?.boards ?? []);
    let board = withShells(seen.board, expected, this.#screen?.board ?? null);
    if (!this.#adviceOn(board) && (await this.#beginStage(seen))) {
      board = withShells(asDots(seen.board), [], null);
    }
    this.#parts.signal.throwIfAborted();
    this.#screen = { ...seen, board };
    this.#wasHidden = false;
    for (const axis of AXES) if (seen.lines[axis]) this.#appeared.add(axis);
    this.#show(this.#screen);
    if (adviceOn(this.#sheet, board, this.#appeared)) this.#stopAsking();
    else this.#askForHint(this.#screen);
    this.#parts.sightings.add(seen.board, seen.lines);
  }

  /** @param {Screen} screen */
  #show(screen) {
    this.#parts.display.show(screen, this.#adviceOn(screen.board), this.#parts.stages.place);
  }

  /** Moves on to a new stage, if `seen` is the first board of one. @param {Screen} seen */
  async #beginStage(seen) {
    const [{ link, stages, sightings, signal }, last] = [this.#parts, this.#screen];
    const isShifted = last && stockOf(last.board) === stockOf(seen.board);
    const mayBeFirst = !isShifted && AXES.every((axis) => !seen.lines[axis]);
    const signs = {
      isFirstSeen: last === null,
      wasHidden: this.#wasHidden,
      hasGrown: last !== null && hasGrown(seen, last),
      wasEnding: last !== null && this.#adviceOn(last.board)?.boards[1] === "",
    };
    const begun = mayBeFirst ? await stages.begin(seen.board, signs) : null;
    if (!begun) {
      if (!last) stages.joinLate();
      return false;
    }
    const run = link.pick("menu_count", "spread", "round", "speed", ...PLAYER);
    sightings.begin(begun, seen.board, queryText(run).slice(1));
    this.#appeared.clear();
    // No stage begins with a Yoshi cookie, so a cookie that is not in the gauge is the shell.
    this.#hasShells = asDots(seen.board).includes(BLANK);
    [this.#screen, this.#sheet, this.#hint] = [seen, null, null];
    this.#sheet = begun.dealt && (await sheetCourse(begun.dealt, signal));
    return true;
  }

  #stopAsking() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#asked = "";
  }

  /** Asks again whenever the board or a line has changed, but not for a step of the cursor. @param {Screen} screen */
  async #askForHint({ board, cursor, lines: { row, column } }) {
    const { link, stages, display } = this.#parts;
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
      round: this.round,
      stage: stages.place?.stage,
      ...link.pick("speed", "think", "walk"),
      cursor: cursor && `${cursor.row},${cursor.column}`,
      known: this.#adviceOn(board)?.shifts.join(" ") || null,
    };
    const signal = AbortSignal.any([this.#parts.signal, this.#asking.signal]);
    try {
      this.#hint = hintedCourse(board, await ask("hint", question, signal));
      display.advise(this.#adviceOn(board));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      this.#asked = "";
      display.fail(error);
      if (error.canRetry) this.#parts.retry(error);
    }
  }
}
