// The timer: a button, and a row of lamps that light with the beeps.

import { everyFrame, fill, html, range } from "../../dom.js";
import { watchGamepads } from "../../gamepad/buttons.js";
import { keyHelp, watchKeys } from "../../parts/keys.js";
import { card, note } from "../../parts/layout.js";
import { FRAMES_PER_SECOND } from "../../words.js";
import { BEEPS, Beeper, SPACING_MILLISECONDS } from "./beeps.js";

/** How long the last flash lasts. */
const FLASH_MILLISECONDS = 400;
/**
 * For this long after the last beep, a gamepad's Start is the timed press and starts no new try.
 */
const PRESS_MILLISECONDS = 3000;
/** A longer touch would leave no time to schedule the first beep. */
const TOUCH_MILLISECONDS = 2000;

/**
 * @param {{wait: () => number, started: () => void, ended: (wait: number) => void}} tries
 *   `wait` gives the frames from the timer's start to its last beep.
 * @param {AbortSignal} visit
 */
export function timer({ wait, started, ended }, visit) {
  const beeper = new Beeper(visit);
  const lamps = range(1, BEEPS).map(() => html("i"));
  const face = html("div", { class: "lamps", "aria-hidden": "true" }, lamps);
  const trigger = html("button", {
    type: "button",
    class: "button primary trigger",
    "data-focus": true,
  });
  const silence = note(
    "There is no sound until you click or press a key on this page. Go by the flash.",
  );
  silence.hidden = true;
  let [running, last] = [new AbortController(), -Infinity];

  function rest() {
    running.abort();
    lamps.forEach((lamp) => lamp.classList.remove("lit"));
    face.classList.remove("flash");
    fill(trigger, "Start the timer");
  }

  /** @param {{timeStamp: number}} press */
  function start({ timeStamp }) {
    rest();
    running = new AbortController();
    const [frames, signal] = [wait(), AbortSignal.any([visit, running.signal])];
    last = timeStamp + (frames * 1000) / FRAMES_PER_SECOND;
    beeper.countIn(last, signal).then((isHeard) => (silence.hidden = isHeard || signal.aborted));
    started();
    everyFrame(() => {
      const left = last - performance.now();
      lamps.forEach((lamp, index) =>
        lamp.classList.toggle("lit", left <= (BEEPS - 1 - index) * SPACING_MILLISECONDS),
      );
      face.classList.toggle("flash", left <= 0);
      trigger.textContent = left > 0 ? `${(left / 1000).toFixed(1)} s` : "Press Start!";
      if (left > -FLASH_MILLISECONDS) return;
      rest();
      ended(frames);
    }, signal);
  }

  // The timer counts from the press, since the release is later by an unknown time. A finger may be
  // about to scroll, so its press counts only once it has lifted.
  /** @type {PointerEvent | null} */
  let touch = null;
  trigger.addEventListener("pointerdown", (event) => {
    touch = event.pointerType === "touch" ? event : null;
    if (!touch && event.button === 0) start(event);
  });
  trigger.addEventListener("pointerup", ({ timeStamp }) => {
    if (touch && timeStamp < touch.timeStamp + TOUCH_MILLISECONDS) start(touch);
  });
  trigger.addEventListener("click", (event) => (event.detail === 0 ? start(event) : beeper.wake()));
  watchKeys({ " ": start, Enter: start, Escape: rest }, visit);
  watchGamepads((_, pressed) => {
    const timeStamp = performance.now();
    if (pressed.includes("T") && timeStamp > last + PRESS_MILLISECONDS) start({ timeStamp });
  }, visit);
  rest();
  return card(
    "table timer",
    face,
    trigger,
    silence,
    keyHelp({ Space: "start, as does a gamepad's Start", Esc: "stop" }),
  );
}
