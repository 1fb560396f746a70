// The record of the boards that the game dealt, beside those that we predicted. docs/live.md gives
// its format, which every later release must still read.

import { health } from "../../api.js";
import { fill, html } from "../../dom.js";
import { button } from "../../parts/buttons.js";
import { actions, card, cardHead, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { downloadButton } from "../../parts/saving.js";
import { record, records } from "../../records/store.js";
import { counted, listed, stageName } from "../../words.js";

/** @import { Sighting } from "../../records/format.js" */
/** @import { Screen } from "../../replies.js" */
/** @import { Begun } from "./stages.js" */

const FORMAT = 1;
/** The most stages that are kept, which is three whole runs. */
const MAX_STAGES = 300;
/** The most boards that are kept of one stage. */
const MAX_BOARDS = 60;
const MISSES_NAMED = 8;

const stored = () => records().sightings;

/** A board and the lines in sight, as `DCD/CDC/DCD row DCF`. @param {string} board @param {Screen["lines"]} lines */
function inWords(board, lines) {
  const inSight = Object.entries(lines).flatMap(([axis, line]) =>
    line ? [axis, line.cookies] : [],
  );
  return [board, ...inSight].join(" ");
}

/** @param {Sighting[]} sightings */
function summary(sightings) {
  const checked = sightings.filter(({ predicted }) => predicted !== null);
  const misses = checked.filter(({ board, predicted }) => !predicted?.includes(board));
  const names = misses
    .slice(-MISSES_NAMED)
    .map(({ round, stage }) => stageName({ round: round ?? 0, stage: stage ?? 0 }));
  return [
    `${counted(sightings.length, "stage")} seen.`,
    checked.length > 0 &&
      ` ${checked.length - misses.length} of ${checked.length} on a followed run had a board that we predicted.`,
    misses.length > 0 && ` Other boards came in ${listed(names)}.`,
  ];
}

export class Sightings {
  #summary = html("p");
  /** When the stage in play began, which is its key. @type {string | null} */
  #current = null;
  element;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const report = new Region(signal, { aside: true });
    const file = async () => {
      const { odds } = await health();
      const text = JSON.stringify({ format: FORMAT, odds, stages: stored() }, null, 1);
      return { name: "yoshis-cookie-live.json", text };
    };
    const clear = () => confirm("Forget every stage in the record?") && this.#store([]);
    this.element = card(
      "sightings",
      cardHead("The record"),
      this.#summary,
      note(
        "Most of our boards are predictions that nobody has checked on the game. Save this record and attach it to an issue on the project's repository, and they can be marked as measured. It holds boards, settings and times, and no picture.",
      ),
      actions(downloadButton("Save the record", report, file), button("Forget it", clear)),
      report.element,
    );
    fill(this.#summary, summary(stored()));
  }

  /** @param {Sighting[]} sightings */
  #store(sightings) {
    record({ sightings: sightings.slice(-MAX_STAGES) });
    fill(this.#summary, summary(sightings));
  }

  /** Notes a stage's first board. @param {Begun} begun @param {string} board @param {string} run The run's query. */
  begin({ place, expected, dealt, isFollowed }, board, run) {
    this.#current = new Date().toISOString();
    /** @type {Sighting} */
    const sighting = {
      time: this.#current,
      run,
      round: place?.round ?? null,
      stage: place?.stage ?? null,
      board,
      predicted: expected.length > 0 ? likeliest(expected) : null,
      chance: expected.find((it) => it.board === board)?.chance ?? null,
      is_dealable: isFollowed ? dealt !== null : null,
      evidence: dealt?.evidence ?? null,
      plan: dealt?.cued_plan ?? null,
      boards: [],
    };
    this.#store([...stored(), sighting]);
  }

  /** Notes what the stage in play shows now. @param {string} board @param {Screen["lines"]} lines */
  add(board, lines) {
    const [sightings, seen] = [stored(), inWords(board, lines)];
    const boards = sightings.find(({ time }) => time === this.#current)?.boards;
    if (!boards || boards.at(-1) === seen || boards.length >= MAX_BOARDS) return;
    boards.push(seen);
    this.#store(sightings);
  }

  /** Stops adding to the stage in play. */
  end() {
    this.#current = null;
  }
}

/** The fewest boards that together have a chance of 90%. @param {Begun["expected"]} expected */
function likeliest(expected) {
  let before = 0;
  return expected.filter(({ chance }) => (before += chance) - chance < 0.9).map((it) => it.board);
}
