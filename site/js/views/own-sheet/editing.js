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
import { asMade, cutAfter, madeFor, sheetOf } from "../../sheet-text.js";
import { stageName } from "../../words.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { Sheet } from "../../records/format.js" */
/** @import { RouteStage } from "../../replies.js" */

const HELP =
  "Write a line for each stage, as 1-2 U2 (row appears) D1 R0, or paste our CSV. The run ends with the round of the last line.";

/** Has the API play a sheet, and rejects unless it clears every board. @param {Query} query @param {AbortSignal} signal */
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

/** @param {Sheet} sheet @param {Link} link */
function open(sheet, link) {
  const player = link.get("steer") === "safe" && link.pick(...PLAYER);
  go(linkTo("route", { ...sheetQuery(sheet), ...player }));
}

/** The sheet's start, for a runner with the link's settings. @param {Sheet} sheet @param {Link} link @returns {Query} */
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
        const start = startOf(sheet, link);
        // The new plan may bring other boards, which then get our plans.
        const edited = await played({ ...start, sheet: made }, signal).catch(() =>
          played({ ...start, sheet: cutAfter(made, stage) }, signal),
        );
        open(edited, link);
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
  const box = html("textarea", { ...NOTATION, autocapitalize: "off", rows: 10 }, sheet.text);
  const submit = () =>
    report.load(async (signal) => {
      const text = box.value.replace(/^\s+/, "");
      const ownStart = madeFor(text)?.pick("menu_count", "round", "speed");
      const query = { ...startOf(sheet, link), ...ownStart, last_round: null, sheet: text };
      open(await played(query, signal), link);
      return null;
    });
  const file = async () => ({
    name: `${fileStem("sheet", "count", sheet.menu_count)}.txt`,
    text: `${sheet.text}\n`,
  });
  const ways = actions(
    html("button", { class: "button primary" }, "Try this sheet"),
    downloadButton("Save as text", report, file),
    button([icon("link"), "Copy its link"], () => copyLink(linkTo("route", sheetQuery(sheet)))),
  );
  const element = folded(
    "Edit, paste or share a whole sheet",
    false,
    form("stack", submit, field("The sheet as text", box), note(HELP), ways),
    report.element,
  );
  element.className = "sheet-editor";
  return element;
}
