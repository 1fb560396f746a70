// What is known about a board's best plan.

import { number } from "../words.js";

/** @param {import("../replies.js").Solution} solution */
export function verdictInWords({ verdict, objective, lower_bound, reason }) {
  if (reason) return `${reason.detail[0].toUpperCase()}${reason.detail.slice(1)}.`;
  if (verdict === "optimal") return `No plan of shifts alone takes fewer ${objective}.`;
  return `A better plan may exist, but none takes under ${number(lower_bound)} ${objective}.`;
}
