// A part of the page that waits for the API.

import { Problem } from "../api.js";
import { fill, html } from "../dom.js";
import { button } from "./buttons.js";
import { isField } from "./keys.js";

/** @import { Content } from "../dom.js" */

/** The API's refusal in its own words. @param {unknown} error @param {() => unknown} retry */
export function problemNotice(error, retry) {
  if (!(error instanceof Problem)) throw error;
  const again = error.mayPass && button("Try again", retry);
  return html("div", { class: "notice bad", role: "alert" }, html("p", {}, error.message), again);
}

/** Only the latest `load` or `show` ever reaches the page. */
export class Region {
  element = html("div", { class: "region", tabindex: -1 });
  #latest = new AbortController();
  #visit;

  /** @param {AbortSignal} visit Aborts when the view is left. */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {(signal: AbortSignal) => Promise<Content>} build */
  async load(build) {
    this.#latest.abort();
    this.#latest = new AbortController();
    const signal = AbortSignal.any([this.#visit, this.#latest.signal]);
    this.element.ariaBusy = "true";
    const content = await build(signal).catch((error) =>
      signal.aborted ? null : problemNotice(error, () => this.load(build)),
    );
    if (signal.aborted) return;
    this.#replace(content);
    this.element.dispatchEvent(new Event("regionloaded", { bubbles: true }));
  }

  /** @param {Content} content */
  show(content) {
    this.#latest.abort();
    this.#replace(content);
  }

  /** @param {Content} content */
  #replace(content) {
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, content);
    this.element.ariaBusy = "false";
    // Someone who is changing a setting keeps their place in the form.
    const offered = !isField(document.activeElement) && this.element.querySelector("[data-focus]");
    const wanted = offered || (hadFocus && this.element);
    if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
    if (hadFocus && this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }
}
