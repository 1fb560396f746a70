// Buttons, and links that look like them.

import { html, svg } from "../dom.js";

/** @import { Attributes } from "../dom.js" */

/** Strokes in a 20-unit square. */
const ICONS = {
  first: "M5 5v10M15 5l-6 5 6 5",
  back: "M13 4l-6 6 6 6",
  forward: "M7 4l6 6-6 6",
  last: "M15 5v10M5 5l6 5-6 5",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  left: "M16 10H4m5-5-5 5 5 5",
  right: "M4 10h12m-5-5 5 5-5 5",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12m-5-5 5 5 5-5",
  download: "M10 3v9M6 9l4 4 4-4M4 17h12",
  copy: "M7 7h10v10H7zM13 7V3H3v10h4",
  print: "M6 7V3h8v4M6 14H3V7h14v7h-3M6 11h8v6H6z",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  theme: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14v14M12 4v12M14 5v10M16 8v4",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/** @param {import("../dom.js").Content} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} more */
export function button(label, onclick, more = {}) {
  return html("button", { type: "button", class: "button", onclick, ...more }, label);
}

/**
 * Ignores a double click's second click, for a button that its click replaces or moves.
 * @param {() => unknown} act
 */
export function once(act) {
  return (/** @type {MouseEvent} */ event) => (event.detail > 1 ? event.preventDefault() : act());
}

/** @param {Icon} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return button(icon(name), onclick, { class: "button square", "aria-label": label, title: label });
}

/** @param {string} label @param {string} href @param {{primary?: boolean}} options */
export function linkButton(label, href, { primary = false } = {}) {
  const onclick = once(() => {});
  return html("a", { class: primary ? "button primary" : "button", href, onclick }, label);
}
