// Keyboard handling that the grids and boards share.

import { html } from "../dom.js";

/** @import { Direction } from "../board/notation.js" */

/** @type {Record<string, Direction | undefined>} */
export const ARROW_KEYS = { ArrowLeft: "L", ArrowRight: "R", ArrowUp: "U", ArrowDown: "D" };

/** @param {EventTarget | null} target */
export function isField(target) {
  return (
    target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea")
  );
}

/**
 * Whether text is typed there. Such a field has its own paste and undo.
 * @param {EventTarget | null} target
 */
export function isTextField(target) {
  return (
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio], [type=file]), textarea")
  );
}

/** Whether a key belongs to the browser or to a field, and not to a view. @param {KeyboardEvent} event */
export function isTaken({ altKey, ctrlKey, metaKey, key, target }) {
  if (altKey || ctrlKey || metaKey) return true;
  const isRadio = target instanceof Element && target.matches("[type=radio]");
  return isRadio ? key === " " || Object.hasOwn(ARROW_KEYS, key) : isField(target);
}

/**
 * Binds a view's keys. Space and Enter are left to a button or a link that has the focus.
 * @param {Record<string, (event: KeyboardEvent) => unknown>} keys By `key`. @param {AbortSignal} signal
 */
export function watchKeys(keys, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, target, repeat } = event;
    const isControl = target instanceof Element && target.matches("a, button, summary, input");
    if (isTaken(event) || !Object.hasOwn(keys, key)) return;
    if (isControl && [" ", "Enter"].includes(key) && !target.matches("[data-focus]")) return;
    event.preventDefault();
    if (!repeat) keys[key](event);
  };
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * Makes a grid one stop for Tab, with the arrow keys moving inside it as it is laid out.
 * @param {HTMLElement[]} cells Row by row. @param {number} first
 */
export function rovingTabindex(cells, first = 0) {
  let stop = cells[first];
  cells.forEach((cell, index) => {
    cell.tabIndex = cell === stop ? 0 : -1;
    cell.addEventListener("focus", () => {
      stop.tabIndex = -1;
      cell.tabIndex = 0;
      stop = cell;
    });
    cell.addEventListener("keydown", (event) => {
      const direction = ARROW_KEYS[event.key];
      if (!direction || isTaken(event)) return;
      event.preventDefault();
      const width = cells.filter(({ offsetTop }) => offsetTop === cells[0].offsetTop).length;
      cells[index + { L: -1, R: 1, U: -width, D: width }[direction]]?.focus();
    });
  });
}

/** @param {Record<string, string>} meanings Each key is a space-separated list of keys. */
export function keyHelp(meanings) {
  const entries = Object.entries(meanings).map(([keys, meaning]) =>
    html(
      "li",
      {},
      keys.split(" ").map((key) => html("kbd", {}, key)),
      ` ${meaning}`,
    ),
  );
  return html("ul", { class: "note key-help" }, entries);
}
