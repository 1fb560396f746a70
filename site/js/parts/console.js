// Instructions for the console, and the key to the expert rounds' cookies.

import { html } from "../dom.js";
import { LAST_ROUND } from "../links.js";
import { note } from "./layout.js";

/** @import { Link } from "../links.js" */

export const SHIFTING =
  "The D-pad moves the cursor. Hold A and press Left or Right to shift the cursor's row by one cell, or Up or Down to shift its column. Leave B alone unless you are told to hold it. Start pauses.";

export const EXPERT_KEY =
  "From Round 11 on, the cartridge draws our heart as a mushroom, the flower as a Boo, the diamond as a Goomba, the check as a Piranha Plant and the circle as a Blooper. Each board also has one shell.";

/** @param {number} round */
export function expertKey(round) {
  return round > LAST_ROUND && note(EXPERT_KEY);
}

/** The steps from switching on to the first shift. @param {Link} link */
export function consoleSteps(link) {
  const menu = `Round ${link.get("round")} and ${link.get("speed")} speed`;
  const steps = [
    "Switch on, or press Reset. The title ignores the pad for three seconds.",
    "With one player chosen, press Start on the title, and start the timer at the same moment.",
    `The setup menu opens. Up and Down pick a line, and Left and Right change it: set ${menu}.`,
    "Press Start again on the last beep. Only the time between the two presses matters.",
    SHIFTING,
  ];
  return html(
    "ol",
    { class: "numbered" },
    steps.map((step) => html("li", {}, step)),
  );
}
