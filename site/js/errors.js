// The API's errors in the site's words. The API words them for programs, with its parameters' names.

import { LAST_ROUND } from "./links.js";

/** What the site calls each parameter. @type {Record<string, string>} */
const NAMES = {
  menu_count: "the menu count",
  round: "the round",
  last_round: "the last round",
  stage: "the stage",
  speed: "the speed",
  objective: "the goal",
  steer: "the goal",
  until: "the choice under Timed to",
  incoming: "the choice to use new cookies",
  effort: "the effort",
  think: "the time to think",
  walk: "the cursor's time",
  slips: "the rate of wrong shifts",
  margin: "the allowance for slow days",
  pace: "the longest pause",
  tap: "the slowest cursor",
  widen: "the smallest window",
  min_window: "the smallest window",
  min_plan_window: "the smallest window",
  spread: "the error of the press",
  state: "the saved position",
  trail: "the saved place in the run",
  first_frame: "the first play frame",
  inputs: "the pad lines",
};

/** The parameters that a visitor types. The API's own words say best what is wrong with them. */
const TYPED = ["plan", "sheet", "inputs"];

/** @param {string} parameter */
export const nameOf = (parameter) =>
  Object.hasOwn(NAMES, parameter) ? NAMES[parameter] : `the ${parameter}`;

/** @param {{code?: string, parameter?: string | null, detail: string}} error */
export function errorInWords({ code, parameter, detail }) {
  if (code === "busy") return "the service is busy";
  if (code === "expert_round") {
    return `a sheet, a ranking or a followed run ends by Round ${LAST_ROUND}; Solve and Practise have the later rounds`;
  }
  const name = parameter && nameOf(parameter);
  if (code === "conflicting_parameters" && name && !TYPED.includes(parameter)) {
    return `${name} does not go with the other settings of this link`;
  }
  if (code === "invalid_parameter" && (parameter === "state" || parameter === "trail")) {
    return `${name} in this link is damaged or cut short; copy the link again, whole`;
  }
  // What the API quotes is the visitor's own text, which stays as it is.
  const reworded = detail.split(/("(?:[^"\\]|\\.)*")/).map((part, index) =>
    index % 2
      ? part
      : part
          .replace("menu_count or state, not board", "a stage of the game, not a bare board")
          .replace(/steer=safe or steer=cues|steer=(safe|cues)/g, "a sheet for a person")
          .replace(/; [^;]*(\/v1\/|\w=\w).*/, "")
          .replace(
            "give the round or the state that the sheet starts from, or a line",
            "choose that round first, or give a line",
          )
          .replace("a last_round", "a last round")
          .replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (word) => NAMES[word] ?? word),
  );
  return (name && detail.startsWith('"') ? `${name} ` : "") + reworded.join("");
}
