// A plan's pictures, shown one board at a time or all together, as large as the screen allows.

import { clamp, html } from "../../dom.js";

/** @import { Link } from "../../links.js" */

/** @typedef {{panels: HTMLElement[], first: number, end: number}} Page A board with its cues, and the span of its shifts. */

/** The sizes of a cookie, in pixels, between which the pictures are fitted. */
const [MIN_CELL, MAX_CELL] = [24, 110];
const smallScreen = matchMedia("(width < 56rem) or (height < 30rem)");

/** Whether a link shows the whole plan. By default only a large screen does. @param {Link} link */
export const showsAll = (link) =>
  link.has("show") ? link.get("show") === "all" : !smallScreen.matches;

/** @param {HTMLElement} pictures A strip. */
export function pagesOf(pictures) {
  /** @type {Page[]} */
  const pages = [];
  for (const panel of /** @type {HTMLElement[]} */ ([...pictures.children])) {
    const { panels = [], end = 0 } = pages.at(-1) ?? {};
    if (!panels.at(-1)?.matches(".cue")) pages.push({ panels: [], first: end, end });
    const page = pages[pages.length - 1];
    page.panels.push(panel);
    page.end += panel.querySelectorAll(".arrow").length;
  }
  return pages;
}

/** The index of the link's page. @param {Page[]} pages @param {Link} link */
export function pageIndex(pages, link) {
  return clamp(Math.trunc(Number(link.get("part"))) || 0, 0, pages.length - 1);
}

/**
 * A frame that keeps `pictures` as large as will fit. Call `fit` after hiding or showing some.
 * @param {HTMLElement} pictures @param {AbortSignal} signal
 */
export function fittedFrame(pictures, signal) {
  const frame = html("div", { class: "fitted" }, pictures);
  const fit = () => {
    let [least, most] = [MIN_CELL, MAX_CELL];
    while (least < most) {
      const cell = Math.ceil((least + most) / 2);
      frame.style.setProperty("--cell", `${cell}px`);
      const fits =
        frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth;
      [least, most] = fits ? [cell, most] : [least, cell - 1];
    }
    frame.style.setProperty("--cell", `${least}px`);
  };
  const observer = new ResizeObserver(fit);
  // Fitting may add or drop a scroll bar, which resizes the content box again.
  observer.observe(frame, { box: "border-box" });
  signal.addEventListener("abort", () => observer.disconnect());
  return { frame, fit };
}
