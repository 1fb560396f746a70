// What is known about a board's best plan.

import { number } from "../words.js";

/** @param {import("../replies.js").Solution} solution */
export function verdictInWords({ verdict, objective, lower_bound, reason }) {
  if (reason) return `${reason.detail[0].toUpperCase()}${reason.detail.slice(1)}.`;
  if (verdict === "optimal") return `Proved: the fewest ${objective} without new cookies.`;
  return `A better plan may exist, but none takes under ${number(lower_bound)} ${objective}.`;
}
