// A run that is being followed: its current stage, its history, and prefetched replies.

import { ask } from "../../api.js";
import { drawable } from "../../board/notation.js";
import { strip } from "../../board/picture.js";
import { LAST_ROUND, PLAYER, SAFE, linkTo, readLink } from "../../links.js";
import { recommendedCount } from "../../ranking.js";
import { runsToKeep } from "../../records/format.js";
import { record, records } from "../../records/store.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { RunPosition } from "../../records/format.js" */
/** @import { NextBoard, Following, Paced, Place } from "../../replies.js" */

/** @typedef {Following & {shown: NextBoard | null, others: NextBoard[]}} BoardMatch `shown` is null if no board is likely. */

/** The frames by which a press is assumed to miss, unless the link has a `spread`. */
const USUAL_SPREAD = 25;

/** More arrows than this cannot be taken in during one pause. */
const ARROWS = 4;
/** The spread of a press that may have been on any count. */
export const ANY_SPREAD = 128;

/** The press of Start that a link's run began with. @param {Link} link */
export function pressOf(link) {
  return {
    menu_count: link.get("menu_count"),
    spread: link.has("spread") ? link.get("spread") : USUAL_SPREAD,
  };
}

/** The count to follow, for a link that names none. @param {Link} link @param {AbortSignal} signal */
export function countToFollow(link, signal) {
  const last_round = link.get("last_round") || LAST_ROUND;
  return recommendedCount(
    { ...SAFE, ...link.pick("round", "speed", ...PLAYER), last_round },
    signal,
  );
}

/** Whether any cookie is named. @param {string | null} seen */
export const isSeen = (seen) => /[^./\s]/.test(seen ?? "");

/** Clears the parameters that hold a place within a stage. */
export const NO_DETOUR = { find: null, now: null, edit: null, landed: null, part: null };

/**
 * Where a board's plan starts, and the plan with its timing.
 * @param {NextBoard} coming @returns {{start: Query, paced: Partial<Paced>}}
 */
export function playOf(coming) {
  const { board, state, progress, dead } = coming;
  return state
    ? { start: { state }, paced: coming }
    : { start: { board }, paced: dead ? (progress ?? {}) : coming };
}

export class Run {
  /**
   * A cache of requests, as promises, so that a prefetched one is not sent again.
   * @type {Map<string, Promise<any>>}
   */
  #asked = new Map();
  /** The stages before this one. @type {RunPosition[]} */
  #path = [];
  /** The link under which this run is stored, if it is. @type {string | null} */
  #stored = null;
  /** The recommended count, if the link names none. @type {number | null} */
  #count = null;
  /** False while a link's own boards are stepped through, since viewing a link changes no record. */
  isRecorded = true;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    const stored = records().runs.find(
      (it) => this.#address(readLink(it.link)) === this.#address(link),
    );
    if (stored) [this.#stored, this.#path] = [stored.link, stored.path];
  }

  /** The other runs that were left unfinished or replaced, the latest first. */
  get others() {
    return records().runs.filter(({ link }) => link !== this.#stored);
  }

  get press() {
    return { ...pressOf(this.#link), menu_count: this.#link.get("menu_count") || this.#count };
  }

  /**
   * Finds the recommended count, if the run starts with a press and names none.
   * @param {AbortSignal} signal
   */
  async findCount(signal) {
    const isKnown = ["menu_count", "stage", "trail"].some((name) => this.#link.has(name));
    if (!isKnown) this.#count = await countToFollow(this.#link, signal);
  }

  /** @returns {RunPosition} */
  get here() {
    return { trail: this.#link.get("trail") || null, board: this.#link.get("board") || null };
  }

  get canGoBack() {
    return this.#path.length > 0;
  }

  /** A run's link in a canonical form. @param {Link} link */
  #address(link) {
    const names = ["menu_count", "spread", "round", "stage", "last_round", "speed", ...PLAYER];
    return linkTo("follow", link.pick(...names, "trail", "board", "sheet"));
  }

  /** @param {Query} changes @param {RunPosition[]} path */
  #move(changes, path) {
    this.#link.update({ ...NO_DETOUR, ...changes });
    this.#path = path;
    if (!this.isRecorded || (path.length === 0 && !this.#stored)) return;
    const link = this.#address(this.#link);
    const others = this.others.filter((it) => it.link !== link);
    this.#stored = path.length > 0 ? link : null;
    record({ runs: this.#stored ? runsToKeep([{ link, path }, ...others]) : others });
  }

  /** @param {NextBoard} shown */
  goOn({ trail }) {
    const count = !this.#link.has("stage") &&
      this.press.menu_count !== null && { menu_count: this.press.menu_count };
    this.#move({ ...count, trail, board: null }, [...this.#path, this.here]);
  }

  goBack() {
    this.#move({ ...this.#path.at(-1) }, this.#path.slice(0, -1));
  }

  /** @param {string | null} board The board that the runner saw. */
  see(board) {
    this.#move({ board }, this.#path);
  }

  /** Starts a new run, with no history. The old one stays in the records. @param {Query} changes */
  restart(changes) {
    this.#stored = null;
    this.#move({ trail: null, ...changes }, []);
  }

  /** The changes to the link that start a run at `place`. @param {Place} place @returns {Query} */
  startAt({ round, stage }) {
    const last_round = this.#link.get("last_round");
    return { round, stage, last_round: round > Number(last_round) ? null : last_round };
  }

  /** @template T @param {unknown} key @param {() => Promise<T>} make @returns {Promise<T>} */
  #once(key, make) {
    const name = JSON.stringify(key);
    const made = this.#asked.get(name) ?? make();
    this.#asked.set(name, made);
    made.catch(() => this.#asked.delete(name));
    return made;
  }

  /** @param {string | null} trail @param {Place} [place] @returns {Query} */
  #start(trail, place) {
    const link = this.#link;
    if (trail && !place) return { trail };
    const run = link.pick("round", "last_round", "speed", ...PLAYER);
    return {
      ...run,
      ...(place ? this.startAt(place) : link.has("stage") ? link.pick("stage") : this.press),
    };
  }

  /**
   * The boards that fit.
   * @param {RunPosition} position @param {Place} [place] Another stage, whatever came before it.
   */
  boards({ trail, board }, place) {
    const question = {
      ...this.#start(trail, place),
      board: isSeen(board) ? board : null,
      ...this.#link.pick("sheet"),
    };
    return this.#once(question, () => ask("follow", question, this.#link.signal));
  }

  /**
   * The board to show at `place`, and the likeliest others.
   * @param {RunPosition} place @returns {Promise<BoardMatch>}
   */
  async match(place) {
    // With no trail, the list of all boards is long, slow and no help.
    const isLost = !place.trail && this.#link.has("stage");
    const expected = isLost ? null : await this.boards({ ...place, board: null });
    const exact = expected?.boards.find(({ board }) => board === drawable(place.board ?? ""));
    const fitting = exact && expected ? { ...expected, boards: [exact] } : await this.boards(place);
    const [first] = fitting.boards;
    const alike = fitting.boards.filter(({ pattern }) => pattern === first.pattern);
    const isLikely = exact || alike.reduce((sum, it) => sum + it.chance, 0) >= 0.5;
    const listed = [...fitting.boards, ...(expected?.boards ?? [])];
    const others = [...Map.groupBy(listed, ({ board }) => board).values()]
      .map(([it]) => it)
      .slice(1);
    return { ...fitting, shown: isLikely ? first : null, others };
  }

  /** @param {NextBoard} coming */
  pictures(coming) {
    const { start, paced } = playOf(coming);
    return this.#once([start, paced], () => strip(start, paced, this.#link.signal, ARROWS));
  }

  /** Prefetches the next stage and its pictures. @param {NextBoard} shown */
  async ahead({ trail }) {
    const next = trail ? await this.match({ trail, board: null }) : null;
    if (next?.shown) await this.pictures(next.shown);
    return next;
  }
}
