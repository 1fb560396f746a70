// A run that is being followed: its current stage, its history, and prefetched replies.

import { ask } from "../../api.js";
import { drawable } from "../../board/notation.js";
import { strip } from "../../board/picture.js";
import { FIRST_SHEET, PLAYER, linkTo } from "../../links.js";
import { record, records } from "../../records.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { RunPosition } from "../../records.js" */
/** @import { NextBoard, Following } from "../../replies.js" */

/** @typedef {Following & {shown: NextBoard | null, others: NextBoard[]}} BoardMatch `shown` is null if no board is likely. */

/** The frames by which a press is assumed to miss, unless the link has a `spread`. */
const USUAL_SPREAD = 25;

/** The press of Start that a link's run began with. @param {Link} link */
export function pressOf(link) {
  return {
    menu_count: link.get("menu_count") || FIRST_SHEET.menu_count,
    spread: link.has("spread") ? link.get("spread") : USUAL_SPREAD,
  };
}

/** Whether any cookie is named. @param {string | null} seen */
export const isSeen = (seen) => /[^./\s]/.test(seen ?? "");

export class Run {
  /**
   * A cache of requests, as promises, so that a prefetched one is not sent again.
   * @type {Map<string, Promise<any>>}
   */
  #asked = new Map();
  /** The stages before this one. @type {RunPosition[]} */
  #path = [];
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    const { run } = records();
    if (run?.link === this.#address()) this.#path = run.path;
  }

  /** @returns {RunPosition} */
  get here() {
    return { trail: this.#link.get("trail") || null, board: this.#link.get("board") || null };
  }

  get canGoBack() {
    return this.#path.length > 0;
  }

  /** The run's link in a canonical form. */
  #address() {
    const names = ["menu_count", "spread", "round", "stage", "last_round", "speed", ...PLAYER];
    return linkTo("follow", this.#link.pick(...names, "trail", "board"));
  }

  /** @param {Query} changes @param {RunPosition[]} path */
  #move(changes, path) {
    this.#link.update({ find: null, now: null, ...changes });
    this.#path = path;
    record({ run: { link: this.#address(), path } });
  }

  /** @param {NextBoard} shown */
  goOn({ trail }) {
    this.#move({ trail, board: null }, [...this.#path, this.here]);
  }

  goBack() {
    this.#move({ ...this.#path.at(-1) }, this.#path.slice(0, -1));
  }

  /** @param {string | null} board The board that the runner saw. */
  see(board) {
    this.#move({ board }, this.#path);
  }

  /** Starts a new run, with no history. @param {Query} changes */
  restart(changes) {
    this.#move({ trail: null, ...changes }, []);
  }

  /** @template T @param {unknown} key @param {() => Promise<T>} make @returns {Promise<T>} */
  #once(key, make) {
    const name = JSON.stringify(key);
    const made = this.#asked.get(name) ?? make();
    this.#asked.set(name, made);
    made.catch(() => this.#asked.delete(name));
    return made;
  }

  /** @param {RunPosition} place @returns {Query} */
  #question({ trail, board }) {
    const link = this.#link;
    if (trail) return { trail, board };
    const start = link.has("stage") ? link.pick("stage") : pressOf(link);
    return { ...start, ...link.pick("round", "last_round", "speed", ...PLAYER), board };
  }

  /** The boards that fit. @param {RunPosition} place */
  boards({ trail, board }) {
    const question = this.#question({ trail, board: isSeen(board) ? board : null });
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
    const { board, state, progress } = coming;
    const [start, paced] = state
      ? [{ state }, coming]
      : [{ board }, coming.dead ? (progress ?? {}) : coming];
    return this.#once([start, paced], () => strip(start, paced, this.#link.signal));
  }

  /** Prefetches the next stage and its pictures. @param {NextBoard} shown */
  async ahead({ trail }) {
    const next = trail ? await this.match({ trail, board: null }) : null;
    if (next?.shown) await this.pictures(next.shown);
    return next;
  }
}
