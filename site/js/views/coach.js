// Hints for an attempt, from its real moment. One that is obeyed is never taken back: the rest of
// its plan stands until the API finds a better one.

import { actionsOf, bestPlan, hasLanding, momentOf } from "../advice.js";
import { actionInWords, shiftOf } from "../board/notation.js";
import { GOAL } from "../links.js";
import { adviceInWords } from "../parts/verdict.js";
import { counted, time } from "../words.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Practice } from "./practice.js" */

/** @typedef {{words: string, obey?: (signal: AbortSignal) => Promise<void>}} Hint */

/** What is left of `plan`, if `played` is how it begins. @param {string[]} plan @param {string[]} played */
function restOf(plan, played) {
  return played.every((action, index) => action === plan[index]) ? plan.slice(played.length) : [];
}

/** The waits that open a plan, or else its first shift with any B before it. @param {string[]} plan */
function firstDeed(plan) {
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
    let rest = restOf(this.#plan, attempt.actions);
    if (!this.#isFixed || rest.length === 0) {
      const query = { ...momentOf(attempt.outcome), ...this.#practice.link.pick(...GOAL) };
      const best = await bestPlan({ ...query, known: rest.join(" ") || null }, signal);
      if (best.plan === null) {
        attempt.point(best.progress?.plan.split(" ")[0] ?? null);
        return { words: adviceInWords(best) };
      }
      rest = actionsOf(best);
      this.#plan = [...attempt.actions, ...rest];
      this.#isFixed = hasLanding(best);
    }
    const [deed, end] = [firstDeed(rest), await attempt.foresee(rest, signal)];
    const { objective } = this.#practice.best;
    const left = counted(end[objective] - attempt.outcome[objective], objective.slice(0, -1));
    const steps = end.steps.slice(attempt.actions.length).slice(0, deed.length);
    const frames = steps.reduce((sum, step) => sum + step.frames, 0);
    const [last, holdsB] = [deed[deed.length - 1], deed.includes("B")];
    const words = shiftOf(last)
      ? `Try ${actionInWords(last)}${holdsB ? " with B held" : ""}`
      : `${holdsB ? "Hold B" : "Wait"} for ${time(frames)}`;
    return this.#offer(`${words}: ${left} to go.`, deed);
  }

  /** @param {string} words @param {string[]} deed @returns {Hint} */
  #offer(words, deed) {
    this.#attempt.point(deed[deed.length - 1]);
    return { words, obey: (signal) => this.#attempt.play(deed, signal) };
  }

  /** A route by hand allows any timing, so only its shifts and its drawn lines must match. @returns {Hint | null} */
  #cuedHint() {
    const { plan, cues, cue_lines } = this.#practice.leg?.stage ?? {};
    if (!plan || !cues || !cue_lines) return null;
    const attempt = this.#attempt;
    const played = attempt.actions.filter((action) => shiftOf(action));
    const rest = restOf(plan.split(" "), played);
    const drawn = attempt.outcome.incoming?.length ?? 0;
    const due = cues.filter((place) => place <= played.length).length;
    if (rest.length === 0 || drawn > due) return null;
    const left = `${counted(rest.length, "shift")} to go`;
    if (drawn === due) return this.#offer(`Try ${actionInWords(rest[0])}: ${left}.`, [rest[0]]);
    if (cues[drawn] !== played.length) return null;
    attempt.point(null);
    const words = `Wait for the new ${cue_lines[drawn]} to appear: ${left}.`;
    return { words, obey: (signal) => attempt.wait({}, signal) };
  }
}
