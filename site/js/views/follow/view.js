// Follow a run beside the console, a stage at a time.

import { fill, html } from "../../dom.js";
import { watchGamepads } from "../../gamepad/buttons.js";
import { gamepadButton } from "../../gamepad/setup.js";
import { PLAYER, linkTo } from "../../links.js";
import { keepAwake } from "../../parts/awake.js";
import { linkButton } from "../../parts/buttons.js";
import { keyHelp, watchKeys } from "../../parts/keys.js";
import { actions, pageTitle } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { screenshotPicker } from "../../parts/screenshot.js";
import { otherSheetNotice } from "../own-sheet/ownership.js";
import { boardEditor, hinted, isWhole } from "./board-now.js";
import { finder } from "./finder.js";
import { walkThrough } from "./identify.js";
import { newRunForm, runLink } from "./new-run.js";
import { NO_DETOUR, Run, isSeen } from "./run.js";
import { stageCard, warning } from "./stage.js";

/** @import { Content } from "../../dom.js" */
/** @import { Link, Query } from "../../links.js" */
/** @import { NextBoard, Place, Screen } from "../../replies.js" */

const KEYS = {
  "Space →": "next (or tap, or a gamepad's Select or R)",
  "← Backspace": "back (or a gamepad's B or L)",
  T: "enter the top two rows",
};

/** @param {Link} link */
export function followView(link) {
  const [region, run] = [new Region(link.signal, { link }), new Run(link)];
  const [earlier, live] = [
    html("div", { class: "stack" }),
    linkButton("Let Live follow this run from the screen", ""),
  ];
  /** The board that was dealt in this stage, once it is known. @type {NextBoard | null} */
  let dealt = null;
  /**
   * What the keys do, or null while they are inactive.
   * @type {Record<"forward" | "backward", () => unknown> | null}
   */
  let current = null;
  /** A notice that is shown only until the first move. @type {Content} */
  let opening = null;
  /** How to undo a wrong shift, which is shown once. */
  let advice = "";

  /** @template {unknown[]} A @param {(...parts: A) => void} change */
  const then =
    (change) =>
    (/** @type {A} */ ...parts) => {
      change(...parts);
      opening = null;
      // The card is at the top of the page, and the tap may have been far below it.
      load().then(() => link.signal.aborted || scrollTo(0, 0));
    };
  const update = then((/** @type {Query} */ changes) => link.update(changes));
  const see = then(
    (/** @type {string} */ board, /** @type {Place | undefined} */ other = undefined) =>
      other ? run.restart({ ...run.startAt(other), board }) : run.see(board),
  );
  const useBoard = (/** @type {string} */ now) => update({ ...NO_DETOUR, now });
  const find = () => current && update({ find: "." });

  /** @param {AbortSignal} signal */
  async function page(signal) {
    if (link.view === "identify") opening = await walkThrough(link, run, signal);
    const { trail, board } = run.here;
    if (!trail && link.has("stage") && !isSeen(board)) {
      const place = { round: Number(link.get("round")), stage: Number(link.get("stage")) };
      return finder(place, run, link, { see, cancel: null }, signal);
    }
    await run.findCount(signal);
    const match = await run.match(run.here);
    const { shown: first } = match;
    if (!first || link.has("find")) {
      return finder(
        match,
        run,
        link,
        { see, cancel: first && (() => update({ find: null })) },
        signal,
      );
    }
    const isHinted = isWhole(link.get("now"));
    const { shown, caution } = isHinted
      ? await hinted(first, match, link, signal)
      : { shown: first, caution: warning(first) };
    signal.throwIfAborted();
    dealt = first;
    // After a hint the next board is in doubt, so the page asks for it.
    const on = then(() => (run.goOn(first), isHinted && link.update({ find: "." })));
    if (link.has("edit") || (link.has("now") && !isHinted)) {
      const cancel = (undo = "") => {
        advice = undo;
        update({ edit: null, landed: null, ...(!isHinted && { now: null }) });
      };
      return boardEditor(
        shown,
        match,
        run,
        link,
        { use: useBoard, cancel, on: first.trail ? on : null },
        signal,
      );
    }
    const back = isHinted
      ? () => update({ ...NO_DETOUR, edit: shown.board })
      : run.canGoBack
        ? then(() => run.goBack())
        : null;
    const recover = (/** @type {boolean} */ hasLanded) =>
      update({ edit: ".", landed: hasLanded ? 1 : null });
    const [latest] = run.others;
    const lead =
      latest &&
      !run.canGoBack &&
      html("p", { class: "note earlier" }, runLink(latest, "Go back to your run"));
    const card = await stageCard(
      { match, shown, isHinted, caution: advice || caution, lead },
      run,
      link,
      { on, back, find, recover, see },
      signal,
    );
    [current, advice] = [card, ""];
    return card.element;
  }

  function load() {
    [current, dealt] = [null, null];
    const links = run.others.map((it) => html("li", {}, runLink(it, "A run")));
    fill(
      earlier,
      links.length > 0 && [html("h2", {}, "Earlier runs"), html("ul", {}, links)],
      otherSheetNotice(link),
    );
    return region.load(async (signal) => {
      const content = await page(signal);
      live.href = linkTo("live", {
        ...run.press,
        ...link.pick("round", "last_round", "speed", ...PLAYER, "sheet"),
      });
      return [opening, content].flat();
    });
  }

  const [on, back] = [() => current?.forward(), () => current?.backward()];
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
    await region.settled();
    const shown = dealt;
    const isDealt = async (/** @type {string | null} */ trail) =>
      (await run.boards({ trail, board })).boards.some((it) => it.board === board);
    const isFirst = await isDealt(run.here.trail);
    const isNext = !isFirst && shown?.trail && (await isDealt(shown.trail));
    signal.throwIfAborted();
    if (isNext) run.goOn(shown);
    if (isFirst || isNext || !shown) see(board);
    else useBoard(board);
  }

  const title = pageTitle("Follow a run");
  title.classList.add("unseen");
  const form = newRunForm(
    link,
    then((changes) => run.restart(changes)),
  );
  load();
  return [
    title,
    region.element,
    screenshotPicker(link.signal, seeScreenshot),
    actions(live, gamepadButton(link.signal)),
    keyHelp(KEYS),
    earlier,
    html("h2", {}, "A new run"),
    form,
    keepAwake(link.signal),
  ];
}
