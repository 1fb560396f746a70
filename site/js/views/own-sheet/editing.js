// Changes the sheet on the page, by a stage or whole. The result opens as a link, and becomes the
// visitor's own only when they say so.

import { go } from "../../address.js";
import { Problem, post } from "../../api.js";
import { sheetQuery } from "../../choices.js";
import { fill, html } from "../../dom.js";
import { PLAYER, SAFE, linkTo } from "../../links.js";
import { reasonInWords } from "../../parts/blockage.js";
import { button, icon } from "../../parts/buttons.js";
import { NOTATION, field, form } from "../../parts/fields.js";
import { actions, folded, note } from "../../parts/layout.js";
import { copyLink } from "../../parts/page-tools.js";
import { Region } from "../../parts/region.js";
import { downloadButton, fileStem } from "../../parts/saving.js";
import { asMade, cutAfter, madeFor, plansIn, sheetOf } from "../../sheet-text.js";
import { counted, stageName } from "../../words.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Sheet } from "../../records/format.js" */
/** @import { Place, RouteStage } from "../../replies.js" */

const HELP =
  "Write a line for each stage, as 1-2 U2 (row appears) D1 R0, or paste our CSV. The run ends with the round of the last line.";

/** What the last edit did, until its page has said so. */
let news = "";
/** The text that was being typed, and the sheet that it began as. It outlasts a change of settings. */
let typed = { from: "", text: "" };

export function takeEditNews() {
  const taken = news;
  news = "";
  return taken;
}

/**
 * Has the API play a sheet, and rejects unless it clears every board.
 * @param {Query} query @param {AbortSignal} signal
 */
async function played(query, signal) {
  const route = await post("route", asMade(query), signal);
  const { reason, ...last } = route.stages[route.stages.length - 1];
  const sheet = !reason && sheetOf(route, query);
  if (sheet) return sheet;
  const why = reason ? reasonInWords(reason) : "a person's plans are shifts and cues alone";
  throw new Problem(
    `From count ${query.menu_count}, the sheet stops at ${stageName(last)}: ${why}.`,
    false,
  );
}

/**
 * Plays a sheet whose plan for `edited` is new, and may bring other boards. From the first later plan
 * that no longer fits, the stages get our plans.
 * @param {Query} start @param {string} text @param {Place} edited @param {AbortSignal} signal
 * @returns {Promise<Sheet>}
 */
async function refitted(start, text, edited, signal) {
  try {
    return await played({ ...start, sheet: text }, signal);
  } catch (error) {
    if (!(error instanceof Problem) || error.canRetry) throw error;
    // The API's refusal and our own both name the stage that failed.
    const [, round, stage] = error.message.match(/\b(\d+)-(\d+)\b/)?.map(Number) ?? [];
    const cuts = [{ round, stage: stage - 1 }, edited].map((last) => cutAfter(text, last));
    const cut = cuts.find((it) => it !== text && plansIn(it).has(stageName(edited)));
    if (!cut) throw error;
    return refitted(start, cut, edited, signal);
  }
}

/** @param {Sheet} sheet @param {Link} link @param {string} words What was done to the sheet. */
function open(sheet, link, words) {
  const player = link.get("steer") === "safe" && link.pick(...PLAYER);
  news = `${words} `;
  go(linkTo("route", { ...sheetQuery(sheet), ...player }));
}

/**
 * The sheet's start, for a runner with the link's settings.
 * @param {Sheet} sheet @param {Link} link @returns {Query}
 */
const startOf = ({ menu_count, round, last_round, speed }, link) => ({
  menu_count,
  round,
  last_round,
  speed,
  ...SAFE,
  ...link.pick(...PLAYER),
});

/**
 * A button that opens a form for one stage's plan, in `slot`.
 * @param {Sheet} sheet @param {RouteStage} stage @param {HTMLElement} slot @param {Link} link
 */
export function editButton(sheet, stage, slot, link) {
  const name = stageName(stage);
  const edit = () => {
    const report = new Region(link.signal, { aside: true });
    const input = html("input", { ...NOTATION, value: stage.cued_plan });
    const submit = () =>
      report.load(async (signal) => {
        const plan = input.value.trim();
        if (!plan) throw new Problem(`Write a plan for ${name}.`, false);
        const text = sheet.text.replace(new RegExp(`^${name} .*`, "m"), () => `${name} ${plan}`);
        // A plan with cues is not for perfect input, whatever the sheet was made for.
        const made =
          plan.includes("(") && madeFor(text)?.get("steer") !== "safe"
            ? text.replace(/.*\n/, "")
            : text;
        const edited = await refitted(startOf(sheet, link), made, stage, signal);
        const [before, after] = [plansIn(sheet.text), plansIn(edited.text)];
        const others = [...after.keys()].filter(
          (it) => it !== name && after.get(it) !== before.get(it),
        );
        const more =
          others.length > 0
            ? ` It changes later boards, so ${counted(others.length, "stage")} from ${others[0]} on got new plans.`
            : "";
        open(edited, link, `${name} is now ${after.get(name)}.${more}`);
        return null;
      });
    const cancel = button("Cancel", () => fill(slot));
    const tryIt = html("button", { class: "button primary" }, "Try it");
    fill(
      slot,
      form("inline", submit, field(`Plan for ${name}`, input), tryIt, cancel),
      note("Write a cue as (row appears) or (column appears)."),
      report.element,
    );
    input.focus();
  };
  return button("Edit", edit, { class: "text-button", "aria-label": `Edit ${name}` });
}

/** The whole sheet as text, to edit, replace or share. @param {Sheet} sheet @param {Link} link */
export function sheetEditor(sheet, link) {
  const report = new Region(link.signal, { aside: true });
  const box = html("textarea", { ...NOTATION, autocapitalize: "off", rows: 10 });
  box.value = typed.from === sheet.text ? typed.text : sheet.text;
  box.addEventListener("input", () => (typed = { from: sheet.text, text: box.value }));
  const submit = () =>
    report.load(async (signal) => {
      const text = box.value.replace(/^\s+/, "");
      const ownStart = madeFor(text)?.pick("menu_count", "round", "speed");
      const query = { ...startOf(sheet, link), ...ownStart, last_round: null, sheet: text };
      const pasted = await played(query, signal);
      typed = { from: "", text: "" };
      open(pasted, link, "Its plans clear every board.");
      return null;
    });
  const file = async () => ({
    name: `${fileStem("sheet", "count", sheet.menu_count)}.txt`,
    text: `${box.value.trim()}\n`,
  });
  const ways = actions(
    html("button", { class: "button primary" }, "Try this sheet"),
    downloadButton("Save as text", report, file),
    button([icon("link"), "Copy this page's sheet as a link"], () =>
      copyLink(linkTo("route", sheetQuery(sheet))),
    ),
  );
  const element = folded(
    "Edit, paste or share a whole sheet",
    box.value !== sheet.text,
    form("stack", submit, field("The sheet as text", box), note(HELP), ways),
    report.element,
  );
  element.className = "sheet-editor";
  return element;
}
