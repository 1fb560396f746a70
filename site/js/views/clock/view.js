// Practise a stage, or a span of them, against the game's clock.

import { ask } from "../../api.js";
import { planLine, strip } from "../../board/picture.js";
import { fill, html } from "../../dom.js";
import { linkTo } from "../../links.js";
import { blockage } from "../../parts/blockage.js";
import { button, once } from "../../parts/buttons.js";
import { expertKey } from "../../parts/console.js";
import { checkbox, form, plainChoices } from "../../parts/fields.js";
import { card, cardHead, modes, note, pageTitle, retitle } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { DEAD } from "../../parts/verdict.js";
import { counted, stageName, time } from "../../words.js";
import { otherSheetNotice } from "../own-sheet/ownership.js";
import { stageQuery } from "../run.js";
import { Course } from "./course.js";
import { habitsInWords, recordTimings } from "./habits.js";
import { table } from "./table.js";

/** @import { Link } from "../../links.js" */
/** @import { Deal, Practised } from "../../replies.js" */
/** @import { Lap } from "./course.js" */

/** @param {Lap} lap @param {Link} link @param {AbortSignal} signal */
async function planCard({ deal, paced, pictured, isOnSheet, caution }, link, signal) {
  const line = planLine(paced);
  const pictures = await strip({ state: pictured }, paced, signal);
  /** @param {boolean} isOn */
  const hide = (isOn) => (line.hidden = pictures.hidden = isOn);
  hide(link.has("memory"));
  const memory = checkbox("From memory", link.has("memory"), (isOn) =>
    link.update({ memory: hide(isOn) ? 1 : null }),
  );
  const title = isOnSheet ? "The sheet's plan" : "A plan for this board";
  const element = card(
    "about",
    cardHead(title, memory),
    deal.dead && note(DEAD),
    caution && note(caution),
    pictures,
    expertKey(deal.round),
  );
  return { element, line };
}

/** @param {Lap} lap @param {Course} course */
function modesOf({ deal, isOnSheet }, course) {
  const query = isOnSheet ? stageQuery(course.query, deal) : { state: deal.state };
  return modes([
    ["Against the clock", null],
    ["Step through", linkTo("watch", query)],
    ["Play it yourself", linkTo("play", query)],
  ]);
}

/** @param {Link} link */
export function clockView(link) {
  const [region, title] = [new Region(link.signal, { link }), pageTitle("Practise")];
  const [ways, span] = [html("div"), html("div", { class: "slot" })];
  const [habits, results] = [card("about habits"), html("ol", { class: "results" })];
  const showHabits = () => fill(habits, habitsInWords(showHabits));

  /** @param {Course} course @param {Lap} lap @param {Practised} played @param {AbortSignal} latest */
  async function judge(course, lap, played, latest) {
    const { isKept, words, departure } = await course.verdict(lap, played, latest);
    const [name, { next }] = [stageName(lap.deal), played];
    recordTimings(played.shifts, lap.paced);
    showHabits();
    const slips = played.shifts.filter(({ grade }) => grade === "slip").length;
    const facts = `${time(played.frames)}${slips > 0 ? `, ${counted(slips, "wrong shift")}` : ""}`;
    results.prepend(
      html("li", { class: isKept ? "kept" : "blockage" }, `${name}, ${facts}: ${words}`),
    );
    /** @param {string} label @param {Deal} deal */
    const play = (label, deal) =>
      button(
        label,
        once(() => region.load((signal) => page(course, deal, signal))),
      );
    const goesOn = next && name !== link.get("to") && course.names.includes(stageName(next));
    const sheets = goesOn && course.routed(stageName(next));
    const isOffRoute = sheets && departure;
    // From a start that an earlier stage has spoilt, the stage could never be passed.
    const start = (lap.departure && course.routed(name)) || lap.deal;
    const buttons = [
      goesOn && !isOffRoute && play(`On to ${stageName(next)}`, next),
      play("Again", start),
      isOffRoute && play("Play the board that came", next),
      isOffRoute && play(`The sheet's ${stageName(next)}`, sheets),
      !goesOn && name !== stageName(firstOf(course)) && play("From the start", firstOf(course)),
    ].flatMap((it) => it || []);
    buttons[0].classList.add("primary");
    return { words, ways: buttons };
  }

  /** @param {Course} course @returns {Deal} */
  const firstOf = (course) => course.routed(link.get("from")) ?? course.first;

  /** @param {Course} course @param {Deal} deal @param {AbortSignal} signal */
  async function page(course, deal, signal) {
    const lap = await course.lap(deal, signal);
    const plan = await planCard(lap, link, signal);
    const { element, help } = await table(
      lap,
      { plan: plan.line, judge: (it, latest) => judge(course, lap, it, latest) },
      signal,
    );
    retitle(title, `Practise stage ${stageName(deal)}`);
    fill(ways, modesOf(lap, course));
    link.update({ at: deal === firstOf(course) ? null : deal.state });
    const { route } = course;
    return [
      route?.blocked_at && blockage(route, link),
      route && !link.has("state") && otherSheetNotice(link, { route, query: course.query }),
      html(
        "div",
        { class: "split" },
        element,
        html("div", { class: "stack" }, plan.element, results, habits, card("about", help)),
      ),
    ];
  }

  function load() {
    region.load(async (signal) => {
      const course = await Course.of(link, signal);
      const names = plainChoices(course.names);
      // A field that is being changed is left as it is.
      if (!span.contains(document.activeElement)) {
        const from =
          course.route && settings.choice("From stage", "from", [["", "The first"], ...names]);
        fill(span, from, settings.choice("To stage", "to", [["", "The last"], ...names]));
      }
      const at =
        link.has("at") &&
        /** @type {Deal} */ ((await ask("simulate", { state: link.get("at") }, signal)).start);
      return page(course, at || firstOf(course), signal);
    });
  }

  const settings = new Settings(link, (changes) => {
    const isMoved = "round" in changes && {
      from: null,
      to: null,
      last_round: null,
      menu_count: null,
    };
    link.update({ ...isMoved, ...changes, ...(!("to" in changes) && { at: null }) });
    load();
  });
  const start = !link.has("state") && [
    settings.menuCount(),
    settings.round({ expert: true }),
    settings.speed(),
  ];
  showHabits();
  load();
  return [
    html("div", { class: "beside" }, title, ways),
    region.element,
    form("settings", load, span, start, settings.player()),
  ];
}
