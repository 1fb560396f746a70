// A gamepad's buttons, as the letters of a movie: RLDU, T for Start, S for Select, B and A. The
// shoulder buttons, which the console lacks, are < and >.

import { everyFrame } from "../dom.js";
import { toast } from "../parts/saving.js";
import { records } from "../records/store.js";
import { isActive } from "./inputs.js";

/** The browser's standard mapping, with A on the right as on the console's pad. */
// prettier-ignore
const STANDARD = {
  b0: "B", b1: "A", b2: "B", b4: "<", b5: ">", b8: "S", b9: "T",
  b12: "U", b13: "D", b14: "L", b15: "R", "a0-": "L", "a0+": "R", "a1-": "U", "a1+": "D",
};

export const connectedPads = () => (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []);

/**
 * Each input's letter, or null for a pad whose buttons are unknown. A wrong guess would send a run
 * back a stage at each shift.
 * @param {Gamepad} pad
 */
function mappingOf({ id, mapping }) {
  const { gamepads } = records();
  if (Object.hasOwn(gamepads, id)) return gamepads[id];
  return mapping === "standard" ? { ...STANDARD, ...gamepads[""] } : null;
}

/** @param {Gamepad} pad */
function lettersOf(pad) {
  const mapping = mappingOf(pad);
  if (!mapping) return pad.buttons.some((it) => it.pressed) ? ["?"] : [];
  return Object.entries(mapping).flatMap(([input, letter]) => (isActive(input, pad) ? letter : []));
}

/**
 * At each change, reports the buttons held on all pads together, and the newly pressed ones.
 * @param {(held: string, pressed: string) => void} changed @param {AbortSignal} signal
 */
export function watchGamepads(changed, signal) {
  /** @type {string | null} */
  let before = null;
  everyFrame(() => {
    // The presses that set a pad up are not for the view.
    if (document.querySelector("dialog[open]")) return void (before = null);
    const held = [...new Set(connectedPads().flatMap(lettersOf))].sort();
    // A button that is still down from the last view does not count as a press.
    const [was, is] = [before ?? held.join(""), held.join("")];
    before = is;
    const pressed = held.filter((letter) => !was.includes(letter)).join("");
    if (pressed.includes("?")) toast("To use this gamepad, press “Set up a gamepad”");
    if (is !== was) changed(is, pressed);
  }, signal);
}
