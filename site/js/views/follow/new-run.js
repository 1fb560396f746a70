// The form that starts another run, and the ways back to earlier ones.

import { keepChoices, viewLink } from "../../choices.js";
import { html } from "../../dom.js";
import { PLAYER, readLink } from "../../links.js";
import { form } from "../../parts/fields.js";
import { Settings } from "../../parts/settings.js";
import { records } from "../../records/store.js";
import { counted } from "../../words.js";

/** @import { Link, Query } from "../../links.js" */
/** @import { FollowedRun } from "../../records/format.js" */

/** A link to a stored run. @param {FollowedRun} run @param {string} lead */
export function runLink({ link, path }, lead) {
  const run = readLink(link);
  const start = run.has("stage")
    ? `${run.get("round")}-${run.get("stage")}`
    : run.has("menu_count") && `count ${run.get("menu_count")}`;
  return html(
    "a",
    { href: link },
    `${lead}${start ? ` from ${start}` : ""}, ${counted(path.length, "stage")} in`,
  );
}

/**
 * The settings take effect only with the button, so that a stray touch ends no run.
 * @param {Link} link @param {(changes: Query) => void} start
 */
export function newRunForm(link, start) {
  // Someone with a sheet of their own starts the next run with it, whatever this one used.
  const draft = (records().sheet ? readLink(viewLink("follow")) : link).draft(link.signal);
  /** @type {Query} */
  const changed = {};
  const settings = new Settings(draft, (changes) => {
    Object.assign(changed, changes);
    const isPastEnd = Number(changes.round) > Number(draft.get("last_round"));
    draft.update({
      ...("round" in changes && { menu_count: null }),
      ...(isPastEnd && { last_round: null }),
      ...changes,
    });
  });
  const names = ["menu_count", "round", "last_round", "speed", ...PLAYER, "sheet"];
  return form(
    "settings",
    () => {
      keepChoices(draft, changed);
      start({ ...draft.pick(...names), stage: null, board: null });
    },
    settings.menuCount(),
    settings.round(),
    settings.speed(),
    PLAYER.map((name) => settings.scale(name)),
    html("button", { class: "button" }, "Start this run"),
  );
}
