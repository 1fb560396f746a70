// One input of a gamepad, named as it is stored: `b3` is a button, `a0-` is one side of an axis, and
// `h9:2` is one direction of a hat. A hat is a D-pad that reports as a single axis. Its eight
// directions run clockwise from -1, which is up, to 1, and it rests at more than 1.

/** How far an axis must move to count as a press. */
const LEAN = 0.5;

/** @param {number} value */
const isHatAtRest = (value) => value > 1.1;
/** @param {number} value */
const hatDirection = (value) => Math.round((value + 1) * 3.5);

/** @param {string} input @param {Gamepad} pad */
export function isActive(input, { buttons, axes }) {
  const index = parseInt(input.slice(1));
  if (input[0] === "b") return buttons[index]?.pressed ?? false;
  if (input[0] === "a") return input.endsWith("+") ? axes[index] > LEAN : axes[index] < -LEAN;
  // A diagonal presses both of its neighbours. Before its first report, a hat may read 0.
  const turn = (hatDirection(axes[index]) - Number(input.at(-1)) + 8) % 8;
  return !isHatAtRest(axes[index]) && axes[index] !== 0 && [7, 0, 1].includes(turn);
}

/**
 * Looks for an input that has been pressed since `rest`. Only its release tells a hat from an axis,
 * so the result is a function, which names the input once a later reading has it released.
 * @param {Gamepad} pad @param {{axes: readonly number[], pressed: boolean[]}} rest
 * @returns {((later: Gamepad) => string | null) | null}
 */
export function findPress({ buttons, axes }, rest) {
  const button = buttons.findIndex(({ pressed }, index) => pressed && !rest.pressed[index]);
  if (button >= 0) return (later) => (later.buttons[button].pressed ? null : `b${button}`);
  const axis = axes.findIndex(
    (it, index) => !isHatAtRest(it) && Math.abs(it - rest.axes[index]) > LEAN,
  );
  if (axis < 0) return null;
  const side = Math.sign(axes[axis] - rest.axes[axis]);
  const direction = hatDirection(axes[axis]);
  return (later) => {
    if (isHatAtRest(later.axes[axis])) return `h${axis}:${direction}`;
    const isBack = side * (later.axes[axis] - rest.axes[axis]) < LEAN / 2;
    return isBack ? `a${axis}${side > 0 ? "+" : "-"}` : null;
  };
}

/**
 * Whether something that was held in `rest` has been let go.
 * @param {Gamepad} pad @param {{axes: readonly number[], pressed: boolean[]}} rest
 */
export function hasLetGo({ buttons, axes }, rest) {
  const isCentred = (/** @type {number} */ it) => Math.abs(it) < LEAN / 2 || isHatAtRest(it);
  return (
    rest.pressed.some((was, index) => was && !buttons[index].pressed) ||
    axes.some((it, index) => isCentred(it) && Math.abs(it - rest.axes[index]) > LEAN)
  );
}
