// The stages to practise: some stages of a sheet, or of an expert round, which has no sheet.

import { limitsOf, planByHand } from "../../advice.js";
import { ask } from "../../api.js";
import { range } from "../../dom.js";
import { LAST_ROUND, PLAYER } from "../../links.js";
import { paceInWords, stageName } from "../../words.js";
import { routeOf } from "../run.js";

/** @import { Link } from "../../links.js" */
/** @import { Deal, Paced, Practised, Route } from "../../replies.js" */

/**
 * @typedef {object} Lap One stage to play.
 * @property {Deal} deal
 * @property {Paced} paced
 * @property {string} pictured The state from which `paced_plan` is played.
 * @property {boolean} isOnSheet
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
    if (deal.round > LAST_ROUND) return new Course(link, deal, null);
    const { route, query } = await routeOf(link, signal);
    link.update({ menu_count: query.menu_count });
    return new Course(link, route.stages[0], route);
  }

  /** @param {Link} link @param {Deal} first @param {Route | null} route */
  constructor(link, first, route) {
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
      return { deal, paced: stage, pictured: stage.state, isOnSheet: true, caution: "" };
    }
    const habits = Object.fromEntries(PLAYER.map((name) => [name, this.#link.get(name)]));
    const limits = limitsOf(habits);
    const paced = await planByHand({ state: deal.state }, limits, signal);
    const hurry = paced.pace < limits.pace && `This plan needs at most ${paceInWords(paced.pace)}.`;
    const caution =
      paced.plan === null ? "No plan was found for a person, so you are on your own." : hurry || "";
    return { deal, paced, pictured: deal.state, isOnSheet: false, caution };
  }

  /** Whether a stage kept to the sheet, and if not, why. @param {Lap} lap @param {Practised} played */
  verdict({ deal, paced, isOnSheet }, { outcome, incoming, next, shifts }) {
    if (outcome !== "cleared") return { isKept: false, words: "Game over." };
    const sheets = next && this.routed(stageName(next));
    const isNext = !sheets || sheets.pattern === next.pattern;
    const planned = shifts.filter(({ grade }) => grade === "planned").length;
    const isWhole = planned === (paced.plan?.match(/\S+/g)?.length ?? -1);
    if (!isOnSheet) {
      const back = sheets && isNext ? " The next board is the sheet's again." : "";
      return {
        isKept: isWhole,
        words: `Cleared ${stageName(deal)}, ${isWhole ? "by its plan" : "your own way"}.${back}`,
      };
    }
    const hasLanded = incoming.some(({ event }) => event === "landed");
    const drawn = incoming.length - (paced.cues?.length ?? 0);
    const miscue =
      drawn !== 0 &&
      (drawn > 0 ? "A new line appeared before you were done" : "You did not wait for the cue");
    if (isNext && !hasLanded) {
      // The next board has the sheet's shape, but the generator's state differs.
      const doubt = miscue && sheets ? ` ${miscue}, though, so a later board may differ.` : "";
      return { isKept: true, words: `You kept to the sheet.${doubt}` };
    }
    const causes = [
      hasLanded && "A new line landed",
      !isWhole && "Your shifts were not the sheet's",
      miscue,
    ];
    const cause = causes.find(Boolean) ?? "A new line appeared at another point of the plan";
    return {
      isKept: false,
      words: `You left the sheet. ${cause}${isNext ? "" : ", so another board comes next"}.`,
    };
  }
}
