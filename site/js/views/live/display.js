// What the player glances at: the board as it was read, and the next shifts as arrows.

import { actionInWords, shiftOf } from "../../board/notation.js";
import { Well } from "../../board/well.js";
import { announce, fill, html } from "../../dom.js";
import { icon } from "../../parts/buttons.js";
import { card } from "../../parts/layout.js";
import { cueInWords, stageName } from "../../words.js";

/** @import { Problem } from "../../api.js" */
/** @import { Place, Screen } from "../../replies.js" */
/** @import { Advice } from "./course.js" */

const FOLLOWING_SHOWN = 3;
const SOURCES = { sheet: "the sheet", hint: "hints" };
const OUT_OF_SIGHT = { position: 0, cookies: null };

/** What to say while no board can be read. A slide or a clear needs no words. @type {Record<string, string>} */
const WAITING = {
  sliding: "",
  clearing: "",
  hidden: "No board is in sight.",
  unknown_cookies: "Some cookies are not in the gauge. Check the round that is set below.",
};
const LOOKING = "Looking for the game. Start a one-player game, with all of it in the picture.";
const LOST = "The play screen is not in sight. If the game has moved, press Find the game again.";

/** @param {string} action @param {string} kind */
function arrow(action, kind) {
  const { word = "right", axis, line } = shiftOf(action) ?? {};
  const attributes = { class: kind, "data-shift": action, title: actionInWords(action) };
  return html("div", attributes, icon(word), html("span", {}, `${axis} ${line}`));
}

/** What to wait for, or null if it is time to shift. @param {Advice} advice */
function waitInWords({ cue, shifts, hurry }) {
  if (cue) return cueInWords(cue);
  if (shifts.length > 0) return null;
  return hurry ? "and hold B until a line lands" : "for a line to land";
}

export class Display {
  #well = new Well({ lanes: true });
  #title = html("h2", {}, "Waiting for the game");
  #arrows = html("div", { class: "arrows" });
  #status = html("p", { class: "status" }, LOOKING);
  /** @type {{screen: Screen, place: Place | null} | null} */
  #shown = null;
  #announced = "";
  element = card(
    "coached",
    this.#title,
    html("div", { class: "glance" }, this.#well.element, this.#arrows),
    this.#status,
  );

  constructor() {
    this.#well.fit(["."]);
    this.#well.show("", {});
  }

  /** @param {Screen} screen @param {Place | null} place */
  show(screen, place) {
    this.#shown = { screen, place };
    this.element.classList.remove("stale");
    this.#well.fit([screen.board]);
    fill(this.#status);
  }

  /** Draws the board that is shown, with its advice. @param {Advice | null} advice Null until a hint comes. */
  advise(advice) {
    if (!this.#shown) return;
    const { screen, place } = this.#shown;
    const wait = advice && waitInWords(advice);
    const [first, ...rest] = wait ? ["", ...advice.shifts] : (advice?.shifts ?? []);
    const lines = {
      row: screen.lines.row ?? OUT_OF_SIGHT,
      column: screen.lines.column ?? OUT_OF_SIGHT,
    };
    this.#well.show(screen.board, {
      cursor: screen.cursor,
      shift: first ? shiftOf(first) : null,
      live: { lines },
    });
    const stage = place ? `Stage ${stageName(place)}` : "Any stage";
    fill(this.#title, advice ? `${stage}, by ${SOURCES[advice.source]}` : stage);
    fill(
      this.#arrows,
      wait
        ? html("p", { class: "wait" }, html("b", {}, "Wait"), ` ${wait}`)
        : first && arrow(first, "now"),
      html(
        "div",
        { class: "following" },
        rest.slice(0, FOLLOWING_SHOWN).map((it) => arrow(it, "later")),
      ),
    );
    const words = wait ? `Wait ${wait}` : first ? actionInWords(first) : "";
    if (words !== this.#announced) announce((this.#announced = words));
  }

  /** Fades the advice, which is for a board that is not on the screen now. */
  fade() {
    this.element.classList.add("stale");
  }

  /** Says why no board can be read. @param {Problem} problem @param {boolean} isFound */
  refuse(problem, isFound) {
    this.fade();
    const missing = problem.code === "no_screen" && (isFound ? LOST : LOOKING);
    fill(this.#status, missing || (WAITING[problem.reason ?? ""] ?? problem.message));
  }

  /** Says why no hint came. @param {Problem} problem */
  fail(problem) {
    fill(this.#status, problem.message);
  }
}
