// A part of the page that waits for the API.

import { Problem } from "../api.js";
import { fill, html } from "../dom.js";
import { nameOf } from "../errors.js";
import { FIRST_RUN, linkTo } from "../links.js";
import { button, linkButton } from "./buttons.js";
import { isField } from "./keys.js";
import { notice } from "./layout.js";

/** @import { Content } from "../dom.js" */
/** @import { Link } from "../links.js" */

/** A wait shorter than this shows no message. */
const MESSAGE_DELAY_MILLISECONDS = 400;

/**
 * Buttons that repair a link that the API refuses.
 * @param {Link} link @param {string | null} parameter
 */
function repairs(link, parameter) {
  const fresh = linkTo(link.view, link.view === "solve" ? {} : FIRST_RUN);
  const repaired = parameter && link.has(parameter) ? link.with({ [parameter]: null }) : fresh;
  return [
    parameter && repaired !== fresh && linkButton(`Leave out ${nameOf(parameter)}`, repaired),
    link.with() !== fresh && linkButton("Start afresh", fresh),
  ];
}

/** Only the latest `load` or `show` ever reaches the page. */
export class Region {
  element = html("div", { class: "region", tabindex: -1 });
  #latest = new AbortController();
  #loading = Promise.resolve(false);
  #visit;
  #link;

  /**
   * @param {AbortSignal} visit Aborts when the view is left.
   * @param {{link?: Link, aside?: boolean}} options With `link`, a refusal offers to repair it. An
   *   `aside` takes no room while it waits.
   */
  constructor(visit, { link, aside = false } = {}) {
    this.#visit = visit;
    this.#link = link;
    this.element.classList.toggle("aside", aside);
  }

  /** Waits for the latest load, and returns whether it was shown. */
  async settled() {
    for (;;) {
      const loading = this.#loading;
      const isShown = await loading;
      if (loading === this.#loading) return isShown;
    }
  }

  /** @param {(signal: AbortSignal) => Promise<Content>} build */
  load(build) {
    return (this.#loading = this.#load(build));
  }

  /** @param {(signal: AbortSignal) => Promise<Content>} build */
  async #load(build) {
    this.#latest.abort();
    this.#latest = new AbortController();
    const signal = AbortSignal.any([this.#visit, this.#latest.signal]);
    const again = button("Try again", () => this.load(build));
    const cancel = button("Cancel", () => this.show(notice("Cancelled.", again)));
    const waiting = html("div", { class: "waiting" }, "Working it out…", cancel);
    const timer = setTimeout(() => this.element.append(waiting), MESSAGE_DELAY_MILLISECONDS);
    this.element.ariaBusy = "true";
    try {
      const content = await build(signal);
      if (signal.aborted) return false;
      this.#replace(content);
      this.element.dispatchEvent(new Event("regionloaded", { bubbles: true }));
      return true;
    } catch (error) {
      if (!signal.aborted) this.#refuse(error, again);
      return false;
    } finally {
      clearTimeout(timer);
      waiting.remove();
    }
  }

  /**
   * Shows an error, with the ways to get past it.
   * @param {unknown} error @param {HTMLElement} again
   */
  #refuse(error, again) {
    const problem = error instanceof Problem ? error : new Problem("The page failed.", true);
    const ways = problem.canRetry ? again : this.#link && repairs(this.#link, problem.parameter);
    const element = notice(problem.message, ways);
    element.classList.add("bad");
    element.role = "alert";
    this.#replace(element);
    if (problem !== error) reportError(error);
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
