// Reviews a TAS author's pad lines, and opens the plan that they play in Step through.

import { go } from "../address.js";
import { post } from "../api.js";
import { html } from "../dom.js";
import { START, isToLastPress, queryText } from "../links.js";
import { NOTATION, field, form } from "../parts/fields.js";
import { linkButton } from "../parts/buttons.js";
import { folded, note, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { counted, listed, number, stageName } from "../words.js";
import { sameBoard } from "./practice.js";

/** @import { Link } from "../links.js" */
/** @import { Review } from "../replies.js" */

const MAX_LISTED = 3;
/** @type {Record<string, string>} */
const BUTTONS = {
  R: "Right",
  L: "Left",
  D: "Down",
  U: "Up",
  T: "Start",
  S: "Select",
  B: "B",
  A: "A",
};
/** @type {Record<string, string | undefined>} */
const BUSY = {
  slide: "a line was sliding",
  clear: "a line was clearing",
  pause: "paused",
  kept_command: "a new line had just moved",
};

/** The pasted inputs. They are too long for a link, so they last only as long as the page. */
let pasted = { inputs: "", firstFrame: "" };
/** @type {{subject: string, review: Review} | null} */
let latest = null;

/** @param {Link} link @param {string} plan */
const subjectOf = (link, plan) => queryText({ ...link.pick(...START), plan });

/** The review that `plan` came from, if it did. @param {Link} link @param {string} plan */
export function reviewOf(link, plan) {
  return latest?.subject === subjectOf(link, plan) ? latest.review : null;
}

/** Opens a review in Step through. @param {Review} review @param {Link} link Has its start. */
export function openReview(review, link) {
  const plan = review.timed_plan ?? review.plan;
  latest = { subject: subjectOf(link, plan), review };
  go(sameBoard("watch", link, plan));
}

/** The first few of `all`, and how many more there are. @param {string[]} all */
function some(all) {
  const more = all.length - MAX_LISTED;
  return listed(more > 0 ? [...all.slice(0, MAX_LISTED), `${more} more`] : all);
}

/** @param {number | null} frame @param {Link} link */
const lastPressInWords = (frame, link) =>
  isToLastPress(link.get("until")) && frame !== null && `, with the last press on frame ${frame}`;

/** @param {Review} review @param {Link} link */
export function reviewInWords(review, link) {
  const { outcome, frames, lost_frames, ignored_presses, timed_plan, plan_is_whole } = review;
  const { steering_frames, wasted_frames } = review;
  const wasted =
    wasted_frames === 1 ? "1 is" : `${wasted_frames ? number(wasted_frames) : "none"} are`;
  const endings = { cleared: "clear it", unfinished: "end", game_over: "lose the game" };
  const gap = lost_frames !== null && counted(Math.abs(lost_frames), "frame");
  const side = lost_frames ? `${gap} ${lost_frames > 0 ? "behind" : "ahead of"}` : "level with";
  const lost = ignored_presses.map(({ buttons, movie_frame, during }) => {
    const names = [...buttons].map((letter) => BUTTONS[letter]).join("+");
    return `${names} on movie frame ${movie_frame} (${BUSY[during] ?? during})`;
  });
  const pauses = review.pauses.map(
    (it) => `for ${counted(it.frames, "frame")} from movie frame ${it.movie_frame}`,
  );
  return [
    `Your inputs ${endings[outcome]} in ${counted(frames, "frame")}`,
    lastPressInWords(review.last_press, link),
    gap ? `, ${side} the best plan.` : ".",
    Boolean(steering_frames) &&
      ` The next deal costs ${number(steering_frames)} of those, so ${wasted} wasted.`,
    pauses.length > 0 && ` They pause ${some(pauses)}, which counts against no step.`,
    lost.length > 0 &&
      ` Some presses did nothing, because the game was not reading the pad: ${some(lost)}.`,
    timed_plan === null && " No plan can express their timing, so the steps show different frames.",
    !plan_is_whole && " Only their first shifts are shown.",
  ];
}

/**
 * Describes a review's best plan, which is the quickest whatever the link's goal.
 * @param {Review} review @param {Link} link
 */
export function reviewedBest({ best, best_same_deal, next }, link) {
  const { plan, frames, last_press, other_deal } = best;
  if (plan === null || frames === null) return null;
  /** @param {string} label @param {string} shown */
  const opener = (label, shown) => html("a", { href: sameBoard("watch", link, shown) }, label);
  const cost = ` is ${plan}, in ${counted(frames, "frame")}`;
  const quickest = [opener("The best plan", plan), cost, lastPressInWords(last_press, link), "."];
  if (!other_deal) return note(quickest);
  const elsewhere =
    other_deal.board === next?.board
      ? `the same board in ${stageName(other_deal)} but other cookies after that`
      : `another board in ${stageName(other_deal)}`;
  return note(
    quickest,
    ` It leads to ${elsewhere}, and so may lose more later. `,
    best_same_deal && [
      opener("The best that keeps your next deal", best_same_deal.plan),
      ` is ${best_same_deal.plan}, in ${counted(best_same_deal.frames, "frame")}.`,
    ],
  );
}

/** Says if the review seems to cover the wrong part of a movie. @param {Review} review */
export function reviewWarnings({ warnings }) {
  const words = warnings.map(({ code, movie_frame }) =>
    code === "first_frame"
      ? `The first play frame looks wrong: play seems to begin on frame ${movie_frame}.`
      : `This covers one stage, and your inputs seem to go on with others after frame ${movie_frame}.`,
  );
  return (
    words.length > 0 && notice(words.join(" "), linkButton("Review the whole movie", "#/movie"))
  );
}

/** @param {Link} link @param {boolean} isOpen @param {AbortSignal} visit */
export function reviewBox(link, isOpen, visit) {
  const region = new Region(visit, { aside: true });
  const lines = html("textarea", { ...NOTATION, rows: 5, placeholder: "|0|R......A|||" });
  const first = html("input", { type: "number", min: 0, inputmode: "numeric", placeholder: 0 });
  [lines.value, first.value] = [pasted.inputs, pasted.firstFrame];
  const submit = () =>
    region.load(async (signal) => {
      const query = {
        ...link.pick(...START, "until"),
        inputs: lines.value,
        first_frame: first.value || null,
      };
      const review = await post("review", query, signal);
      link.update({ objective: "frames" });
      openReview(review, link);
      return null;
    });
  const fields = form(
    "stack",
    submit,
    field("Pad lines", lines),
    html(
      "div",
      { class: "inline" },
      field("First play frame", first),
      html("button", { class: "button" }, "Review"),
    ),
  );
  fields.addEventListener(
    "input",
    () => (pasted = { inputs: lines.value, firstFrame: first.value }),
  );
  const help =
    "Paste lines from FCEUX or BizHawk, or a whole text .fm2, and say on which of them this stage's play begins.";
  const whole = html("a", { href: "#/movie" }, "review a whole movie");
  return folded(
    "Review your own inputs",
    isOpen,
    note(help, " Or ", whole, "."),
    fields,
    region.element,
  );
}
