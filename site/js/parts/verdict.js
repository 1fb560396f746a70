// What is known about a board's best plan, and what to do if it has none.

import { hasLanding } from "../advice.js";
import { listed, number, sentence } from "../words.js";

/** @import { Outcome, Solution } from "../replies.js" */

/** What a player does about a board that no shifts clear. */
export const RESCUE =
  "In the game, clear what you can, and match the rest with the new cookies that come.";

export const DEAD = "This board is dead: no shifts can clear it until new cookies land.";

/** Whether only new cookies can save the board that play starts from. @param {Outcome} outcome */
export const startsDead = ({ start }) => "dead" in start && start.dead;

/**
 * Describes the lines that clear before any shift. The verdict is about what they leave.
 * @param {Outcome} outcome
 */
function openingInWords({ start }) {
  const [first, ...more] = "clears" in start ? start.clears : [];
  if (!first) return "";
  const { axis, lines } = first;
  const edge = axis === "row" ? "The top row" : "The left column";
  const one = lines[0] === 0 ? edge : sentence(`${axis} ${lines[0]}`).slice(0, -1);
  const subject = lines.length > 1 ? sentence(`${axis}s ${listed(lines)}`).slice(0, -1) : one;
  const verb = lines.length > 1 ? "already match and clear" : "already matches and clears";
  return `${subject} ${verb} first${more.length > 0 ? ", with a chain" : ""}. `;
}

/** @param {Solution} solution */
export function verdictInWords(solution) {
  const { verdict, objective, lower_bound, reason } = solution;
  const opening = openingInWords(solution);
  if (reason) return opening + sentence(opening ? `after that, ${reason.detail}` : reason.detail);
  if (hasLanding(solution)) {
    const plan = "This plan waits for new cookies with frame-perfect timing, as only a TAS can.";
    return `${startsDead(solution) ? `${DEAD} ` : ""}${plan} A better one may exist.`;
  }
  if (verdict === "optimal")
    return `${opening}Proved: the fewest ${objective} without new cookies.`;
  const bound = lower_bound ? `, but none takes under ${number(lower_bound)} ${objective}` : "";
  return `${opening}A better plan may exist${bound}.`;
}

/** The verdict, and what to do if the board has no plan. @param {Solution} solution */
export function adviceInWords(solution) {
  return verdictInWords(solution) + (solution.plan === null ? ` ${RESCUE}` : "");
}
