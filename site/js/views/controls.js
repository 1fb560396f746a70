// The board to play on, with its keys, swipes and buttons.

import { DIRECTIONS } from "../board/notation.js";
import { watchSwipes } from "../board/swipes.js";
import { html } from "../dom.js";
import { iconButton } from "../parts/buttons.js";
import { ARROW_KEYS, isTaken, keyHelp } from "../parts/keys.js";
import { actions, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";

/** @import { Direction } from "../board/notation.js" */
/** @import { Attempt } from "./attempt.js" */

/** @typedef {(signal: AbortSignal) => unknown} Command */

/** @type {Record<string, Direction | undefined>} */
const SHIFT_KEYS = { w: "U", a: "L", s: "D", d: "R" };

/** A queue of commands, since input can outrun the replies. A failure drops the queued commands. */
export class Commands {
  /** The queued commands, or null while none is running. @type {Command[] | null} */
  #queue = null;
  #region;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#region = new Region(signal, { aside: true });
    /** Holds a failure, or the offer to cancel a slow command. */
    this.element = this.#region.element;
  }

  /** @param {Command} command */
  run(command) {
    if (this.#queue) return void this.#queue.push(command);
    let current = command;
    this.#region.load(async (signal) => {
      const queue = (this.#queue = [current]);
      try {
        for (; queue.length > 0; queue.shift()) await (current = queue[0])(signal);
      } finally {
        this.#queue = null;
      }
      return null;
    });
  }
}

/**
 * @param {Attempt} attempt @param {Commands} commands @param {AbortSignal} signal
 * @param {(action: string, signal: AbortSignal) => unknown} shift
 * @param {Record<string, [meaning: string, Command]>} keys The view's own keys, by letter.
 */
export function controls(attempt, commands, signal, shift, keys) {
  /** @param {Direction} direction */
  const shiftLine = (direction) =>
    commands.run((it) => shift(attempt.selectedShift(direction), it));
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (isTaken(event)) return;
    const [arrow, letter] = [ARROW_KEYS[event.key], event.key.toLowerCase()];
    const shifted = event.shiftKey && arrow ? arrow : SHIFT_KEYS[letter];
    if (Object.hasOwn(keys, letter)) commands.run(keys[letter][1]);
    else if (shifted) shiftLine(shifted);
    else if (arrow) commands.run(() => attempt.move(arrow));
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", onKey, { signal });
  watchSwipes(attempt.well, (place) => commands.run(() => attempt.select(place)), shiftLine);

  const pad = Object.entries(DIRECTIONS).map(([direction, { axis, word }]) =>
    iconButton(word, `Shift the ${axis} ${word}`, () =>
      shiftLine(/** @type {Direction} */ (direction)),
    ),
  );
  const meanings = Object.entries(keys).map(([letter, [meaning]]) => [
    letter.toUpperCase(),
    meaning,
  ]);
  const names = { "aria-label": "Board to play", "aria-describedby": "play-help" };
  return {
    board: html(
      "div",
      { class: "well playable", role: "application", tabindex: 0, "data-focus": true, ...names },
      attempt.well.element,
    ),
    pad: actions(pad),
    help: html(
      "div",
      { id: "play-help" },
      note("Drag a cookie to shift its line, or select one and use the arrow buttons."),
      keyHelp({
        "← ↑ ↓ →": "select",
        "W A S D": "shift its line",
        ...Object.fromEntries(meanings),
      }),
    ),
  };
}
