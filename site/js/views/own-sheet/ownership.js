// Whose sheet is on the page, and the one way to make it the visitor's own.

import { go } from "../../address.js";
import { isOfOtherSheet, sheetQuery, viewLink } from "../../choices.js";
import { linkTo } from "../../links.js";
import { button, linkButton, once } from "../../parts/buttons.js";
import { notice } from "../../parts/layout.js";
import { record, records } from "../../records/store.js";
import { sheetOf, stagesThatDiffer } from "../../sheet-text.js";
import { counted } from "../../words.js";
import { isLearnt, masteryOf } from "../drill/deck.js";
import { lessonsOf } from "../drill/lessons.js";

/** @import { Link } from "../../links.js" */
/** @import { Sheet } from "../../records/format.js" */
/** @import { Found } from "../run.js" */

/** The sheet that the visitor last gave up, for Undo. @type {Sheet | null} */
let replaced = null;

/** @param {Sheet} sheet */
export function adopt(sheet) {
  const { choices, sheet: former } = records();
  const { round, last_round, speed } = sheet;
  replaced = former;
  record({ sheet, formerRoute: null, choices: { ...choices, round, last_round, speed } });
}

/** @param {Sheet} sheet */
const startInWords = ({ menu_count, speed }) => `count ${menu_count} at ${speed} speed`;

/** How `other` differs from the visitor's sheet, or "" if it does not. @param {Sheet} own @param {Sheet} other */
export function differenceInWords(own, other) {
  const [stages, starts] = [stagesThatDiffer(own.text, other.text), [other, own].map(startInWords)];
  const start =
    starts[0] === starts[1] ? "" : ` It is for ${starts[0]}, and yours is for ${starts[1]}.`;
  if (stages === 0 && !start) return "";
  return `${stages === 0 ? "No stage" : counted(stages, "stage")} would differ from yours.${start}`;
}

/** A notice of whose sheet this is, with the offer to keep it. @param {Found} found @param {Link} link */
export function ownership({ route, query }, link) {
  const [own, shown] = [records().sheet, sheetOf(route, query)];
  /** @param {string} label @param {Sheet} sheet @param {string} kind */
  const offer = (label, sheet, kind = "button") =>
    button(
      label,
      once(() => (adopt(sheet), go(linkTo(link.view, sheetQuery(sheet))))),
      { class: kind },
    );
  const difference = own && shown && differenceInWords(own, shown);
  if (difference === "") {
    const element = notice(
      "This is your sheet. No link, setting or new release will change its plans.",
      replaced && offer("Go back to my former sheet", replaced),
    );
    element.classList.add("ownership");
    return element;
  }
  if (!shown || route.blocked_at) return otherSheetNotice(link);
  if (!own) {
    return notice(
      "Keep this sheet, and Aim, the drill, the clock and Run will all use it, whatever else you look at.",
      offer("Make this my sheet", shown, "button primary"),
    );
  }
  const lessons = lessonsOf(route);
  const learnt = lessons.filter(({ key }) => isLearnt(masteryOf(key))).length;
  return notice(
    `This is not your sheet. ${difference} You have learnt ${learnt} of its ${counted(lessons.length, "board")}.`,
    offer("Make this my sheet", shown),
    linkButton("Open my sheet", viewLink(link.view)),
  );
}

/** A notice for a link that is not of the visitor's sheet, if they have one. @param {Link} link */
export function otherSheetNotice(link) {
  return (
    isOfOtherSheet(link) &&
    notice("This link does not use your sheet.", linkButton("Open my sheet", viewLink(link.view)))
  );
}
