// Follow a run beside the console, a stage at a time.

import { planLine } from "../../board/picture.js";
import { announce, html } from "../../dom.js";
import { FIRST_SHEET, PLAYER } from "../../links.js";
import { keepAwake } from "../../parts/awake.js";
import { button, linkButton } from "../../parts/buttons.js";
import { form } from "../../parts/fields.js";
import { watchGamepads } from "../../parts/gamepad.js";
import { keyHelp, watchKeys } from "../../parts/keys.js";
import { notice, pageTitle } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { records } from "../../records.js";
import { stageName } from "../../words.js";
import { finder } from "./finder.js";
import { walkThrough } from "./identify.js";
import { mending } from "./mending.js";
import { Run, isSeen } from "./run.js";
import { stageCard } from "./stage.js";

/** @import { Content } from "../../dom.js" */
/** @import { Link } from "../../links.js" */
/** @import { Coming } from "../../replies.js" */

const KEYS = {
  "Space →": "on, as do a tap and a gamepad's Select or R",
  "← Backspace": "back, as do its B and L",
  T: "top two rows",
};

/** The way back to a run that was left half way, from one that has not begun. @param {Link} link */
function resumption(link) {
  const { run } = records();
  const isFresh = !["trail", "stage", "board"].some((name) => link.has(name));
  if (!isFresh || !run?.path.length) return null;
  return notice("You were following a run.", linkButton("Go back to it", run.link));
}

/** @param {Link} link */
export function followView(link) {
  const [region, run] = [new Region(link.signal, { link }), new Run(link)];
  /** The board whose stage is on show, and whose keys are live. @type {Coming | null} */
  let current = null;
  /** Said once, above the first stage. @type {Content} */
  let opening = resumption(link);

  /** @template {unknown[]} A @param {(...parts: A) => void} change */
  const then =
    (change) =>
    (/** @type {A} */ ...parts) => {
      change(...parts);
      opening = null;
      load();
    };
  const goOn = then((/** @type {Coming} */ shown) => run.goOn(shown));
  const cancel = then(() => link.update({ find: null, now: null }));
  const ways = {
    on: () => void (current?.trail && goOn(current)),
    back: () => void (current && run.canGoBack && then(() => run.goBack())()),
    see: then((/** @type {string} */ board) => run.see(board)),
    find: () => void (current && then(() => link.update({ find: "." }))()),
    mend: then(() => link.update({ now: "." })),
  };

  /** @param {AbortSignal} signal */
  async function page(signal) {
    if (link.view === "identify") opening = await walkThrough(link, run, signal);
    const { trail, board } = run.here;
    if (!trail && link.has("stage") && !isSeen(board)) {
      const place = { round: Number(link.get("round")), stage: Number(link.get("stage")) };
      return finder(place, run, link, { see: ways.see, cancel: null }, signal);
    }
    const sighting = await run.sighting(run.here);
    const { shown } = sighting;
    if (!shown || link.has("find"))
      return finder(sighting, run, link, { see: ways.see, cancel: shown && cancel }, signal);
    if (link.has("now")) return mending(shown, link, { on: () => goOn(shown), cancel }, signal);
    const content = await stageCard(sighting, shown, run, ways, signal);
    signal.throwIfAborted();
    current = shown;
    announce(
      `${stageName(sighting)}: ${shown.dead ? "dead board. " : ""}${planLine(shown).textContent}`,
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

  const { on, back, find } = ways;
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
  const title = pageTitle("Follow a run");
  title.classList.add("unseen");
  load();
  return [
    title,
    region.element,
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
