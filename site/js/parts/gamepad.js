// A gamepad's buttons, as the letters of a movie: RLDU, T for Start, S for Select, B and A. The
// shoulder buttons, which the console lacks, are < and >.

import { everyFrame } from "../dom.js";

/** By the standard layout's numbers, with A on the right as on the console's pad. */
const LETTERS = "BAB <>  ST  UDLR";
/** How far a stick must lean to count as a press. Some D-pads also report as sticks. */
const LEAN = 0.5;

/** @param {Gamepad} pad */
function lettersOf({ buttons, axes: [x, y] }) {
  const leaning = [x < -LEAN && "L", x > LEAN && "R", y < -LEAN && "U", y > LEAN && "D"];
  const pressed = buttons.map((it, index) => it.pressed && LETTERS[index]?.trim());
  return [...leaning, ...pressed].flatMap((letter) => letter || []);
}

/**
 * At each change, reports the buttons held on all pads together, and the newly pressed ones.
 * @param {(held: string, pressed: string) => void} changed @param {AbortSignal} signal
 */
export function watchGamepads(changed, signal) {
  /** @type {string | null} */
  let before = null;
  everyFrame(() => {
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []);
    const held = [...new Set(pads.flatMap(lettersOf))].sort();
    // A button that is still down from the last view does not count as a press.
    const [was, is] = [before ?? held.join(""), held.join("")];
    before = is;
    if (is !== was) changed(is, held.filter((letter) => !was.includes(letter)).join(""));
  }, signal);
}
