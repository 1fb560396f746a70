// Keeps count of the stages, and asks for the boards that may come in the next. The reader does not
// read the stage's number.

import { ask } from "../../api.js";
import { sizeOf } from "../../board/notation.js";
import { LAST_ROUND, PLAYER } from "../../links.js";
import { stageName } from "../../words.js";
import { pressOf } from "../follow/run.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Game, NextBoard, Place } from "../../replies.js" */
/** @import { Candidate } from "./changes.js" */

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
  /** The stage in play. Until a board has been seen, it is the link's. @type {Coming | null} */
  #current;
  /** The stages that may come next, the likeliest first. @type {Coming[]} */
  #next;
  /** The run's first stage. @type {Coming | null} */
  #first;
  #link;
  #game;
  #signal;

  /** @param {Link} link @param {Game} game @param {AbortSignal} signal */
  constructor(link, game, signal) {
    this.#link = link;
    this.#game = game;
    this.#signal = signal;
    const at = placeIn(link);
    this.#first = isFollowing(link)
      ? this.#coming({ round: Number(link.get("round")), stage: 1 }, this.#run(pressOf(link)))
      : at && this.#coming({ round: at.round, stage: 1 });
    this.#current = at ? this.#coming(at, this.#byTrail(link.get("trail"))) : this.#first;
    this.#next = this.#current ? [this.#current] : [];
  }

  get place() {
    return this.#current?.place ?? null;
  }

  /** Settles once the first boards are known, and rejects if the API refuses the link. */
  async ready() {
    await Promise.all([this.#first?.expected, this.#current?.expected]);
  }

  /** @param {Query} question */
  #ask(question) {
    return ask("follow", { ...question, ...this.#link.pick("sheet") }, this.#signal);
  }

  /** @param {Query} start */
  #run(start) {
    return { ...this.#link.pick("round", "last_round", "speed", ...PLAYER), ...start };
  }

  /** @param {string | null | undefined} trail */
  #byTrail(trail) {
    return trail ? { trail } : undefined;
  }

  /** @param {Place} place @param {Query} [question] Without it, any board may come. @returns {Coming} */
  #coming(place, question) {
    const lastRound = Number(this.#link.get("last_round") || LAST_ROUND);
    const isFollowed = isFollowing(this.#link) && place.round <= lastRound;
    const asked = isFollowed && question && this.#ask(question);
    const expected = asked ? asked.then(({ boards }) => boards) : Promise.resolve([]);
    // Whoever awaits the boards deals with a failure.
    expected.catch(() => {});
    return { place, question: isFollowed ? (question ?? this.#run(place)) : null, expected };
  }

  /** The stages that `board` may begin. @param {string} board @returns {Promise<(Candidate & Coming)[]>} */
  candidates(board) {
    const { width, height } = sizeOf(board);
    /** @param {Coming} coming @param {number} index */
    const describe = async (coming, index) => {
      const listed = this.#game.stages.find((it) => stageName(it) === stageName(coming.place));
      return {
        ...coming,
        isRestart: index >= this.#next.length,
        isPredicted: (await coming.expected.catch(() => [])).some((it) => it.board === board),
        // The sizes of the expert rounds are not listed.
        hasSize: !listed || (listed.width === width && listed.height === height),
      };
    };
    return Promise.all([...this.#next, ...(this.#first ? [this.#first] : [])].map(describe));
  }

  /** Begins a stage, or an unknown one for null. @param {Coming | null} coming @param {string} board @returns {Promise<Begun>} */
  async begin(coming, board) {
    const expected = (await coming?.expected.catch(() => [])) ?? [];
    let dealt = expected.find((it) => it.board === board) ?? null;
    if (!dealt && coming?.question) {
      dealt = (await this.#ask({ ...coming.question, board })).boards[0] ?? null;
    }
    const next = coming && after(coming.place);
    this.#current = coming;
    this.#next = next ? [this.#coming(next, this.#byTrail(dealt?.trail))] : [];
    return { place: this.place, expected, dealt, isFollowed: Boolean(coming?.question) };
  }

  /** Takes it that the link's stage was already in play when watching began. It may yet come. */
  joinLate() {
    const next = this.place && after(this.place);
    if (next) this.#next.unshift(this.#coming(next));
  }

  /**
   * Keeps the place in the link, for a reload or a change of settings.
   * @param {boolean} isOver Whether the stage in play seems to have ended.
   */
  remember(isOver) {
    const coming = isOver ? (this.#next[0] ?? null) : this.#current;
    const at = coming ? stageName(coming.place) : "";
    const trail = String(coming?.question?.trail ?? "");
    if (at === this.#link.get("at") && trail === this.#link.get("trail")) return;
    this.#link.update({ at: at || null, trail: trail || null });
  }
}
