// The stages to practise: some stages of a sheet, or of an expert round, which has no sheet.

import { limitsOf, planByHand } from "../../advice.js";
import { ask } from "../../api.js";
import { range } from "../../dom.js";
import { LAST_ROUND, PLAYER } from "../../links.js";
import { paceInWords, stageName } from "../../words.js";
import { faultOf } from "../faults.js";
import { departureOf, routeOf } from "../run.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Deal, Paced, Place, Practised, Route } from "../../replies.js" */

/**
 * @typedef {object} Lap One stage to play.
 * @property {Deal} deal
 * @property {Paced} paced
 * @property {string} pictured The state from which `paced_plan` is played.
 * @property {boolean} isOnSheet
 * @property {Place | null} departure Where the run will leave the sheet, because of an earlier stage.
 * @property {string} caution
 */

export class Course {
  #link;

  /** @param {Link} link @param {AbortSignal} signal */
  static async of(link, signal) {
    const start = link.has("state")
      ? link.pick("state")
      : { ...link.pick("round", "speed"), menu_count: link.get("menu_count") || 1 };
    const deal = /** @type {Deal} */ ((await ask("simulate", start, signal)).start);
    if (deal.round > LAST_ROUND) return new Course(link, deal, null, {});
    const { route, query } = await routeOf(link, signal);
    return new Course(link, route.stages[0], route, query);
  }

  /**
   * @param {Link} link @param {Deal} first @param {Route | null} route
   * @param {Query} query The route's.
   */
  constructor(link, first, route, query) {
    this.query = query;
    this.#link = link;
    this.first = first;
    this.route = route;
    this.names = (
      route?.stages ?? range(first.stage, 10).map((stage) => ({ ...first, stage }))
    ).map(stageName);
  }

  /** The sheet's stage of that name. @param {string} name */
  routed(name) {
    return this.route?.stages.find((it) => stageName(it) === name);
  }

  /** @param {Deal} deal @param {AbortSignal} signal @returns {Promise<Lap>} */
  async lap(deal, signal) {
    const stage = this.routed(stageName(deal));
    if (stage?.pattern === deal.pattern && stage.plan !== null) {
      const departure = await this.#departure(deal, signal);
      const caution = departure
        ? `An earlier stage left the sheet, so ${stageName(departure)} will probably have another board.`
        : "";
      return { deal, paced: stage, pictured: stage.state, isOnSheet: true, departure, caution };
    }
    const habits = Object.fromEntries(PLAYER.map((name) => [name, this.#link.get(name)]));
    const limits = limitsOf(habits);
    const paced = await planByHand({ state: deal.state }, limits, signal);
    const hurry = paced.pace < limits.pace && `This plan needs at most ${paceInWords(paced.pace)}.`;
    const caution =
      paced.plan === null ? "No plan was found for a person, so you are on your own." : hurry || "";
    return { deal, paced, pictured: deal.state, isOnSheet: false, departure: null, caution };
  }

  /**
   * The first stage whose board will not be the sheet's, from `deal` on.
   * @param {Deal} deal @param {AbortSignal} signal
   */
  async #departure(deal, signal) {
    const stage = this.routed(stageName(deal));
    if (!stage || stage.state === deal.state) return null;
    return stage.pattern === deal.pattern ? departureOf(this.query, deal, signal) : deal;
  }

  /**
   * Whether a stage kept to the sheet, and if not, why. `departure` is the first stage whose board
   * will now not be the sheet's.
   * @param {Lap} lap @param {Practised} played @param {AbortSignal} signal
   * @returns {Promise<{isKept: boolean, words: string, departure: Place | null}>}
   */
  async verdict(lap, { outcome, incoming, next, shifts }, signal) {
    if (outcome !== "cleared") return { isKept: false, words: "Game over.", departure: null };
    const fault = faultOf(
      lap.paced,
      shifts.filter(({ grade }) => grade === "planned"),
      incoming,
    );
    const departure = next && (await this.#departure(next, signal));
    const goesOn = Boolean(next && this.routed(stageName(next)));
    /** @param {boolean} isKept @param {string} words */
    const told = (isKept, words) => ({ isKept, words, departure });
    if (!lap.isOnSheet) {
      const back = goesOn && !departure ? " You are back on the sheet." : "";
      return told(
        !fault?.leavesPlan,
        `Cleared ${stageName(lap.deal)}, ${fault?.leavesPlan ? "your own way" : "by its plan"}.${back}`,
      );
    }
    if (!departure) {
      const same = goesOn ? ", but the boards to come are the same" : "";
      if (fault?.leavesPlan) return told(false, `Cleared. ${fault.words}${same}.`);
      return told(
        true,
        `You kept to the sheet.${fault && goesOn ? ` ${fault.words}${same}.` : ""}`,
      );
    }
    const isNext = next && stageName(departure) === stageName(next);
    const effect = isNext
      ? "another board comes next"
      : `${stageName(departure)} will probably have another board`;
    if (!lap.departure)
      return told(
        false,
        `You left the sheet. ${fault?.words ?? "Your timing was not the sheet's"}, so ${effect}.`,
      );
    const own = fault?.leavesPlan ? `${fault.words}, and` : "You played the plan, but";
    return told(
      !fault?.leavesPlan,
      `${own} an earlier stage had already left the sheet, so ${effect}.`,
    );
  }
}
