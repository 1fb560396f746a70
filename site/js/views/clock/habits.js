// The player's own `think`, `walk` and `slips`, from their last shifts against the clock.

import { go } from "../../address.js";
import { chosen, viewLink } from "../../choices.js";
import { clamp, html, median } from "../../dom.js";
import { PLAYER, SAFE } from "../../links.js";
import { button } from "../../parts/buttons.js";
import { actions, cardHead, figure, note } from "../../parts/layout.js";
import { record, records } from "../../records/store.js";
import { counted, time } from "../../words.js";

/** @import { Timing } from "../../records/format.js" */
/** @import { Cued, GradedShift } from "../../replies.js" */

const SHIFTS_KEPT = 300;
/** The fewest shifts from which habits are measured. */
const MIN_SHIFTS = 10;

/**
 * Records only attempts at the plan's next shift, which show how a plan is played.
 * @param {GradedShift[]} shifts @param {Cued} cued
 */
export function recordTimings(shifts, { cues }) {
  const timings = shifts
    .filter(({ grade }) => grade === "planned" || grade === "slip")
    .map(({ play_frames, needed_steps, step_frames, grade, place }) => ({
      frames: play_frames,
      needed: needed_steps,
      steps: step_frames,
      slip: grade === "slip",
      cued: cues?.includes(place) ?? false,
    }));
  record({ timings: [...records().timings, ...timings].slice(-SHIFTS_KEPT) });
}

/**
 * The player's `think`, `walk` and `slips`, or null with too few timings.
 * @param {Timing[]} timings
 */
export function habitsOf(timings) {
  const [free, steps] = [timings.filter(({ cued }) => !cued), timings.flatMap((it) => it.steps)];
  if (free.length < MIN_SHIFTS || steps.length === 0) return null;
  const walk = clamp(Math.round(median(steps)), 1, 60);
  // A detour of the cursor, or a stop on its way, counts as thinking.
  const think = clamp(Math.round(median(free.map((it) => it.frames - it.needed * walk))), 1, 1000);
  const slipped = timings.filter(({ slip }) => slip).length;
  // Half a slip is added, so that a few shifts with no slip do not give a rate of 0.
  const slips = Math.min(
    Math.round((1000 * (slipped + 0.5)) / (timings.length - slipped + 1)),
    1000,
  );
  return { think, walk, slips };
}

/** @param {() => void} forgotten */
export function habitsInWords(forgotten) {
  const { timings, sheet } = records();
  const [habits, head] = [habitsOf(timings), cardHead("How you play")];
  if (!habits)
    return [
      head,
      note(
        `After ${MIN_SHIFTS} shifts or so, this shows your own pace and offers the chances for it.`,
      ),
    ];
  const use = () => {
    record({ choices: { ...records().choices, ...habits } });
    go(viewLink("route", { ...SAFE, ...chosen(...PLAYER) }));
  };
  return [
    head,
    html(
      "dl",
      { class: "figures" },
      figure("Think", time(habits.think), "Your median time before a shift"),
      figure("Cursor step", time(habits.walk)),
      figure("Wrong shifts", `${habits.slips} in 1,000`),
    ),
    note(
      `From your last ${counted(timings.length, "shift")}. It takes a few hundred shifts to measure wrong shifts well.`,
    ),
    actions(
      button(sheet ? "My sheet's chances for how I play" : "The sheet for how I play", use, {
        class: "button primary",
      }),
      button("Forget them", () => (record({ timings: [] }), forgotten())),
    ),
  ];
}
