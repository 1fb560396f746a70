// Headings, cards and rows of figures.

import { html } from "../dom.js";
import { number, time } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Totals } from "../replies.js" */

/** Names the page, in its tab too. @param {HTMLElement} element @param {string} title */
export function retitle(element, title) {
  element.textContent = title;
  document.title = `${title} · Yoshi's Cookie routes`;
}

/** @param {string} title */
export function pageTitle(title) {
  const element = html("h1", { tabindex: -1 });
  retitle(element, title);
  return element;
}

/** @param {string | HTMLElement} title @param {Content[]} lead */
export function heading(title, ...lead) {
  const element = typeof title === "string" ? pageTitle(title) : title;
  return html("div", { class: "heading" }, element, html("p", {}, ...lead));
}

/** @param {string} kind @param {Content[]} content */
export function card(kind, ...content) {
  return html("section", { class: `card ${kind}` }, ...content);
}

/** @param {string} title @param {Content[]} beside */
export function cardHead(title, ...beside) {
  return html("div", { class: "card-head" }, html("h2", {}, title), ...beside);
}

/** @param {Content[]} content */
export function actions(...content) {
  return html("div", { class: "actions" }, ...content);
}

/** @param {Content[]} content */
export function note(...content) {
  return html("p", { class: "note" }, ...content);
}

/** Something to know before going on, with any ways on from it. @param {Content} text @param {Content[]} ways */
export function notice(text, ...ways) {
  return html("div", { class: "notice" }, html("p", {}, text), actions(...ways));
}

/** @param {string} label @param {boolean} open @param {Content[]} content */
export function folded(label, open, ...content) {
  return html("details", { open }, html("summary", {}, label), ...content);
}

/**
 * The cost of a stage or a run. One that is played by hand has its cues for a time to think.
 * @param {Pick<Totals, "shifts" | "frames" | "max_pace"> & {cue_count?: number | null}} cost
 */
export function figures({ shifts, frames, max_pace, cue_count = null }) {
  /** @param {string} name @param {string} value @param {string} [title] */
  const figure = (name, value, title) =>
    html("div", { title }, html("dt", {}, name), html("dd", {}, value));
  return html(
    "dl",
    { class: "figures" },
    figure("Shifts", number(shifts)),
    figure("Frames", number(frames)),
    figure("Time", time(frames)),
    cue_count !== null
      ? figure("Cues", number(cue_count), "Places to wait for a new line")
      : max_pace !== null &&
          figure("To think", time(max_pace), "Before each shift, with no new cookies drawn"),
  );
}
