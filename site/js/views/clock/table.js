// The well and the pad on which one stage is played against the clock.

import { Well } from "../../board/well.js";
import { announce, everyFrame, fill, html } from "../../dom.js";
import { button, once } from "../../parts/buttons.js";
import { actions, card } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { time } from "../../words.js";
import { approach } from "../attempt-status.js";
import { FRAME_MILLISECONDS, LiveStage } from "./live.js";
import { Pad } from "./pad.js";

/** @import { Content } from "../../dom.js" */
/** @import { Practised } from "../../replies.js" */
/** @import { Lap } from "./course.js" */

/**
 * @param {Lap} lap
 * @param {object} parts
 * @param {HTMLElement} parts.plan The plan in words, whose shifts are struck out as they are played.
 * @param {(played: Practised, signal: AbortSignal) => Promise<{words: string, ways: Content}>} parts.judge
 * @param {AbortSignal} signal
 */
export async function table({ deal, paced }, { plan, judge }, signal) {
  const well = new Well({ lanes: true });
  const [status, clock] = [html("p", { class: "status" }), html("span", { class: "elapsed" })];
  const [offer, lines] = [actions(), html("ul", { class: "approach" })];
  const board = html(
    "div",
    {
      class: "well",
      role: "application",
      "aria-label": "Board to play",
      tabindex: 0,
      "data-focus": true,
    },
    well.element,
  );
  const playing = new AbortController();

  /**
   * Shows the status. As in the game, the cookies are hidden during a pause.
   * @param {string} words
   */
  function rest(words) {
    board.classList.toggle("resting", !live.isRunning);
    fill(status, html("b", {}, words));
    fill(
      offer,
      button(live.isRunning ? "Pause" : "Start", once(start), {
        class: live.isRunning ? "button" : "button primary",
      }),
    );
  }

  /** @type {import("./live.js").Listener} */
  const listener = {
    stalled: ({ message }) => {
      if (playing.signal.aborted) return;
      rest(`Paused. ${message}`);
      announce(status.textContent ?? "");
    },
    recovered: () => playing.signal.aborted || rest("The service is back. Press Start to go on."),
  };

  function start() {
    if (playing.signal.aborted) return offer.querySelector("button")?.click();
    if (live.isRunning) live.pause();
    else live.resume(pad.held);
    rest(live.isRunning ? "" : "Paused.");
    board.focus({ preventScroll: true });
    // On a phone, the plan, the board and the pad need the whole screen.
    element.scrollIntoView({ block: "nearest" });
  }

  const live = await LiveStage.open({ state: deal.state, plan: paced.plan }, listener, signal);
  let shown = "";
  function draw() {
    const frame = live.frameAt(performance.now());
    const now = live.sceneAt(frame);
    const planned = live.reply.shifts.filter((it) => it.grade === "planned" && it.frame <= frame);
    plan
      .querySelectorAll("b")
      .forEach((it, index) => it.classList.toggle("played", index < planned.length));
    clock.textContent = time(Math.floor(now ? frame : live.reply.frames));
    if (!now) return finish();
    // A reply that confirms a prediction must not start its slide again.
    const look = JSON.stringify({ ...now.scene, commanded: null });
    if (look === shown) return;
    shown = look;
    well.act(
      now.scene,
      now.frames * FRAME_MILLISECONDS,
      (frame - now.scene.frame) * FRAME_MILLISECONDS,
    );
    fill(lines, approach(now.scene));
  }

  function finish() {
    playing.abort();
    live.pause();
    if (live.reply.outcome === "cleared") well.show("", {});
    const judging = new Region(signal, { aside: true });
    fill(status);
    fill(offer, judging.element);
    judging.load(async (latest) => {
      const { words, ways } = await judge(live.reply, latest);
      fill(status, html("b", {}, words));
      fill(offer, ways);
      announce(words);
      return null;
    });
  }

  /** @param {string} held @param {number} when */
  const changed = (held, when) => {
    live.hold(held, when);
    if (!playing.signal.aborted) draw();
  };
  const pad = new Pad({ changed, start }, signal);
  const whilePlaying = AbortSignal.any([signal, playing.signal]);
  document.addEventListener("visibilitychange", () => live.isRunning && start(), {
    signal: whilePlaying,
  });
  rest("Press Start when you are ready.");
  everyFrame(draw, whilePlaying);
  const element = card(
    "table live",
    html("div", { class: "telling" }, clock, status, offer),
    plan,
    board,
    lines,
    pad.element,
  );
  return { element, help: pad.help };
}
