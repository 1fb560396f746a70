// Builds elements. A string is always text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Part[]} Content */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes `onclick` and the like take a listener. */

/** @param {Element} element @param {Content[]} content */
export function fill(element, ...content) {
  const parts = content.flat().filter((part) => part || part === 0);
  element.replaceChildren(...parts.map((part) => (part instanceof Node ? part : String(part))));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Content[]} content
 */
function build(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...content);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Content[]} content
 */
export function html(tag, attributes = {}, ...content) {
  return build(document.createElement(tag), attributes, content);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** One of the elements that index.html holds. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Tells a screen reader what has just changed. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** @param {number} first @param {number} last */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Runs `draw` now, and before each frame of the screen. @param {() => void} draw @param {AbortSignal} signal */
export function everyFrame(draw, signal) {
  if (signal.aborted) return;
  requestAnimationFrame(() => everyFrame(draw, signal));
  draw();
}
