// A plan's buttons, frame by frame, for an emulator.

import { askText } from "../api.js";
import { fill, html } from "../dom.js";
import { button, icon } from "../parts/buttons.js";
import { NOTATION, field, select } from "../parts/fields.js";
import { actions, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { copy, downloadButton, fileStem, toast } from "../parts/saving.js";

/** @import { Query } from "../links.js" */

const BK2_HELP = "Paste it into TAStudio. Use two pads if it shows columns for Player 2.";

/** @type {Record<string, {label: string, query: Query, help: string}>} */
const FORMS = {
  "2-pads.fm2": {
    label: "FCEUX movie, two pads",
    query: { format: "fm2" },
    help: "These lines play in any FCEUX movie, whether it has one pad or two.",
  },
  fm2: {
    label: "FCEUX movie, one pad",
    query: { format: "fm2", pads: 1 },
    help: "Only for a movie whose header has “port1 0”. FCEUX on Linux records two pads, and would play half of these lines.",
  },
  tas: {
    label: "FCEUX's TAS Editor",
    query: { format: "tas" },
    help: "Paste it into TAS Editor, at the stage's first play frame.",
  },
  bk2: { label: "BizHawk, one pad", query: { format: "bk2" }, help: BK2_HELP },
  "2-pads.bk2": { label: "BizHawk, two pads", query: { format: "bk2", pads: 2 }, help: BK2_HELP },
};

/** A TAS author pastes many stages into one movie, so the chosen format outlasts the view. */
let chosen = Object.keys(FORMS)[0];

/** @param {Query} query A start and a plan. @param {string} name @param {AbortSignal} visit */
export function padInput(query, name, visit) {
  const [region, help] = [new Region(visit, { aside: true }), note(FORMS[chosen].help)];
  /** @param {AbortSignal} signal */
  const lines = (signal) => askText("simulate", { ...query, ...FORMS[chosen].query }, signal);
  const copyLines = () =>
    region.load(async (signal) => {
      const text = lines(signal);
      const [isCopied, value] = await Promise.all([copy(text), text]);
      if (isCopied) return void toast("Pad input copied");
      const box = html("textarea", { ...NOTATION, rows: 4, readonly: true }, value);
      box.addEventListener("focus", () => box.select());
      return field("The browser would not copy it, so copy it from here", box);
    });
  const choices = Object.entries(FORMS).map(
    ([key, { label }]) => /** @type {[string, string]} */ ([key, label]),
  );
  const menu = select(choices, chosen, (key) => {
    fill(help, FORMS[(chosen = key)].help);
    region.show(null);
  });
  const save = downloadButton("Download", region, async (signal) => ({
    name: `${fileStem(name, String(query.plan))}.${chosen}.txt`,
    text: await lines(signal),
  }));
  return [
    field("Pad input for", menu),
    help,
    actions(button([icon("copy"), "Copy"], copyLines), save),
    region.element,
  ];
}
