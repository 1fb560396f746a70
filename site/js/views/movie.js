// Reviews a whole movie, which the visitor drops on the page.

import { upload } from "../api.js";
import { html, range } from "../dom.js";
import { linkTo, readLink } from "../links.js";
import { button } from "../parts/buttons.js";
import { NOTATION, field, form, plainChoices, select } from "../parts/fields.js";
import { filePicker } from "../parts/file-picker.js";
import { card, cardHead, figure, folded, heading, note, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { countSpan, counted, listed, number, sentence, stageName } from "../words.js";
import { openReview } from "./review.js";

/** @import { Link } from "../links.js" */
/** @import { ReviewedStage, RunReview } from "../replies.js" */

const PICKING = {
  label: "Choose a movie",
  help: "Or drop one here: an .fm2, .bk2 or .mmo. It is sent to this server, which stores nothing.",
};
const OPTIONS = ["round", "speed", "state", "until"];
const COLUMNS = ["Stage", "First frame", "Frames", "Wasted", "Steering"];
const STEERING =
  "Steering frames buy the next board, so only the wasted ones are sure to be lost. Press a stage to step through it.";
const RANGE =
  "Where the first frame is a range, idle frames that may be a screen's are not charged.";
const RECOGNISED =
  "* Recognised from the input alone, so its cookies and its stage's number are guesses.";
const NARROWING =
  "The review finds the round and the speed, if only one fits. A state is for a movie from a savestate.";

/**
 * The latest movie. It is too large for a link, so it lasts only as long as the page.
 * @type {{file: File, key: string, review: RunReview | null} | null}
 */
let latest = null;

/** Counts in order, with any runs joined. @param {number[]} counts */
function countsInWords(counts) {
  const firsts = counts.filter((count) => !counts.includes(count - 1));
  const lasts = counts.filter((count) => !counts.includes(count + 1));
  return listed(firsts.map((first, index) => countSpan({ first, last: lasts[index] })));
}

/** @param {RunReview["stops"][number]} stop */
function stopNotice(stop) {
  const { movie_frame, played_pattern, resumed_at, causes } = stop;
  const sequel = resumed_at
    ? `The review goes on from ${stageName(resumed_at)}.`
    : "No later stage was recognised.";
  return notice([
    html("strong", {}, `Our rules stop fitting at ${stageName(stop)}`),
    `, after frame ${number(movie_frame)}: the input clears `,
    played_pattern ? "another board than they deal. " : "no board that they deal. ",
    `${sequel} The likely causes: `,
    causes.map(({ detail }) => sentence(detail)).join(" "),
  ]);
}

/** @param {RunReview} review @param {string} name */
function summary(review, name) {
  const { held, menu_counts, rounds, speed, speeds, stages, stops } = review;
  const estimated = held?.estimated_stages
    ? `, ${number(held.estimated_stages)} of them by estimated bytes`
    : "";
  return card(
    "movie-summary",
    cardHead(name),
    html(
      "dl",
      { class: "figures" },
      figure("Stages", number(stages.length)),
      figure("Wasted", number(review.wasted_frames), "Frames that buy nothing"),
      figure("Steering", number(review.steering_frames), "Frames that buy the next boards"),
    ),
    held &&
      html(
        "p",
        {},
        `Our rules held through ${stageName(held.through)}: `,
        `${counted(held.stages, "stage")} cleared as we deal them${estimated}.`,
      ),
    note(
      menu_counts.length > 0 && `Menu counts that fit: ${countsInWords(menu_counts)}. `,
      `Reviewed from Round ${stages[0].round}, at ${speed} speed.`,
      (rounds.length > 1 || speeds.length > 1) &&
        ` It fits ${rounds.length > 1 ? "rounds" : "Round"} ${listed(rounds)} at ${listed(speeds)} speed. If yours differ, give them under Options, since the advice can depend on them.`,
    ),
    stops.map(stopNotice),
  );
}

/** @param {ReviewedStage} stage */
function advice({ outcome, paused_frames, wasted_frames, best, best_same_deal }) {
  if (outcome !== "cleared") return outcome === "game_over" ? "Game over." : "The movie ends here.";
  const isBetter = (wasted_frames ?? 0) > paused_frames && best_same_deal;
  return [
    isBetter && `Play ${best_same_deal.plan}. `,
    paused_frames > 0 && `Paused for ${counted(paused_frames, "frame")}. `,
    best.other_deal && `The quickest plan leads to another deal in ${stageName(best.other_deal)}.`,
  ];
}

/** @param {RunReview} review @param {File} file @param {Link} link */
function stageTable({ stages }, file, link) {
  const refusal = new Region(link.signal, { aside: true });
  /** @param {ReviewedStage} stage */
  const open = (stage) =>
    refusal.load(async (signal) => {
      refusal.element.scrollIntoView({ block: "nearest" });
      const start = { state: stage.state, ...(stage === stages.at(-1) && link.pick("until")) };
      const query = { ...start, first_frame: stage.first_frame, effort: "quick" };
      const review = await upload("review", file, query, signal);
      openReview(
        { ...review, warnings: [] },
        readLink(linkTo("watch", { ...start, objective: "frames" })),
      );
      return null;
    });
  /** @param {ReviewedStage} stage */
  const row = (stage) => {
    const { first_frame, first_frame_range, frames, wasted_frames, steering_frames } = stage;
    const name = button(stageName(stage) + (stage.recognised ? "*" : ""), () => open(stage));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", {}, first_frame_range ? countSpan(first_frame_range) : first_frame),
      html("td", {}, number(frames)),
      html("td", { class: wasted_frames ? "loss" : null }, number(wasted_frames)),
      html("td", {}, number(steering_frames)),
      html("td", { class: "advice" }, advice(stage)),
    );
  };
  const labels = COLUMNS.map((it) => html("th", { scope: "col" }, it));
  const head = html("tr", {}, labels, html("th", { scope: "col", class: "advice" }, "Advice"));
  return card(
    "movie-stages",
    note(STEERING, stages.some((it) => it.first_frame_range) && ` ${RANGE}`),
    refusal.element,
    html("table", {}, html("thead", {}, head), html("tbody", {}, stages.map(row))),
    stages.some((it) => it.recognised) && note(RECOGNISED),
  );
}

/** @param {Link} link @param {() => unknown} changed */
function settings(link, changed) {
  /** @param {string} name */
  const set = (name) => (/** @type {string} */ value) => {
    link.update({ [name]: value || null });
    changed();
  };
  const rounds = select(
    [["", "Any"], ...plainChoices(range(1, 99))],
    link.all("round")[0] ?? "",
    set("round"),
  );
  const speeds = select(
    [["", "Any"], ...plainChoices(["low", "medium", "high"])],
    link.all("speed")[0] ?? "",
    set("speed"),
  );
  const until = select(
    [
      ["end", "The end"],
      ["last_press", "The last press"],
    ],
    link.get("until"),
    set("until"),
  );
  const state = html("input", { ...NOTATION, value: link.get("state") });
  state.addEventListener("change", () => set("state")(state.value.trim()));
  const fields = [
    field("Timed to", until),
    field("First round", rounds),
    field("Speed", speeds),
    field("State", state),
  ];
  const isOpen = OPTIONS.some((name) => link.has(name));
  return folded(
    "Options",
    isOpen,
    form("settings", () => {}, fields),
    note(NARROWING),
  );
}

/** @param {Link} link */
export function movieView(link) {
  const region = new Region(link.signal, { link });
  /** @param {File | undefined} file */
  const load = (file) =>
    file &&
    region.load(async (signal) => {
      const query = link.pick(...OPTIONS);
      const key = JSON.stringify(query);
      if (latest?.file !== file || latest.key !== key) latest = { file, key, review: null };
      const own = latest;
      own.review ??= await upload("review/run", file, query, signal);
      return [summary(own.review, file.name), stageTable(own.review, file, link)];
    });
  load(latest?.file);
  return [
    heading(
      "Review a movie",
      "It finds the menu count and every stage, and shows where frames are lost. Each stage that clears also confirms our rules against the real game.",
    ),
    card(
      "drop-place",
      filePicker(PICKING, link.signal, load),
      settings(link, () => load(latest?.file)),
    ),
    region.element,
  ];
}
