// Follow a run beside the console, a stage at a time.

import { planLine } from "../../board/picture.js";
import { announce, html } from "../../dom.js";
import { FIRST_SHEET, PLAYER, linkTo } from "../../links.js";
import { keepAwake } from "../../parts/awake.js";
import { button, linkButton } from "../../parts/buttons.js";
import { form } from "../../parts/fields.js";
import { watchGamepads } from "../../parts/gamepad.js";
import { keyHelp, watchKeys } from "../../parts/keys.js";
import { actions, notice, pageTitle } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { screenshotPicker } from "../../parts/screenshot.js";
import { Settings } from "../../parts/settings.js";
import { records } from "../../records.js";
import { stageName } from "../../words.js";
import { finder } from "./finder.js";
import { walkThrough } from "./identify.js";
import { wrongShiftEditor } from "./wrong-shift.js";
import { Run, isSeen, pressOf } from "./run.js";
import { stageCard } from "./stage.js";

/** @import { Content } from "../../dom.js" */
/** @import { Link } from "../../links.js" */
/** @import { NextBoard, Screen } from "../../replies.js" */

const KEYS = {
  "Space →": "next stage (or tap, or a gamepad's Select or R)",
  "← Backspace": "back (or a gamepad's B or L)",
  T: "enter the top two rows",
};

/** Offers to resume an unfinished run, if the link starts a new one. @param {Link} link */
function resumption(link) {
  const { run } = records();
  const isFresh = !["trail", "stage", "board"].some((name) => link.has(name));
  if (!isFresh || !run?.path.length) return null;
  return notice("You were following a run.", linkButton("Go back to it", run.link));
}

/** @param {Link} link */
export function followView(link) {
  const [region, run] = [new Region(link.signal, { link }), new Run(link)];
  /** The board that is shown, or null while the keys are inactive. @type {NextBoard | null} */
  let current = null;
  /** A notice that is shown only above the first stage. @type {Content} */
  let opening = resumption(link);

  /** @template {unknown[]} A @param {(...parts: A) => void} change */
  const then =
    (change) =>
    (/** @type {A} */ ...parts) => {
      change(...parts);
      opening = null;
      load();
    };
  const goOn = then((/** @type {NextBoard} */ shown) => run.goOn(shown));
  const cancel = then(() => link.update({ find: null, now: null }));
  const handlers = {
    on: () => void (current?.trail && goOn(current)),
    back: () => void (current && run.canGoBack && then(() => run.goBack())()),
    see: then((/** @type {string} */ board) => run.see(board)),
    find: () => void (current && then(() => link.update({ find: "." }))()),
    recover: then(() => link.update({ now: "." })),
  };

  /** @param {AbortSignal} signal */
  async function page(signal) {
    if (link.view === "identify") opening = await walkThrough(link, run, signal);
    const { trail, board } = run.here;
    if (!trail && link.has("stage") && !isSeen(board)) {
      const place = { round: Number(link.get("round")), stage: Number(link.get("stage")) };
      return finder(place, run, link, { see: handlers.see, cancel: null }, signal);
    }
    const match = await run.match(run.here);
    const { shown } = match;
    if (!shown || link.has("find"))
      return finder(match, run, link, { see: handlers.see, cancel: shown && cancel }, signal);
    if (link.has("now"))
      return wrongShiftEditor(shown, link, { on: () => goOn(shown), cancel }, signal);
    const content = await stageCard(match, shown, run, handlers, signal);
    signal.throwIfAborted();
    current = shown;
    announce(
      `${stageName(match)}: ${shown.dead ? "dead board. " : ""}${planLine(shown).textContent}`,
    );
    return content;
  }

  function load() {
    current = null;
    region.load(async (signal) => {
      const content = await page(signal);
      return [opening, content].flat();
    });
  }

  const { on, back, find } = handlers;
  watchKeys(
    {
      " ": on,
      Enter: on,
      ArrowRight: on,
      PageDown: on,
      ArrowLeft: back,
      Backspace: back,
      PageUp: back,
      t: find,
    },
    link.signal,
  );
  // A, Start and the D-pad are left to the game, which the same pad may be playing.
  watchGamepads(
    (_, pressed) => (/[S>]/.test(pressed) ? on() : /[B<]/.test(pressed) && back()),
    link.signal,
  );

  /**
   * Shows a screenshot's board: as this stage's first, as the next stage's, or else as what is left
   * of this one.
   * @param {Screen} screen @param {AbortSignal} signal
   */
  async function seeScreenshot({ board }, signal) {
    const shown = current;
    const isDealt = async (/** @type {string | null} */ trail) =>
      (await run.boards({ trail, board })).boards.some((it) => it.board === board);
    const isFirst = await isDealt(run.here.trail);
    const isNext = !isFirst && shown?.trail && (await isDealt(shown.trail));
    signal.throwIfAborted();
    if (isNext) run.goOn(shown);
    if (isFirst || isNext || !(shown || link.has("now"))) handlers.see(board);
    else then(() => link.update({ now: board }))();
    region.element.scrollIntoView({ block: "nearest" });
  }

  const fromMenu = { stage: null, board: null };
  const restart = then((/** @type {import("../../links.js").Query} */ changes) =>
    run.restart({ ...fromMenu, ...changes }),
  );
  const settings = new Settings(link, restart);
  const start = [
    settings.menuCount(`${FIRST_SHEET.menu_count}`),
    settings.round(),
    settings.speed(),
  ];
  const live = linkButton("Let Live follow this run from the screen", "");
  settings.follow(() => {
    const sheet = link.pick("round", "last_round", "speed", ...PLAYER);
    live.href = linkTo("live", { ...pressOf(link), ...sheet });
  });
  const title = pageTitle("Follow a run");
  title.classList.add("unseen");
  load();
  return [
    title,
    region.element,
    screenshotPicker(link.signal, seeScreenshot),
    actions(live),
    keyHelp(KEYS),
    html("h2", {}, "A new run"),
    form(
      "settings",
      () => {},
      start,
      PLAYER.map((name) => settings.scale(name)),
      button("Start again", () => restart({})),
    ),
    keepAwake(link.signal),
  ];
}
