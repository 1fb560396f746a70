// Hints for an attempt, from its current position. After a hint is followed, the next comes from
// the same plan, unless the API finds a better one.

import { actionsOf, bestPlan, hasLanding, momentOf } from "../advice.js";
import { actionInWords, shiftOf } from "../board/notation.js";
import { GOAL } from "../links.js";
import { verdictInWords } from "../parts/verdict.js";
import { counted, time } from "../words.js";
import { rescueInWords } from "./attempt-status.js";
import { restOf, reverseOf, sortShifts } from "./faults.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Practice } from "./practice.js" */

/** @typedef {{words: string, obey?: (signal: AbortSignal) => Promise<void>}} Hint */

/** The waits that open a plan, or else its first shift with any B before it. @param {string[]} plan */
function firstActions(plan) {
  const shift = plan.findIndex((action) => shiftOf(action));
  const lead = shift < 0 ? plan : plan.slice(0, shift);
  const waits = lead.findLastIndex((action) => action.startsWith("W")) + 1;
  return plan.slice(0, waits || shift + 1);
}

export class Coach {
  /** The whole plan that is being taught, from the start. @type {string[]} */
  #plan;
  /** A route's plan, or one that is timed to a landing, is followed as it is. */
  #isFixed;
  #attempt;
  #practice;

  /** @param {Attempt} attempt @param {Practice} practice */
  constructor(attempt, practice) {
    this.#attempt = attempt;
    this.#practice = practice;
    const { best, leg } = practice;
    const routed = !leg?.stage.cues && leg?.stage.plan;
    this.#plan = routed ? routed.split(" ") : actionsOf(best);
    this.#isFixed = Boolean(routed) || hasLanding(best);
  }

  /** @param {AbortSignal} signal @returns {Promise<Hint | void>} */
  async hint(signal) {
    const attempt = this.#attempt;
    if (attempt.isOver) return;
    const cued = this.#cuedHint();
    if (cued) return cued;
    const routed = this.#practice.leg?.stage.plan?.split(" ");
    const isOffRoute =
      routed && (this.#practice.leg?.stage.cues || restOf(routed, attempt.outcome).length === 0);
    const leaving = isOffRoute
      ? "You are off the route's plan, so the boards to come may differ. "
      : "";
    let rest = restOf(this.#plan, attempt.outcome);
    if (!this.#isFixed || rest.length === 0) {
      const query = { ...momentOf(attempt.outcome), ...this.#practice.link.pick(...GOAL) };
      const best = await bestPlan({ ...query, known: rest.join(" ") || null }, signal);
      if (best.plan === null) {
        attempt.point(best.progress?.plan.split(" ")[0] ?? null);
        return { words: `${leaving}${verdictInWords(best)} ${rescueInWords(attempt.outcome)}` };
      }
      rest = actionsOf(best);
      this.#plan = [...attempt.actions, ...rest];
      this.#isFixed = hasLanding(best);
    }
    const [hinted, end] = [firstActions(rest), await attempt.preview(rest, signal)];
    const { objective } = this.#practice.best;
    const left = counted(end[objective] - attempt.outcome[objective], objective.slice(0, -1));
    const steps = end.steps.slice(attempt.actions.length).slice(0, hinted.length);
    const frames = steps.reduce((sum, step) => sum + step.frames, 0);
    const [last, holdsB] = [hinted[hinted.length - 1], hinted.includes("B")];
    const words = shiftOf(last)
      ? `Try ${actionInWords(last)}${holdsB ? " with B held" : ""}`
      : `${holdsB ? "Hold B" : "Wait"} for ${time(frames)}`;
    return this.#offer(`${leaving}${words}: ${left} to go.`, hinted);
  }

  /** @param {string} words @param {string[]} hinted @returns {Hint} */
  #offer(words, hinted) {
    this.#attempt.point(hinted[hinted.length - 1]);
    return { words, obey: (signal) => this.#attempt.play(hinted, signal) };
  }

  /**
   * A route by hand allows any timing, so only its shifts and the lines that appear must match.
   * @returns {Hint | null}
   */
  #cuedHint() {
    const { plan, cues, cue_events } = this.#practice.leg?.stage ?? {};
    if (!plan || !cues || !cue_events) return null;
    const attempt = this.#attempt;
    const { played, wrong } = sortShifts(plan.split(" "), attempt.outcome);
    const slip = wrong.at(-1);
    if (slip && wrong.every(({ clears }) => clears.length === 0) && !hasLanding(attempt.outcome)) {
      const back = reverseOf(slip.action);
      return this.#offer(
        `That was not the route's shift. Take it back with ${actionInWords(back)}.`,
        [back],
      );
    }
    const rest = plan.split(" ").slice(played.length);
    const drawn = attempt.outcome.incoming?.length ?? 0;
    const due = cues.filter((place) => place <= played.length).length;
    if (slip || rest.length === 0 || drawn > due) return null;
    const left = `${counted(rest.length, "shift")} to go`;
    if (drawn === due) return this.#offer(`Try ${actionInWords(rest[0])}: ${left}.`, [rest[0]]);
    if (cues[drawn] !== played.length) return null;
    attempt.point(null);
    const words = `Wait for the new ${cue_events[drawn].axis} to appear: ${left}.`;
    return { words, obey: (signal) => attempt.wait({}, signal) };
  }
}
