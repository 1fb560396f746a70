// Whose sheet is on the page, and the one way to make it the visitor's own.

import { go } from "../../address.js";
import { isOfOtherSheet, sheetQuery, viewLink } from "../../choices.js";
import { fill, html } from "../../dom.js";
import { linkTo } from "../../links.js";
import { button, linkButton, once } from "../../parts/buttons.js";
import { notice } from "../../parts/layout.js";
import { isHardToHit } from "../../ranking.js";
import { record, records } from "../../records/store.js";
import { sheetOf, stagesThatDiffer } from "../../sheet-text.js";
import { counted } from "../../words.js";
import { lessonsOf } from "../drill/lessons.js";
import { learntOf } from "../drill/rounds.js";

/** @import { Link } from "../../links.js" */
/** @import { Sheet } from "../../records/format.js" */
/** @import { Found } from "../run.js" */

/** Makes `sheet` the visitor's own, and keeps the one that it replaces. @param {Sheet} sheet */
export function adopt(sheet) {
  const { choices, sheet: own, formerSheet } = records();
  const { round, last_round, speed } = sheet;
  record({
    sheet,
    formerSheet: own ?? formerSheet,
    oldRoute: null,
    choices: { ...choices, round, last_round, speed },
  });
}

/** @param {Sheet} sheet */
const startInWords = ({ menu_count, speed }) => `count ${menu_count} at ${speed} speed`;

/**
 * How `other` differs from the visitor's sheet, or "" if it does not.
 * @param {Sheet} own @param {Sheet} other
 */
export function differenceInWords(own, other) {
  const [stages, starts] = [stagesThatDiffer(own.text, other.text), [other, own].map(startInWords)];
  const start =
    starts[0] === starts[1] ? "" : ` It is for ${starts[0]}, and yours is for ${starts[1]}.`;
  if (stages === 0 && !start) return "";
  return `${stages === 0 ? "No stage" : counted(stages, "stage")} would differ from yours.${start}`;
}

/**
 * Whether a route's plans are those of the visitor's sheet.
 * @param {Pick<Found, "route" | "query">} found
 */
function isOwn({ route, query }) {
  const [own, shown] = [records().sheet, sheetOf(route, query)];
  // A route that is blocked lists only a part of its sheet.
  const text = route.blocked_at && query.sheet ? String(query.sheet) : shown?.text;
  return Boolean(own && shown && text && !differenceInWords(own, { ...shown, text }));
}

/** @param {Found} found @param {Link} link @param {string} news */
function ownershipNotice(found, link, news) {
  const [{ sheet: own, formerSheet }, { route, query }] = [records(), found];
  if (isOwn(found)) {
    return notice(
      "This is your sheet. No link, setting or new release will change its plans.",
      formerSheet &&
        linkButton("Look at my former sheet", linkTo("route", sheetQuery(formerSheet))),
    );
  }
  const shown = sheetOf(route, query);
  if (!shown || route.blocked_at) return otherSheetNotice(link);
  const keep = once(() => (adopt(shown), go(linkTo(link.view, sheetQuery(shown)))));
  const offer = button("Make this my sheet", keep, {
    class: own && !news ? "button" : "button primary",
  });
  const width = Number(route.plan_window?.length);
  const warning =
    isHardToHit(route) && ` Its window is hard to hit, at ${counted(width, "frame")} wide.`;
  if (!own) {
    return notice(
      [
        news,
        "Keep this sheet, and Aim, the drill, the clock and Run will all use it, whatever else you look at.",
        warning,
      ],
      offer,
    );
  }
  const lessons = lessonsOf(route);
  const learnt = learntOf(lessons.map(({ key }) => key));
  const progress = `You have learnt ${learnt} of its ${counted(lessons.length, "board")}.`;
  return notice(
    [news, `This is not your sheet. ${differenceInWords(own, shown)} ${progress}`, warning],
    offer,
    linkButton("Open my sheet", viewLink(link.view)),
  );
}

/**
 * A notice of whose sheet this is, with the offer to keep it.
 * @param {Found} found @param {Link} link @param {string} news What an edit has just done to the sheet.
 */
export function ownership(found, link, news = "") {
  const element = html("div", { class: "stack ownership" });
  /** @type {string | null} */
  let drawnFor = null;
  // Another tab may change the sheet, and the offer must then show the new difference.
  const draw = () => {
    const own = JSON.stringify(records().sheet);
    if (own !== drawnFor) fill(element, ownershipNotice(found, link, news));
    drawnFor = own;
  };
  addEventListener("recordschange", draw, { signal: link.signal });
  draw();
  const reveal = () => element.scrollIntoView({ block: "center" });
  if (news) addEventListener("regionloaded", reveal, { once: true, signal: link.signal });
  return element;
}

/**
 * A notice for a link that is not of the visitor's sheet, if they have one.
 * @param {Link} link @param {Pick<Found, "route" | "query">} [found] Its route.
 */
export function otherSheetNotice(link, found) {
  return (
    isOfOtherSheet(link) &&
    !(found && isOwn(found)) &&
    notice("This link does not use your sheet.", linkButton("Open my sheet", viewLink(link.view)))
  );
}
