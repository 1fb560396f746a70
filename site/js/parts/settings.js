// The fields that stand for a link's parameters.

import { html, range } from "../dom.js";
import { field, plainChoices, radios, select } from "./fields.js";

/** @import { Link, Query } from "../links.js" */
/** @import { Choice } from "./fields.js" */

const ROUNDS = plainChoices(range(1, 10));

/** @type {Choice[]} */
const GOALS = [
  ["shifts", "Fewest shifts"],
  ["frames", "Fewest frames"],
  ["hurry", "Steered (TAS)"],
];

/** Each field writes its parameter to the link, and then reports the change. */
export class Settings {
  #link;
  #changed;

  /** @param {Link} link @param {(changes: Query) => void} changed */
  constructor(link, changed) {
    this.#link = link;
    this.#changed = changed;
  }

  /** @param {Query} changes */
  #set(changes) {
    this.#link.update(changes);
    this.#changed(changes);
  }

  /** @param {string} label @param {string} name @param {Choice[]} choices */
  choice(label, name, choices) {
    const choose = (/** @type {string} */ value) => this.#set({ [name]: value || null });
    return field(label, select(choices, this.#link.get(name), choose));
  }

  menuCount() {
    const value = this.#link.get("menu_count");
    const input = html("input", {
      type: "number",
      min: 0,
      inputmode: "numeric",
      placeholder: "Best",
      value,
    });
    input.addEventListener("change", () => this.#set({ menu_count: input.value || null }));
    return field("Menu count", input);
  }

  round() {
    return this.choice("Round", "round", ROUNDS);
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
      if (!(Number(first.value) <= Number(last.value))) other.value = chosen;
      this.#set({ round: first.value, last_round: last.value === first.value ? null : last.value });
    };
    return [field("From round", first), field("To round", last)];
  }

  speed() {
    return this.choice("Speed", "speed", plainChoices(["low", "medium", "high"]));
  }

  /** Steering always looks for the fewest frames, so it is offered as a third goal. */
  goal({ steering = false } = {}) {
    const isSteered = steering && this.#link.get("steer") === "hurry";
    const chosen = isSteered ? "hurry" : this.#link.get("objective");
    return radios("Goal", steering ? GOALS : GOALS.slice(0, 2), chosen, (goal) => {
      const steer = goal === "hurry" ? goal : null;
      this.#set({ objective: steer ? "frames" : goal, steer });
    });
  }
}
