// The console's pad, from the keyboard, a gamepad or the screen.

import { html } from "../../dom.js";
import { icon } from "../../parts/buttons.js";
import { gamepadButton } from "../../gamepad/setup.js";
import { watchGamepads } from "../../gamepad/buttons.js";
import { isTaken, keyHelp } from "../../parts/keys.js";
import { note } from "../../parts/layout.js";

/**
 * By `code`, so that the keys stay in place on any keyboard layout.
 * @type {Record<string, string | undefined>}
 */
const KEYS = {
  ArrowRight: "R",
  ArrowLeft: "L",
  ArrowDown: "D",
  ArrowUp: "U",
  KeyX: "A",
  KeyZ: "B",
  Enter: "T",
};
const ON_SCREEN = /** @type {const} */ ([
  ["L", "Left", "left"],
  ["U", "Up", "up"],
  ["D", "Down", "down"],
  ["R", "Right", "right"],
  ["B", "B", null],
  ["A", "A", null],
]);

export class Pad {
  /**
   * The letters held by each key, by each finger and by the gamepads.
   * @type {Map<string, string>}
   */
  #sources = new Map();
  #changed;

  /**
   * @param {{changed: (held: string, time: number) => void, start: () => void}} listener
   * @param {AbortSignal} signal
   */
  constructor({ changed, start }, signal) {
    this.#changed = changed;
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const [letter, { target }] = [KEYS[event.code], event];
      if (event.type === "keyup") return this.#set(event.code, "", event.timeStamp);
      const isControl = target instanceof Element && target.matches("a, button, summary");
      if (!letter || isTaken(event) || (letter === "T" && isControl)) return;
      event.preventDefault();
      if (letter !== "T") this.#set(event.code, letter, event.timeStamp);
      else if (!event.repeat) start();
    };
    for (const type of /** @type {const} */ (["keydown", "keyup"]))
      document.addEventListener(type, onKey, { signal });
    // A key that is released in another window sends no `keyup`.
    addEventListener(
      "blur",
      () => [...this.#sources.keys()].forEach((it) => this.#set(it, "", performance.now())),
      { signal },
    );
    watchGamepads((held, pressed) => {
      this.#set("gamepad", held, performance.now());
      if (pressed.includes("T")) start();
    }, signal);

    const buttons = ON_SCREEN.map(([letter, name, picture]) => {
      /** @param {PointerEvent} event */
      const onpointerdown = (event) => {
        element.setPointerCapture(event.pointerId);
        this.#set(`pointer ${event.pointerId}`, letter, event.timeStamp);
      };
      const onlostpointercapture = (/** @type {PointerEvent} */ it) =>
        this.#set(`pointer ${it.pointerId}`, "", it.timeStamp);
      const oncontextmenu = (/** @type {Event} */ it) => it.preventDefault();
      const attributes = {
        type: "button",
        class: `button ${name}`,
        "aria-label": name,
        tabindex: -1,
      };
      const element = html(
        "button",
        { ...attributes, onpointerdown, onlostpointercapture, oncontextmenu },
        picture ? icon(picture) : name,
      );
      return element;
    });
    this.element = html("div", { class: "pad", role: "group", "aria-label": "Pad" }, buttons);
    this.help = [
      note("The D-pad moves the cursor. Hold A and press a direction to shift."),
      keyHelp({ "← ↑ ↓ →": "D-pad", X: "A", Z: "B", Enter: "Start" }),
      gamepadButton(signal),
    ];
  }

  /** The letters of the held buttons, without Start and Select. */
  get held() {
    const all = [...this.#sources.values()].join("");
    return [..."RLDUBA"].filter((letter) => all.includes(letter)).join("");
  }

  /** @param {string} source @param {string} letters @param {number} time */
  #set(source, letters, time) {
    if (letters) this.#sources.set(source, letters);
    else this.#sources.delete(source);
    this.#changed(this.held, time);
  }
}
