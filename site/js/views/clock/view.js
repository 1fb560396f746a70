// Practise a stage, or a span of them, against the game's clock.

import { ask } from "../../api.js";
import { planLine, strip } from "../../board/picture.js";
import { fill, html } from "../../dom.js";
import { ROUTE, linkTo } from "../../links.js";
import { blockage } from "../../parts/blockage.js";
import { button, once } from "../../parts/buttons.js";
import { expertKey } from "../../parts/console.js";
import { checkbox, form, plainChoices } from "../../parts/fields.js";
import { card, cardHead, modes, note, pageTitle, retitle } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { DEAD } from "../../parts/verdict.js";
import { counted, stageName, time } from "../../words.js";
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
  const plan = html(
    "div",
    { class: "stack" },
    line,
    await strip({ state: pictured }, paced, signal),
  );
  /** @param {boolean} isOn */
  const hide = (isOn) => (plan.hidden = isOn);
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
    plan,
    expertKey(deal.round),
  );
  const shifts = [...line.querySelectorAll("b")];
  /** @param {number} planned */
  const played = (planned) =>
    shifts.forEach((it, index) => it.classList.toggle("played", index < planned));
  return { element, played };
}

/** @param {Lap} lap @param {Link} link */
function modesOf({ deal, isOnSheet }, link) {
  const query = isOnSheet ? stageQuery(link.pick(...ROUTE), deal) : { state: deal.state };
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

  /** @param {Course} course @param {Lap} lap @param {Practised} played */
  function ended(course, lap, played) {
    const { isKept, words } = course.verdict(lap, played);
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
    const isOffRoute = sheets && sheets.pattern !== next.pattern;
    const buttons = [
      goesOn && !isOffRoute && play(`On to ${stageName(next)}`, next),
      play("Again", lap.deal),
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
    const board = await table(
      lap,
      { played: plan.played, ended: (it) => ended(course, lap, it) },
      signal,
    );
    retitle(title, `Practise stage ${stageName(deal)}`);
    fill(ways, modesOf(lap, link));
    link.update({ at: deal === firstOf(course) ? null : deal.state });
    const { route } = course;
    return [
      route?.blocked_at && blockage(route, link),
      html(
        "div",
        { class: "split" },
        board,
        html("div", { class: "stack" }, plan.element, results, habits),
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
