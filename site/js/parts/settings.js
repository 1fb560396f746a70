// The fields that stand for a link's parameters.

import { html, range } from "../dom.js";
import { BY_HAND, FOR_A_TAS, LAST_ROUND, UNSTEERED } from "../links.js";
import { field, plainChoices, radios, select } from "./fields.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Choice } from "./fields.js" */

const ROUNDS = plainChoices(range(1, LAST_ROUND));
const EXPERT_ROUNDS = plainChoices(range(LAST_ROUND + 1, 99));

/** @type {Record<string, [label: string, Query]>} */
const GOALS = {
  cues: ["By hand", BY_HAND],
  shifts: ["Fewest shifts", { objective: "shifts", ...UNSTEERED }],
  frames: ["Fewest frames", { objective: "frames", ...UNSTEERED }],
  hurry: ["Steered (TAS)", FOR_A_TAS],
};

/** The longest pause before a shift, in frames. @type {Choice[]} */
const PACES = [
  ["10", "Expert: ⅙ s a shift"],
  ["20", "Quick: ⅓ s a shift"],
  ["30", "Steady: ½ s a shift"],
  ["40", "Careful: ⅔ s a shift"],
  ["50", "Learning: ⅚ s a shift"],
];

/** Each field reports the parameters that it would change. */
export class Settings {
  #link;
  #change;

  /** @param {Link} link @param {(changes: Query) => void} change Writes them to the link. */
  constructor(link, change) {
    this.#link = link;
    this.#change = change;
  }

  /** @param {string} label @param {string} name @param {Choice[]} choices */
  choice(label, name, choices) {
    const choose = (/** @type {string} */ value) => this.#change({ [name]: value || null });
    const element = select(choices, this.#link.get(name), choose);
    this.follow(() => (element.value = this.#link.get(name)));
    return field(label, element);
  }

  /** Keeps an element true to the link. @param {() => void} update */
  follow(update) {
    this.#link.addEventListener("change", update);
    update();
  }

  menuCount(placeholder = "Best") {
    const input = html("input", { type: "number", min: 0, inputmode: "numeric", placeholder });
    input.addEventListener("change", () => this.#change({ menu_count: input.value || null }));
    /** @type {string | null} */
    let shown = null;
    this.follow(() => {
      const count = this.#link.get("menu_count");
      if (count !== shown) input.value = shown = count;
    });
    return field("Menu count", input);
  }

  round({ expert = false } = {}) {
    return this.choice("Round", "round", expert ? [...ROUNDS, ...EXPERT_ROUNDS] : ROUNDS);
  }

  /** For a run from a `state`, whose own round only the API can tell. */
  lastRound() {
    return this.choice("To round", "last_round", [["", "This one"], ...ROUNDS]);
  }

  /** The first and last round, each of which pushes the other along. */
  rounds() {
    const start = this.#link.get("round");
    const first = select(ROUNDS, start, (round) => span(round, last));
    const last = select(ROUNDS, this.#link.get("last_round") || start, (end) => span(end, first));
    /** @param {string} chosen @param {HTMLSelectElement} other */
    const span = (chosen, other) => {
      const isOffered = ROUNDS.some(([round]) => round === other.value);
      if (!isOffered || Number(first.value) > Number(last.value)) other.value = chosen;
      const last_round = last.value === first.value ? null : last.value;
      const isMoved = first.value !== this.#link.get("round");
      this.#change(isMoved ? { round: first.value, last_round } : { last_round });
    };
    return [field("From round", first), field("To round", last)];
  }

  speed() {
    return this.choice("Speed", "speed", plainChoices(["low", "medium", "high"]));
  }

  /** The best plan for one board. */
  goal() {
    return this.#goals(["shifts", "frames"], this.#link.get("objective"));
  }

  /** How a run is played; by hand, with the player's pace. */
  style() {
    const steer = this.#link.get("steer");
    const chosen = steer === "none" ? this.#link.get("objective") : steer;
    const pace = this.choice("Pace", "pace", PACES);
    pace.title = "The longest that you stop to think before a shift";
    this.follow(() => (pace.hidden = this.#link.get("steer") !== "cues"));
    return [this.#goals(Object.keys(GOALS), chosen), pace];
  }

  /** @param {string[]} names @param {string} chosen */
  #goals(names, chosen) {
    /** @type {Choice[]} */
    const choices = names.map((name) => [name, GOALS[name][0]]);
    return radios("Goal", choices, chosen, (name) => this.#change(GOALS[name][1]));
  }
}
