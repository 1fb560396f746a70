// Steps through a plan's moves, forward and back.

import { eventsOf } from "../board/moves.js";
import { actionInWords, shiftOf } from "../board/notation.js";
import { Well } from "../board/well.js";
import { announce, clamp, fill, html } from "../dom.js";
import { button, icon, iconButton } from "../parts/buttons.js";
import { isTaken, keyHelp } from "../parts/keys.js";
import { actions, card } from "../parts/layout.js";
import { clearsInWords, counted, eventInWords, number } from "../words.js";

/** @import { Move } from "../board/moves.js" */
/** @import { Link } from "../links.js" */
/** @import { Live, Outcome, ReviewStep } from "../replies.js" */

/** How long each board stays on show while the plan plays by itself. */
const PAUSE_MILLISECONDS = 550;

/**
 * @typedef {object} Showing
 * @property {Outcome} outcome
 * @property {Move[]} moves
 * @property {ReviewStep[]} reviewed Each shift's findings, in a review.
 * @property {(played: number) => Promise<Live | null>} liveAfter The incoming lines after so many actions.
 * @property {boolean} isPaced Whether its waits are cues, whose frames the player does not count.
 */

/** Where a reviewed shift is in the movie, and what would have been quicker. @param {ReviewStep} step */
function findings({ action, movie_frame, lost_frames, wasted_frames, best_same_deal: better }) {
  const place = html("small", { class: "finding" }, `movie frame ${number(movie_frame)}`);
  const wasted = Math.max(wasted_frames ?? 0, 0);
  const steering = (lost_frames ?? 0) - wasted;
  if (wasted > 0) {
    const isSame = better?.plan.split(" ")[0] === action;
    const advice =
      better && (isSame ? "; the same shift sooner would do" : `; play ${better.plan} instead`);
    place.append(html("span", { class: "loss" }, `: loses ${counted(wasted, "frame")}`, advice));
  }
  if (steering > 0) {
    place.append(`${wasted ? ";" : ":"} spends ${counted(steering, "frame")} on the next deal`);
  }
  return place;
}

export class Stepper {
  #status = html("p", { class: "status" });
  #offer = html("div", { class: "offer" });
  #toggle = button("", () => this.#playOrPause(), { class: "button primary toggle" });
  /** How many moves have been played. */
  #position = 0;
  /** A token for the running autoplay, which stops when it is replaced. @type {object | null} */
  #running = null;
  #outcome;
  #moves;
  #well;
  #reviewed;
  #liveAfter;
  #isPaced;
  #link;
  #rows;

  /** @param {Showing} showing @param {Link} link @param {AbortSignal} signal */
  constructor({ outcome, moves, reviewed, liveAfter, isPaced }, link, signal) {
    this.#well = new Well({ lanes: outcome.incoming !== null });
    this.#reviewed = reviewed;
    this.#liveAfter = liveAfter;
    this.#isPaced = isPaced;
    this.#outcome = outcome;
    this.#moves = moves;
    this.#link = link;
    this.#rows = moves.map((move, index) => this.#row(move, index));
    this.#well.fit([
      outcome.start.board,
      ...moves.flatMap((move) => [move, ...move.clears]).map((it) => it.board),
    ]);

    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => this.#jump(0),
      ArrowLeft: () => this.#jump(this.#position - 1),
      ArrowRight: () => this.#jump(this.#position + 1),
      End: () => this.#jump(moves.length),
      p: () => this.#playOrPause(),
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (isTaken(event) || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]();
    };
    document.addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.#pause());

    this.list = html(
      "ol",
      { class: "steps" },
      this.#rows.map((row) => html("li", {}, row)),
    );
    this.element = card(
      "table",
      this.#status,
      html("div", { class: "well" }, this.#well.element),
      actions(
        iconButton("first", "To the start", keys.Home),
        iconButton("back", "Step back", keys.ArrowLeft),
        this.#toggle,
        iconButton("forward", "Step forward", keys.ArrowRight),
        iconButton("last", "To the end", keys.End),
      ),
      this.#offer,
      keyHelp({ "← →": "step", P: "play or pause" }),
    );
    this.#position = moves.filter(
      (move) => this.#stepAfter(move) <= Number(link.get("step")),
    ).length;
    this.#jump(this.#position);
    // The list has no height until it is on the page.
    requestAnimationFrame(() => this.#revealRow());
  }

  /** Shows the link to the next stage beside the board. @param {HTMLElement | null} link */
  offer(link) {
    fill(this.#offer, link);
    this.#stressOffer();
  }

  /**
   * The link's `step` once `move` is played. Lines that clear at the start are a step too, and the
   * waits of a player's pace are not.
   * @param {Move} move
   */
  #stepAfter(move) {
    if (this.#isPaced) return this.#moves.indexOf(move) + 1;
    return move.played + Number(this.#moves[0].action === "");
  }

  #stressOffer() {
    this.#offer.firstElementChild?.classList.toggle(
      "primary",
      this.#position === this.#moves.length,
    );
  }

  /** Scrolls the list to the current step, and never the page. */
  #revealRow() {
    const row = this.#rows[Math.min(this.#position, this.#rows.length - 1)];
    if (!row) return;
    this.list.scrollTop = row.offsetTop - (this.list.clientHeight - row.offsetHeight) / 2;
  }

  /** @param {Move} move */
  #inWords(move) {
    const cue = this.#isPaced && !shiftOf(move.action) && eventsOf(move, this.#outcome)[0];
    if (cue) return `wait for the new ${cue.axis}`;
    return (
      actionInWords(move.action) + (move.holdsB ? ", with B held for some or all of them" : "")
    );
  }

  /**
   * A move's number among the shifts, as on the route sheet. Empty for a wait.
   * @param {number} index
   */
  #numberOf(index) {
    const played = this.#moves.slice(0, index + 1).map(({ action }) => shiftOf(action));
    return played[index] ? played.filter(Boolean).length : "";
  }

  /** @param {Move} move @param {number} index */
  #row(move, index) {
    const { action, clears, frames } = move;
    const isCue = this.#isPaced && !shiftOf(action);
    const events = isCue ? [] : eventsOf(move, this.#outcome).map(eventInWords);
    const reviewed = this.#reviewed[Number(this.#numberOf(index)) - 1];
    const effects = [...new Set(events), clearsInWords(clears)].filter(Boolean).join("; ");
    const label = [
      html("span", { class: "order" }, this.#numberOf(index)),
      html("b", { class: "notation" }, !isCue && action),
      html(
        "span",
        {},
        this.#inWords(move),
        " ",
        html("small", {}, effects),
        reviewed && findings(reviewed),
      ),
      html("small", {}, `${number(frames)} f`),
    ];
    return button(label, () => this.#jump(index), { class: "step" });
  }

  /** @param {number} wanted */
  async #go(wanted) {
    const [from, to] = [this.#position, clamp(wanted, 0, this.#moves.length)];
    const [last, next] = [this.#moves[to - 1], this.#moves.at(to)];
    this.#position = to;
    this.#link.update({ step: last ? this.#stepAfter(last) : 0 });
    this.#rows.forEach((row, index) => (row.ariaCurrent = index === to ? "step" : null));
    this.#revealRow();
    this.#stressOffer();
    const frame = last ? last.frame + last.frames : 0;
    const endings = { cleared: "Cleared", unfinished: "Not cleared", game_over: "Game over" };
    const doing = next ? `Next: ${this.#inWords(next)}` : endings[this.#outcome.outcome];
    fill(
      this.#status,
      html("b", {}, doing),
      ` ${to} of ${this.#moves.length} played · frame ${number(frame)}`,
    );
    announce(this.#status.textContent ?? "");

    const { board, cursor } = last ?? this.#outcome.start;
    const marks = { cursor, shift: next && shiftOf(next.action), label: this.#numberOf(to) };
    // The step can be shown without the incoming lines, so a failure is ignored.
    const showLines = (/** @type {Live | null} */ live) =>
      this.#position === to && this.#well.showLines(live);
    this.#liveAfter(last?.played ?? 0).then(showLines, () => {});
    if (to === from + 1) await this.#well.play(last, "normal", marks);
    else if (to === from - 1) await this.#well.play(this.#moves[to], "reverse", marks);
    else this.#well.show(board, marks);
  }

  /** @param {number} position */
  #jump(position) {
    this.#pause();
    this.#go(position);
  }

  #pause() {
    this.#running = null;
    fill(this.#toggle, icon("play"), "Play");
  }

  async #playOrPause() {
    if (this.#running) return this.#pause();
    const running = (this.#running = {});
    fill(this.#toggle, icon("pause"), "Pause");
    let next = this.#position === this.#moves.length ? 0 : this.#position + 1;
    while (this.#running === running) {
      await this.#go(next++);
      if (this.#running === running && next > this.#moves.length) return this.#pause();
      await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    }
  }
}
