// The boards to learn, and a drill of them that remembers.

import { sheetQuery } from "../../choices.js";
import { fill, html } from "../../dom.js";
import { ROUTE, linkTo } from "../../links.js";
import { blockage } from "../../parts/blockage.js";
import { button } from "../../parts/buttons.js";
import { actions, card, heading, modes, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { toast } from "../../parts/saving.js";
import { record, records } from "../../records/store.js";
import { recordsCard } from "../../records/transfer.js";
import { sheetOf } from "../../sheet-text.js";
import { counted, stageName } from "../../words.js";
import { adopt, ownership } from "../own-sheet/ownership.js";
import { routeOf, startInWords } from "../run.js";
import { countDeal, deal, isLearnt, masteryOf, revise } from "./deck.js";
import { lessonCard, lessonsOf } from "./lessons.js";
import { question } from "./question.js";
import { currentRound, learntOf, roundButtons, roundsOf } from "./rounds.js";

/** @import { Link } from "../../links.js" */
/** @import { Place } from "../../replies.js" */
/** @import { Found } from "../run.js" */
/** @import { Lesson } from "./lessons.js" */

const NO_QUESTION = { at: null, played: null, missed: null };

/**
 * Someone who starts to learn without a sheet of their own gets this one.
 * @param {Found} found @param {Link} link
 */
function keepFirstSheet({ route, query }, link) {
  const sheet =
    !records().sheet && !records().oldRoute && !route.blocked_at && sheetOf(route, query);
  if (!sheet) return;
  adopt(sheet);
  link.update({ plan: null, widen: null, ...sheetQuery(sheet) });
  toast("This is now your sheet");
}

/** @param {Found} found @param {Lesson[]} lessons @param {Link} link @param {AbortSignal} visit */
function drill(found, lessons, link, visit) {
  const [region, rounds] = [new Region(visit), roundsOf(lessons)];
  const keys = lessons.map(({ key }) => key);
  const hasCues = lessons.some(({ stages }) => stages[0].cues?.length);
  const onlyRound = () => rounds.find(({ round }) => `${round}` === link.get("only"));
  /** @type {string | null} */
  let last = null;

  function progress() {
    const { round, keys: own } = onlyRound() ?? currentRound(rounds);
    const all = `${learntOf(keys)} of ${counted(keys.length, "board")}`;
    return rounds.length > 1
      ? `Round ${round}: ${learntOf(own)} of ${own.length} learnt, and ${all} in all`
      : `${all} learnt`;
  }

  /** Asks for the plan of the stage that the link names. */
  function askLinked() {
    const isMeant = (/** @type {Place} */ it) => stageName(it) === link.get("at");
    const lesson = lessons.find(({ stages }) => stages.some(isMeant));
    const stage = lesson?.stages.find(isMeant);
    if (!lesson || !stage) return dealNext({ isCounted: false });
    last = lesson.key;
    region
      .load((signal) => question(lesson, stage, { link, hasCues, progress, next, stop }, signal))
      .then(() => region.element.scrollIntoView({ block: "nearest" }));
  }

  /** @param {{isCounted: boolean}} how A deal that only opening a link brings changes no record. */
  function dealNext({ isCounted }) {
    const only = onlyRound();
    const { round } = only ?? currentRound(rounds);
    const isReached = (/** @type {Place} */ it) => (only ? it.round === round : it.round <= round);
    const met = lessons.filter(({ stages }) => stages.some(isReached)).map(({ key }) => key);
    const dealt = deal(only?.keys ?? met, last);
    const stages = lessons.find(({ key }) => key === dealt)?.stages.filter(isReached);
    if (!dealt || !stages) return stop();
    if (isCounted) countDeal(keys, dealt);
    // A lesson's stages differ in their kinds of cookie.
    const index = masteryOf(dealt).tries === 0 ? 0 : Math.floor(Math.random() * stages.length);
    link.update({ ...NO_QUESTION, at: stageName(stages[index]) });
    askLinked();
  }

  function next() {
    keepFirstSheet(found, link);
    dealNext({ isCounted: true });
  }

  /** @param {(key: string) => boolean} isChosen */
  const choose = (isChosen) => () => (
    revise(keys, (_, key) => ({ chosen: isChosen(key) })),
    stop()
  );

  function reset() {
    if (!confirm("Forget the times and slips of every board? Export them first to keep a copy."))
      return;
    record({ boards: {} });
    stop();
  }

  function stop() {
    link.update({ ...NO_QUESTION, only: null });
    const [summary, begin] = [html("p"), button("Drill them", next, { class: "button primary" })];
    const byRound = html("div", { class: "slot" });
    const showSummary = () => {
      summary.textContent = `${progress()}. The drill goes round by round, and deals the weak boards more often.`;
      begin.disabled = !keys.some((key) => masteryOf(key).chosen);
      fill(
        byRound,
        roundButtons(rounds, (only) => (link.update({ only }), next())),
      );
    };
    const tools = actions(
      button(
        "Choose all",
        choose(() => true),
      ),
      button(
        "Choose none",
        choose(() => false),
      ),
      button(
        "Choose the weak",
        choose((key) => !isLearnt(masteryOf(key))),
      ),
      button("Reset", reset),
    );
    showSummary();
    region.load(async (signal) => {
      const cards = await Promise.all(
        lessons.map((it, index) => lessonCard(it, index, showSummary, signal)),
      );
      const firstMet = Map.groupBy(cards, (_, index) => lessons[index].stages[0].round);
      return [
        ownership(found, link),
        card("invitation", summary, begin, byRound, tools),
        recordsCard(link),
        ...[...firstMet].flatMap(([round, some]) => [
          html("h2", {}, `New in Round ${round}`),
          html("ol", { class: "sheet lessons" }, some),
        ]),
      ];
    });
  }

  if (link.has("at")) askLinked();
  else stop();
  return region.element;
}

/** @param {Link} link @param {HTMLElement} lead @param {AbortSignal} signal */
async function page(link, lead, signal) {
  const found = await routeOf(link, signal);
  const { route } = found;
  const lessons = lessonsOf(route);
  const covered = counted(lessons.flatMap(({ stages }) => stages).length, "stage");
  lead.textContent = `From ${startInWords(route)}, ${counted(lessons.length, "board")} cover ${covered}. The cookies' kinds change, but the shapes do not.`;
  const timed = route.stages.filter(({ plan }) => /[BW]/.test(plan ?? "")).length;
  return [
    route.blocked_at && blockage(route, link, { changes: NO_QUESTION }),
    lessons.length > 0 && drill(found, lessons, link, signal),
    timed > 0 && note(`${counted(timed, "plan")} with frame-perfect waits cannot be drilled.`),
  ];
}

/** @param {Link} link */
export function drillView(link) {
  const [region, lead] = [new Region(link.signal, { link }), html("span")];
  region.load((signal) => page(link, lead, signal));
  const ways = modes([
    ["Sheet", linkTo("route", link.pick(...ROUTE))],
    ["Drill", null],
  ]);
  return [
    html("div", { class: "beside" }, heading("The boards to learn", lead), ways),
    region.element,
  ];
}
