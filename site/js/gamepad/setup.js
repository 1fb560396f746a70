// Sets a gamepad up by asking for each of its buttons.

import { everyFrame, fill, html } from "../dom.js";
import { button } from "../parts/buttons.js";
import { actions, note } from "../parts/layout.js";
import { toast } from "../parts/saving.js";
import { record, records } from "../records/store.js";
import { connectedPads } from "./buttons.js";
import { findPress, hasLetGo } from "./inputs.js";

/** Each button's letter and name. The console's pad has the first eight. */
// prettier-ignore
const ASKED = [
  ["U", "Up"], ["D", "Down"], ["L", "Left"], ["R", "Right"], ["A", "A"], ["B", "B"],
  ["S", "Select"], ["T", "Start"], ["<", "the left shoulder button"], [">", "the right shoulder button"],
];
const NEEDED = 8;

/** @param {Gamepad} pad */
const restOf = ({ axes, buttons }) => ({
  axes: [...axes],
  pressed: buttons.map((it) => it.pressed),
});

/** @param {AbortSignal} visit */
function setUp(visit) {
  const [prompt, help] = [html("p", { class: "verdict", role: "status" }), note()];
  const closing = new AbortController();
  /** The inputs so far, in the order of `ASKED`. @type {string[]} */
  let inputs = [];
  /**
   * Each pad as it was with nothing held, by its index.
   * @type {Map<number, ReturnType<typeof restOf>>}
   */
  const rests = new Map();
  /** @type {{index: number, id: string, released: (pad: Gamepad) => string | null} | null} */
  let press = null;
  /** The pad that gave the first input. @type {{index: number, id: string} | null} */
  let chosen = null;

  function save() {
    if (!chosen) return;
    const mapping = Object.fromEntries(inputs.map((input, index) => [input, ASKED[index][0]]));
    record({ gamepads: { ...records().gamepads, [chosen.id]: mapping } });
    dialog.close();
    toast("The gamepad is set up");
  }

  const done = button("It has no more buttons", save, { class: "button primary" });
  /** @param {string} warning */
  function ask(warning = "") {
    const isFound = connectedPads().length > 0;
    const words = isFound
      ? `${warning}Press ${ASKED[inputs.length][1]}, and let go.`
      : "Plug in a gamepad, and press any of its buttons.";
    if (prompt.textContent !== words) prompt.textContent = words;
    fill(
      help,
      `Button ${inputs.length + 1} of ${NEEDED}, and then two more if your pad has them. Aim, the clock and Run all use this.`,
    );
    help.hidden = inputs.length >= NEEDED;
    done.hidden = inputs.length < NEEDED;
  }

  /** @param {Gamepad} pad */
  function read(pad) {
    const [{ index, id }, rest] = [pad, rests.get(pad.index)];
    if (press && press.index !== index) return;
    if (press) {
      const input = press.released(pad);
      if (!input) return;
      const taken = inputs.indexOf(input);
      [chosen, press] = [press, null];
      rests.delete(index);
      if (taken < 0) inputs.push(input);
      return inputs.length === ASKED.length
        ? save()
        : ask(taken < 0 ? "" : `That one is ${ASKED[taken][1]}. `);
    }
    // A browser shows a pad only once something is pressed, and that press is not an answer.
    if (!rest || (inputs.length === 0 && hasLetGo(pad, rest))) {
      if (rests.size === 0 && inputs.length === 0) ask();
      return void rests.set(index, restOf(pad));
    }
    const released = findPress(pad, rest);
    if (released) press = { index, id, released };
  }

  const again = button("Start again", () => (([inputs, press, chosen] = [[], null, null]), ask()));
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    // The view's own keys must not act behind the dialog.
    {
      class: "card",
      "aria-label": "Set up a gamepad",
      onkeydown: (event) => event.stopPropagation(),
    },
    html("h2", {}, "Set up a gamepad"),
    prompt,
    help,
    actions(
      done,
      again,
      button("Cancel", () => dialog.close()),
    ),
  );
  const signal = AbortSignal.any([visit, closing.signal]);
  dialog.addEventListener("close", () => closing.abort());
  signal.addEventListener("abort", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  ask();
  everyFrame(
    () =>
      dialog.open &&
      connectedPads()
        .filter(({ index }) => index === (chosen?.index ?? index))
        .forEach(read),
    signal,
  );
}

/** @param {AbortSignal} visit */
export const gamepadButton = (visit) => button("Set up a gamepad", () => setUp(visit));
