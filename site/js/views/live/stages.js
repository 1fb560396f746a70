// Works out which stage is on the screen. The reader does not read the stage's number, so this
// counts stages by their first boards.

import { ask } from "../../api.js";
import { sizeOf } from "../../board/notation.js";
import { LAST_ROUND, PLAYER } from "../../links.js";
import { stageName } from "../../words.js";
import { pressOf } from "../follow/run.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Game, NextBoard, Place } from "../../replies.js" */

/**
 * @typedef {object} Coming A stage that may be the next on the screen.
 * @property {Place} place
 * @property {Query | null} question For `follow`. Null if no run is followed there.
 * @property {Promise<NextBoard[]>} expected The likely first boards.
 */

/**
 * @typedef {object} Begun A stage whose first board has been seen.
 * @property {Place | null} place
 * @property {NextBoard[]} expected
 * @property {NextBoard | null} dealt Null if no run is followed, or our rules cannot deal the board.
 * @property {boolean} isFollowed
 */

/**
 * @typedef {object} Signs What came before a board that is not on any plan.
 * @property {boolean} isFirstSeen Whether no board came before it.
 * @property {boolean} wasHidden Whether the last board had gone from the screen.
 * @property {boolean} hasGrown Whether it is larger than the last board, with no line to land.
 * @property {boolean} wasEnding Whether the last board was one shift from empty.
 */

const STAGES = 10;
const LAST_EXPERT_ROUND = 99;

/** Whether a link follows a run's sheet. @param {Link} link */
export const isFollowing = (link) => link.has("menu_count");

/** The stage that a link's `at` names. @param {Link} link @returns {Place | null} */
export function placeIn(link) {
  const [, round, stage] = link.get("at").match(/^([1-9]\d?)-([1-9]|10)$/) ?? [];
  return round ? { round: Number(round), stage: Number(stage) } : null;
}

/** @param {Place} place @returns {Place | null} */
function after({ round, stage }) {
  if (stage < STAGES) return { round, stage: stage + 1 };
  return [LAST_ROUND, LAST_EXPERT_ROUND].includes(round) ? null : { round: round + 1, stage: 1 };
}

export class Stages {
  /** The stage in play, or else the one that is expected first. @type {Place | null} */
  place;
  /** The stages that may come next, the likeliest first. @type {Coming[]} */
  #next;
  /** The run's first stage, which comes again after Reset. @type {Coming | null} */
  #first;
  #link;
  #game;
  #signal;

  /** @param {Link} link @param {Game} game @param {AbortSignal} signal */
  constructor(link, game, signal) {
    this.#link = link;
    this.#game = game;
    this.#signal = signal;
    const [at, trail] = [placeIn(link), link.get("trail")];
    const first = { round: Number(link.get("round")), stage: 1 };
    this.#first = isFollowing(link) ? this.#coming(first, this.#run(pressOf(link))) : null;
    const resumed = at && this.#coming(at, trail ? { trail } : undefined);
    this.#next = [resumed ?? this.#first].filter((it) => it !== null);
    this.place = this.#next[0]?.place ?? null;
  }

  /** Settles once the first boards are known, and rejects if the API refuses the link. */
  async ready() {
    await Promise.all([this.#first, ...this.#next].map((it) => it?.expected));
  }

  /** @param {Query} start */
  #run(start) {
    return { ...this.#link.pick("round", "last_round", "speed", ...PLAYER), ...start };
  }

  /** @param {Place} place @param {Query} [question] Without it, any board may come. */
  #coming(place, question) {
    const lastRound = Number(this.#link.get("last_round") || LAST_ROUND);
    const isFollowed = isFollowing(this.#link) && place.round <= lastRound;
    const asked = isFollowed && question && ask("follow", question, this.#signal);
    const expected = asked ? asked.then(({ boards }) => boards) : Promise.resolve([]);
    // Whoever awaits the boards reports a failure.
    expected.catch(() => {});
    return { place, question: isFollowed ? (question ?? this.#run(place)) : null, expected };
  }

  /** Whether `board` has the size of a stage's first. @param {Place} place @param {string} board @param {Signs} signs */
  #fits(place, board, { hasGrown, wasEnding }) {
    const { width, height } = sizeOf(board);
    const listed = this.#game.stages.find((it) => stageName(it) === stageName(place));
    // The sizes of the expert rounds are not listed.
    if (!listed) return hasGrown || wasEnding || place === this.place;
    return listed.width === width && listed.height === height;
  }

  /**
   * The stage that `board` is the first board of, or null if the stage in play goes on.
   * @param {string} board @param {Signs} signs @returns {Promise<Begun | null>}
   */
  async begin(board, signs) {
    const { wasHidden, hasGrown, wasEnding } = signs;
    const first = this.#first && (wasHidden || hasGrown) ? [this.#first] : [];
    for (const coming of wasEnding ? [...this.#next, ...first] : [...first, ...this.#next]) {
      const expected = await coming.expected.catch(() => []);
      if (expected.some((it) => it.board === board)) return this.#enter(coming, board);
    }
    if (!wasHidden && !hasGrown) return null;
    const sized = [...this.#next, ...first].find(({ place }) => this.#fits(place, board, signs));
    if (sized) return this.#enter(sized, board);
    if (!hasGrown && !wasEnding && !(signs.isFirstSeen && !this.place)) return null;
    [this.place, this.#next] = [null, []];
    this.#link.update({ at: null, trail: null });
    return { place: null, expected: [], dealt: null, isFollowed: false };
  }

  /** Takes it that the expected stage was already in play when watching began. */
  joinLate() {
    const next = this.place && after(this.place);
    if (next && this.#next[0]?.place === this.place) this.#next.unshift(this.#coming(next));
  }

  /** @param {Coming} coming @param {string} board @returns {Promise<Begun>} */
  async #enter({ place, question, expected: asked }, board) {
    const expected = await asked.catch(() => []);
    let dealt = expected.find((it) => it.board === board) ?? null;
    if (!dealt && question) {
      dealt = (await ask("follow", { ...question, board }, this.#signal)).boards[0] ?? null;
    }
    const [next, trail] = [after(place), dealt?.trail];
    this.place = place;
    this.#next = next ? [this.#coming(next, trail ? { trail } : undefined)] : [];
    this.#link.update({ at: stageName(place), trail: question?.trail ?? null });
    return { place, expected, dealt, isFollowed: question !== null };
  }
}
