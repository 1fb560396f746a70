// The form fields for a link's parameters.

import { chosen as carried, keepChoices } from "../choices.js";
import { html, range } from "../dom.js";
import { TAS_GOAL, LAST_ROUND, PLAYER, SAFE, SHEET_VIEWS, UNSTEERED, isByHand } from "../links.js";
import { withSheetRefitted } from "../sheet-text.js";
import { paceInWords, time } from "../words.js";
import { field, plainChoices, radios, select } from "./fields.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Choice } from "./fields.js" */

const ROUNDS = plainChoices(range(1, LAST_ROUND));
const EXPERT_ROUNDS = plainChoices(range(LAST_ROUND + 1, 99));

/** @type {Record<string, [label: string, () => Query]>} */
const GOALS = {
  safe: ["Safe", () => ({ ...SAFE, ...carried(...PLAYER) })],
  cues: ["Fixed pace", () => ({ ...SAFE, steer: "cues" })],
  shifts: ["Fewest shifts", () => ({ objective: "shifts", ...UNSTEERED, until: null })],
  frames: ["Fewest frames", () => ({ objective: "frames", ...UNSTEERED })],
  hurry: ["Steered (TAS)", () => TAS_GOAL],
};

/** @param {number} frames */
const stepInWords = (frames) => `${time(frames)} a step`;

/** @type {Record<string, [label: string, values: number[], words: (value: number) => string]>} */
const SCALES = {
  think: ["You think for", [10, 15, 20, 30, 40, 60, 90, 120, 150, 180], paceInWords],
  walk: ["Your cursor takes", [4, 5, 7, 10, 14], stepInWords],
  slips: ["Your wrong shifts", [5, 15, 30, 60], (slips) => `${slips} in 1,000`],
  margin: ["Allow for days", [0, 10, 20, 30, 50], (it) => (it > 0 ? `${it}% slower` : "No slower")],
  pace: ["Longest pause", [10, 20, 30, 40, 50], paceInWords],
  tap: ["Slowest cursor", [1, 4, 6, 8, 12], stepInWords],
  widen: ["Smallest window", [1, 8, 16, 24, 32], (it) => (it > 1 ? `${it} counts` : "Any")],
};

/**
 * Makes fields that show a link's parameters, report changes to them, and store those that carry
 * over.
 */
export class Settings {
  #link;
  #change;

  /** @param {Link} link @param {(changes: Query) => void} change Writes them to the link. */
  constructor(link, change) {
    this.#link = link;
    this.#change = (/** @type {Query} */ changes) => {
      change(SHEET_VIEWS.includes(link.view) ? withSheetRefitted(link, changes) : changes);
      if (!link.isDraft) keepChoices(link, changes);
    };
  }

  /** @param {string} label @param {string} name @param {Choice[]} choices @param {(value: number) => string} [words] */
  choice(label, name, choices, words) {
    const choose = (/** @type {string} */ value) => this.#change({ [name]: value || null });
    const element = select(choices, this.#link.get(name), choose, words);
    this.follow(() => (element.value = this.#link.get(name)));
    return field(label, element);
  }

  /**
   * A field from `SCALES`, shown only while the link's `steer` is in `steers`, if given.
   * @param {string} name @param {string[]} [steers]
   */
  scale(name, steers) {
    const [label, values, words] = SCALES[name];
    /** @type {Choice[]} */
    const choices = values.map((value) => [String(value), words(value)]);
    // The default `tap` depends on the goal.
    if (name === "tap") choices.unshift(["", "The usual"]);
    const element = this.choice(label, name, choices, words);
    if (steers) this.follow(() => (element.hidden = !steers.includes(this.#link.get("steer"))));
    return element;
  }

  /** The fields for how the player plays. Only those for the link's goal are shown. */
  player() {
    const habits = PLAYER.map((name) => this.scale(name, ["safe"]));
    return [...habits, this.scale("pace", ["cues"]), this.scale("tap", ["cues", "none"])];
  }

  /** Runs `update` now, and whenever the link changes. @param {() => void} update */
  follow(update) {
    this.#link.addEventListener("change", update);
    update();
  }

  menuCount(placeholder = "Our pick") {
    const input = html("input", { class: "count-field", autocomplete: "off", placeholder });
    input.title = "As 120, or in hex as $78";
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

  /** The last round of a run from a `state`, whose first round only the API can read. */
  lastRound() {
    return this.choice("To round", "last_round", [["", "This one"], ...ROUNDS]);
  }

  /** Fields for the first and last round. Each moves the other to keep them in order. */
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
      // A count that is good for one round says nothing of another.
      this.#change({ ...(isMoved && { round: first.value, menu_count: null }), last_round });
    };
    return [field("From round", first), field("To round", last)];
  }

  speed() {
    return this.choice("Speed", "speed", plainChoices(["low", "medium", "high"]));
  }

  /** The fields that choose the best plan for one board. */
  goal() {
    return [this.#goals(["shifts", "frames"], this.#link.get("objective")), this.#timedTo()];
  }

  /** The fields for how a run is played, and by whom. */
  style() {
    const steer = this.#link.get("steer");
    const chosen = steer === "none" ? this.#link.get("objective") : steer;
    // A fixed pace suits few people, so only a link that has it shows it.
    const names = Object.keys(GOALS).filter((name) => name !== "cues" || name === chosen);
    return [this.#goals(names, chosen), this.#timedTo(), ...this.player()];
  }

  #timedTo() {
    const element = this.choice("Timed to", "until", [
      ["end", "The last clear"],
      ["last_press", "The last press"],
    ]);
    const applies = () =>
      this.#link.get("objective") === "frames" && !isByHand(this.#link.get("steer"));
    this.follow(() => (element.hidden = !applies()));
    return element;
  }

  /** @param {string[]} names @param {string} chosen */
  #goals(names, chosen) {
    /** @type {Choice[]} */
    const choices = names.map((name) => [name, GOALS[name][0]]);
    return radios("Goal", choices, chosen, (name) => this.#change(GOALS[name][1]()));
  }
}
