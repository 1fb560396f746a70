// A run that is being followed: where it stands, where it has been, and what is asked ahead.

import { ask } from "../../api.js";
import { drawable } from "../../board/notation.js";
import { strip } from "../../board/picture.js";
import { FIRST_SHEET, PLAYER, linkTo } from "../../links.js";
import { record, records } from "../../records.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Footprint } from "../../records.js" */
/** @import { Coming, Following } from "../../replies.js" */

/** @typedef {Following & {shown: Coming | null, others: Coming[]}} Sighting `shown` is null if in doubt. */

/** The frames by which a press is taken to miss, unless the link says. */
const USUAL_SPREAD = 25;

/** Whether any cookie is named. @param {string | null} seen */
export const isSeen = (seen) => /[^./\s]/.test(seen ?? "");

export class Run {
  /** Kept as promises, so that a question that was asked ahead is not asked again. @type {Map<string, Promise<any>>} */
  #asked = new Map();
  /** The stages before this one. @type {Footprint[]} */
  #path = [];
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    const { run } = records();
    if (run?.link === this.#address()) this.#path = run.path;
  }

  /** @returns {Footprint} */
  get here() {
    return { trail: this.#link.get("trail") || null, board: this.#link.get("board") || null };
  }

  get canGoBack() {
    return this.#path.length > 0;
  }

  /** The same for all ways of writing the link. */
  #address() {
    const names = ["menu_count", "spread", "round", "stage", "last_round", "speed", ...PLAYER];
    return linkTo("follow", this.#link.pick(...names, "trail", "board"));
  }

  /** @param {Query} changes @param {Footprint[]} path */
  #move(changes, path) {
    this.#link.update({ find: null, now: null, ...changes });
    this.#path = path;
    record({ run: { link: this.#address(), path } });
  }

  /** @param {Coming} shown */
  goOn({ trail }) {
    this.#move({ trail, board: null }, [...this.#path, this.here]);
  }

  goBack() {
    this.#move({ ...this.#path.at(-1) }, this.#path.slice(0, -1));
  }

  /** @param {string | null} board What came. */
  see(board) {
    this.#move({ board }, this.#path);
  }

  /** Begins afresh. @param {Query} changes */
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

  /** @param {Footprint} place @returns {Query} */
  #question({ trail, board }) {
    const link = this.#link;
    if (trail) return { trail, board };
    const press = {
      menu_count: link.get("menu_count") || FIRST_SHEET.menu_count,
      spread: link.has("spread") ? link.get("spread") : USUAL_SPREAD,
    };
    const start = link.has("stage") ? link.pick("stage") : press;
    return { ...start, ...link.pick("round", "last_round", "speed", ...PLAYER), board };
  }

  /** The boards that fit. @param {Footprint} place */
  boards({ trail, board }) {
    const question = this.#question({ trail, board: isSeen(board) ? board : null });
    return this.#once(question, () => ask("follow", question, this.#link.signal));
  }

  /** The board to show there, and the likeliest others. @param {Footprint} place @returns {Promise<Sighting>} */
  async sighting(place) {
    // With no past to go by, the list of all boards is long, slow and no help.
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

  /** @param {Coming} coming */
  pictures(coming) {
    const { board, state, progress } = coming;
    const [start, paced] = state
      ? [{ state }, coming]
      : [{ board }, coming.dead ? (progress ?? {}) : coming];
    return this.#once([start, paced], () => strip(start, paced, this.#link.signal));
  }

  /** The next stage, with its pictures ready for the moment that it is wanted. @param {Coming} shown */
  async ahead({ trail }) {
    const next = trail ? await this.sighting({ trail, board: null }) : null;
    if (next?.shown) await this.pictures(next.shown);
    return next;
  }
}
