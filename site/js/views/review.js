// Reviews an author's own pad lines, and opens what they played in Step through.

import { go } from "../address.js";
import { post } from "../api.js";
import { html } from "../dom.js";
import { START, queryText } from "../links.js";
import { NOTATION, field, form } from "../parts/fields.js";
import { folded, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { counted, listed } from "../words.js";
import { sameBoard } from "./practice.js";

/** @import { Link } from "../links.js" */
/** @import { Review } from "../replies.js" */

const MOST_PRESSES_LISTED = 5;

/** Too long for a link, so it lasts as long as the page. */
let pasted = { inputs: "", firstFrame: "" };
/** @type {{subject: string, review: Review} | null} */
let latest = null;

/** @param {Link} link @param {string} plan */
const subjectOf = (link, plan) => queryText({ ...link.pick(...START), plan });

/** The review that `plan` came from, if it did. @param {Link} link @param {string} plan */
export function reviewOf(link, plan) {
  return latest?.subject === subjectOf(link, plan) ? latest.review : null;
}

/** @param {Review} review */
export function reviewInWords(review) {
  const { outcome, frames, lost_frames, ignored_presses, timed_plan, plan_is_whole } = review;
  const endings = { cleared: "clear it", unfinished: "end", game_over: "lose the game" };
  const gap = lost_frames !== null && counted(Math.abs(lost_frames), "frame");
  const side = lost_frames ? `${gap} ${lost_frames > 0 ? "behind" : "ahead of"}` : "level with";
  const places = ignored_presses.slice(0, MOST_PRESSES_LISTED).map((it) => it.movie_frame);
  if (ignored_presses.length > places.length) places.length = 1;
  const where = `${places.length < ignored_presses.length ? "from" : "on"} frame ${listed(places)}`;
  return [
    `Your inputs ${endings[outcome]} in ${counted(frames, "frame")}`,
    gap ? `, ${side} the best plan.` : ".",
    places.length > 0 && ` The game ignores what they press ${where}.`,
    timed_plan === null && " No plan spells their timing, so the steps show other frames.",
    !plan_is_whole && " Only their first shifts are shown.",
  ];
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
        ...link.pick(...START),
        inputs: lines.value,
        first_frame: first.value || null,
      };
      const review = await post("review", query, signal);
      const plan = review.timed_plan ?? review.plan;
      latest = { subject: subjectOf(link, plan), review };
      go(sameBoard("watch", link, plan));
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
  return folded("Review your own inputs", isOpen, note(help), fields, region.element);
}
