// Saves the player's records as a file, and adds a saved file to them.

import { go } from "../address.js";
import { Problem, post } from "../api.js";
import { sheetQuery, viewLink } from "../choices.js";
import { html } from "../dom.js";
import { button } from "../parts/buttons.js";
import { actions, card, cardHead, note, notice } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { downloadButton, toast } from "../parts/saving.js";
import { asMade } from "../sheet-text.js";
import { adopt, differenceInWords } from "../views/own-sheet/ownership.js";
import { counted, listed } from "../words.js";
import { FORMAT, readRecords, runsToKeep } from "./format.js";
import { oldSheets } from "./old-route.js";
import { record, records } from "./store.js";

/** @import { Link } from "../links.js" */
/** @import { Records } from "./format.js" */

/** A browser stores about 5 MB for a site, so a larger file is not ours. */
const MAX_BYTES = 20e6;

/** @param {string} why */
const refusal = (why) => new Problem(`${why} Your records are as they were.`, false);

/** @param {File} file @param {AbortSignal} signal @returns {Promise<Records>} */
async function read(file, signal) {
  const text = await file.slice(0, MAX_BYTES).text();
  let stored = null;
  try {
    stored = JSON.parse(text);
  } catch {
    if (/^\s*{\s*"format"/.test(text))
      throw refusal("This file of records is damaged or cut short.");
  }
  if (stored?.format > FORMAT) throw refusal("This file is from a later release of the site.");
  const found = readRecords(stored);
  if (!found) throw refusal("This is not a file of records that Export saved.");
  if (found.damaged.length > 0)
    throw refusal(`This file is damaged, in its ${listed(found.damaged)}.`);
  const { sheet } = found.records;
  if (!sheet) return { ...found.records, ...(await oldSheets(found.records, signal)) };
  await post("route", asMade(sheetQuery(sheet)), signal).catch((error) => {
    throw error instanceof Problem && !error.canRetry
      ? refusal(`This file's sheet is damaged. ${error.message}`)
      : error;
  });
  return found.records;
}

/** `own`, after the items that only `other` has. @template T @param {T[]} own @param {T[]} other */
function joined(own, other) {
  const known = new Set(own.map((it) => JSON.stringify(it)));
  return [...other.filter((it) => !known.has(JSON.stringify(it))), ...own];
}

/**
 * Adds all but the sheet. Of a board that both have drilled, the one with more tries is kept.
 * @param {Records} file
 */
function merge(file) {
  const own = records();
  const better = Object.entries(file.boards).filter(
    ([key, { tries }]) => tries >= (own.boards[key]?.tries ?? 0),
  );
  record({
    choices: { ...file.choices, ...own.choices },
    boards: { ...own.boards, ...Object.fromEntries(better) },
    gamepads: { ...file.gamepads, ...own.gamepads },
    // Another device has another delay, so its tries would mislead this one's timer.
    tries: own.tries.length > 0 ? own.tries : file.tries,
    runs: runsToKeep(joined(file.runs, own.runs)),
    formerSheet: own.formerSheet ?? file.formerSheet,
    timings: joined(own.timings, file.timings),
    sightings: joined(own.sightings, file.sightings),
  });
}

/** @param {Link} link */
export function recordsCard(link) {
  const report = new Region(link.signal, { aside: true });
  /** @param {Records} file @param {boolean} takesSheet */
  const take = (file, takesSheet) => {
    merge(file);
    if (file.sheet && takesSheet) adopt(file.sheet);
    toast(`Imported, with ${counted(Object.keys(file.boards).length, "drilled board")}`);
    go(viewLink(link.view));
  };
  const input = html("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", () => {
    const [chosen] = input.files ?? [];
    // An input that still holds a file does not report choosing that file again.
    input.value = "";
    if (!chosen) return;
    report.load(async (signal) => {
      const [file, own] = [await read(chosen, signal), records().sheet];
      const difference = own && file.sheet && differenceInWords(own, file.sheet);
      if (!difference) return void take(file, !own);
      return notice(
        `This file has another sheet. ${difference}`,
        button("Import, and keep my sheet", () => take(file, false)),
        button("Import, and take its sheet", () => take(file, true)),
        button("Cancel", () => report.show(null)),
      );
    });
  });
  const save = async () => ({
    name: "yoshis-cookie-records.json",
    text: JSON.stringify(records(), null, 2),
  });
  return card(
    "records",
    cardHead(
      "Your records",
      actions(
        downloadButton("Export", report, save),
        button("Import", () => input.click()),
      ),
    ),
    note(
      "Your sheet, progress and settings are kept only in this browser. Export them to keep a copy, or to take them to another device.",
    ),
    input,
    report.element,
  );
}
