// How figures and names are written.

/** @import { Clear, CountWindow, CueEvent, Incoming, Place } from "./replies.js" */

export const FRAMES_PER_SECOND = 60.0988;

/** Shown where a figure does not apply. */
export const NONE = "–";

/** @param {number | null} value */
export function number(value) {
  return value?.toLocaleString("en-US") ?? NONE;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** `4.25 s`, or `1:04.25` from a minute on. @param {number | null} frames */
export function time(frames) {
  if (frames === null) return NONE;
  const hundredths = Math.round((frames * 100) / FRAMES_PER_SECOND);
  const minutes = Math.floor(hundredths / 6000);
  const seconds = ((hundredths % 6000) / 100).toFixed(2);
  return minutes ? `${minutes}:${seconds.padStart(5, "0")}` : `${seconds} s`;
}

/**
 * Rounds down, and never gives 100%: every chance here comes from a simulation.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance < 0.001) return "under 0.1%";
  const scale = chance >= 0.99 || chance < 0.1 ? 10 : 1;
  return `${Math.min(Math.floor(chance * 100 * scale + 1e-6) / scale, 99.9)}%`;
}

/** @param {number} frames */
export function paceInWords(frames) {
  return `${time(frames)} a shift`;
}

/** What to wait for, as in "for the new row". @param {CueEvent} cue */
export function cueInWords({ axis, event, count }) {
  const which = count > 1 ? `new ${axis} number ${count}` : `the new ${axis}`;
  return event === "landed" ? `until ${which} lands` : `for ${which}`;
}

/** `4–6, 90`. @param {number[]} counts */
export function spansOf(counts) {
  const sorted = [...new Set(counts)].sort((a, b) => a - b);
  const firsts = sorted.filter((count) => !counts.includes(count - 1));
  const lasts = sorted.filter((count) => !counts.includes(count + 1));
  return firsts.map((first, index) => countSpan({ first, last: lasts[index] })).join(", ");
}

/** A count as a time, for a runner with a stopwatch. Count 0 is a wait of 256. @param {number} count */
export function pressInWords(count) {
  return `From power-on or Reset, press Start ${time(count || 256)} into the setup menu, or any multiple of ${time(256)} later.`;
}

/** The API's phrase as a sentence. @param {string} phrase */
export function sentence(phrase) {
  return `${phrase[0].toUpperCase()}${phrase.slice(1).replace(/\.$/, "")}.`;
}

/** `a`, `a and b`, `a, b and c`. @param {(string | number)[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

/** What an incoming line did, as in "a new row lands". @param {Incoming} incoming */
export function eventInWords({ axis, event }) {
  const verbs = { drawn: "appears", landed: "lands", game_over: "has no room, and ends the game" };
  return `a new ${axis} ${verbs[event]}`;
}

/** @param {Place} place */
export function stageName({ round, stage }) {
  return `${round}-${stage}`;
}

/** A number that grows from each stage to the next. @param {Place} place */
export function stageOrder({ round, stage }) {
  return 10 * round + stage;
}

/** @param {Pick<CountWindow, "first" | "last">} span */
export function countSpan({ first, last }) {
  return first === last ? `${first}` : `${first}–${last}`;
}

/** @param {Clear[]} clears */
export function clearsInWords(clears) {
  if (clears.length === 0) return "";
  if (clears.length === 1) return `clears ${counted(clears[0].lines.length, clears[0].axis)}`;
  return `clears ${clears.flatMap(({ lines }) => lines).length} lines in a chain`;
}
