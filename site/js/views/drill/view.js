// The boards to learn, and a drill of them that remembers.

import { html } from "../../dom.js";
import { ROUTE, linkTo } from "../../links.js";
import { blockage } from "../../parts/blockage.js";
import { button } from "../../parts/buttons.js";
import { actions, card, heading, modes, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { downloadButton } from "../../parts/saving.js";
import { record, records } from "../../records.js";
import { counted, stageName } from "../../words.js";
import { routeOf, startInWords } from "../run.js";
import { deal, isLearnt, masteryOf, revise } from "./deck.js";
import { lessonCard, lessonsOf } from "./lessons.js";
import { question } from "./question.js";

/** @import { Link } from "../../links.js" */
/** @import { Lesson } from "./lessons.js" */

const NO_QUESTION = { at: null, played: null, missed: null };

/** @param {Lesson[]} lessons @param {Link} link @param {AbortSignal} visit */
function drill(lessons, link, visit) {
  const [region, saving] = [new Region(visit), new Region(visit, { aside: true })];
  const keys = lessons.map(({ key }) => key);
  const hasCues = lessons.some(({ stages }) => stages[0].cues?.length);
  /** @type {string | null} */
  let last = null;

  function progress() {
    const chosen = keys.map(masteryOf).filter((it) => it.chosen);
    return `${chosen.filter(isLearnt).length} of ${counted(chosen.length, "chosen board")} learnt`;
  }

  /** Asks for the plan of the stage that the link names. */
  function askLinked() {
    const isMeant = (/** @type {import("../../replies.js").Place} */ it) =>
      stageName(it) === link.get("at");
    const lesson = lessons.find(({ stages }) => stages.some(isMeant));
    const stage = lesson?.stages.find(isMeant);
    if (!lesson || !stage) return next();
    last = lesson.key;
    region
      .load((signal) => question(lesson, stage, { link, hasCues, progress, next, stop }, signal))
      .then(() => region.element.scrollIntoView({ block: "nearest" }));
  }

  function next() {
    const dealt = deal(keys, last);
    const stages = lessons.find(({ key }) => key === dealt)?.stages;
    if (!stages) return stop();
    // A lesson's stages differ in their kinds of cookie.
    link.update({
      ...NO_QUESTION,
      at: stageName(stages[Math.floor(Math.random() * stages.length)]),
    });
    askLinked();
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
    link.update(NO_QUESTION);
    const [summary, begin] = [html("p"), button("Drill them", next, { class: "button primary" })];
    const showSummary = () => {
      summary.textContent = `${progress()}. The drill deals the weak ones more often.`;
      begin.disabled = !keys.some((key) => masteryOf(key).chosen);
    };
    const save = async () => ({
      name: "yoshis-cookie-records.json",
      text: JSON.stringify(records(), null, 2),
    });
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
      downloadButton("Export", saving, save),
      button("Reset", reset),
    );
    showSummary();
    region.load(async (signal) => {
      const cards = await Promise.all(
        lessons.map((it, index) => lessonCard(it, index, showSummary, signal)),
      );
      return [
        card("invitation", summary, begin, tools),
        saving.element,
        html("ol", { class: "sheet lessons" }, cards),
      ];
    });
  }

  if (link.has("at")) askLinked();
  else stop();
  return region.element;
}

/** @param {Link} link @param {HTMLElement} lead @param {AbortSignal} signal */
async function page(link, lead, signal) {
  const { route } = await routeOf(link, signal);
  const lessons = lessonsOf(route);
  const covered = counted(lessons.flatMap(({ stages }) => stages).length, "stage");
  lead.textContent = `From ${startInWords(route)}, ${counted(lessons.length, "board")} cover ${covered}. The cookies' kinds change, but the shapes do not.`;
  const timed = route.stages.filter(({ plan }) => /[BW]/.test(plan ?? "")).length;
  return [
    route.blocked_at && blockage(route, link, { changes: NO_QUESTION }),
    lessons.length > 0 && drill(lessons, link, signal),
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
