// Headings, cards and rows of figures.

import { html } from "../dom.js";
import { isToLastPress } from "../links.js";
import { number, percent, time } from "../words.js";

/** @import { Content } from "../dom.js" */
/** @import { Query } from "../links.js" */
/** @import { Totals } from "../replies.js" */

/**
 * Sets the heading, and the title of the browser's tab.
 * @param {HTMLElement} element @param {string} title
 */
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

/** A notice, with any buttons that it offers. @param {Content} text @param {Content[]} ways */
export function notice(text, ...ways) {
  return html("div", { class: "notice" }, html("p", {}, text), actions(...ways));
}

/** @param {string} label @param {boolean} open @param {Content[]} content */
export function folded(label, open, ...content) {
  return html("details", { open }, html("summary", {}, label), ...content);
}

/** One entry of a list of figures. @param {string} name @param {string} value @param {string} [title] */
export function figure(name, value, title) {
  return html("div", { title }, html("dt", {}, name), html("dd", {}, value));
}

/**
 * A table that sets figures side by side.
 * @param {string[]} columns @param {string[][]} rows Each is a label, and then a figure for each column.
 */
export function sideBySide(columns, rows) {
  const labels = columns.map((it) => html("th", { scope: "col" }, it));
  const row = (/** @type {string[]} */ [label, ...values]) => {
    const cells = values.map((it) => html("td", {}, it));
    return html("tr", {}, html("th", { scope: "row" }, label), cells);
  };
  const head = html("thead", {}, html("tr", {}, html("td"), labels));
  return html("table", { class: "score" }, head, html("tbody", {}, rows.map(row)));
}

/**
 * Tabs that link to other views of the same thing.
 * @param {[label: string, href: string | null][]} ways The open view has no `href`.
 */
export function modes(ways) {
  /** @param {[string, string | null]} way */
  const mode = ([label, href]) =>
    href ? html("a", { href }, label) : html("span", { "aria-current": "page" }, label);
  return html("div", { class: "segments" }, ways.map(mode));
}

/**
 * The figures of a stage or a run. A route for a person shows its cues instead of a time to think.
 * @param {Pick<Totals, "shifts" | "frames" | "max_pace"> & Partial<Totals>} cost
 * @param {Query[string]} [until]
 */
export function figures(cost, until) {
  const { shifts, frames, max_pace, cue_count = null, chance = null, last_press = null } = cost;
  return html(
    "dl",
    { class: "figures" },
    chance !== null &&
      figure("Chance", percent(chance), "How often a simulated runner keeps to the sheet"),
    figure("Shifts", number(shifts), "A shift rotates one row or column by one cell"),
    figure("Frames", number(frames), "A frame is 1/60 of a second"),
    figure("Time", time(frames)),
    isToLastPress(until) &&
      figure(
        "Last press",
        number(last_press),
        "The frame of the last press, from 0, to which a TAS is timed",
      ),
    cue_count !== null
      ? figure(
          "Cues",
          number(cue_count),
          "A cue tells you to wait until a new line appears or lands",
        )
      : max_pace !== null &&
          figure(
            "To think",
            time(max_pace),
            "The longest pause before each shift with no new line appearing",
          ),
  );
}
