// A simulated player who obeys the Live view, and sometimes slips. The API plays the game.

import assert from "node:assert/strict";
import { api } from "./harness.js";
import { button } from "./reading.js";
import { addTelevision, show } from "./television.js";

const THINK = "W14";
const WAIT = "W25";
/** Far more steps than any stage should take. */
const MAX_STEPS = 400;
const LETTERS = {
  heart: "H",
  flower: "F",
  diamond: "D",
  check: "C",
  circle: "O",
  Yoshi: "Y",
  shell: "S",
};

export async function shareTelevision(page) {
  await addTelevision(page);
  await button(page, "Share a window").click();
}

/** Waits for the advice on `board`, and gives it with the milliseconds since the last `show`. */
export async function advice(page, board) {
  const wanted = board.replace(/[A-Z]/g, (it) =>
    Object.keys(LETTERS).find((name) => LETTERS[name] === it),
  );
  const read = (label) =>
    new Promise((resolve, reject) => {
      const look = () => {
        const card = document.querySelector(".coached:not(.stale)");
        const shown = card?.querySelector(".board").ariaLabel.slice(7).replaceAll("; ", "/");
        const first = card?.querySelector(".now, .wait");
        if (!first || shown.replaceAll(" ", "") !== label) return;
        observer.disconnect();
        resolve({
          title: card.querySelector("h2").textContent,
          shift: first.dataset.shift ?? null,
          words: first.textContent,
          later: [...card.querySelectorAll(".later")].map((it) => it.dataset.shift),
          milliseconds: performance.now() - window.television?.shownAt,
        });
      };
      const observer = new MutationObserver(look);
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      AbortSignal.timeout(20_000).onabort = () =>
        reject(new Error(`no advice on ${label}: ${document.querySelector("main").innerText}`));
      look();
    });
  return page.evaluate(read, wanted);
}

/** Shows a scene that is refused, and waits until the page has seen it. */
export async function showUnreadable(page, scene) {
  await show(page, scene);
  await page
    .locator(scene ? ".coached.stale" : ".coached .status:has-text('No board')")
    .waitFor({ state: "attached" });
}

const sceneOf = ({ board, cursor, live }) => ({ board, cursor, lines: live?.lines });
const places = (lines) => ["row", "column"].map((axis) => lines?.[axis]?.position ?? 0).join();

/** Shows a scene in which only a line has moved, and waits until the page has read it. */
async function showLines(page, scene) {
  const isRead = async (reply) =>
    reply.url().includes("/v1/screen") &&
    places((await reply.json()).lines) === places(scene.lines);
  await Promise.all([page.waitForResponse(isRead), show(page, scene)]);
}

/**
 * Plays one stage. `slipAt` is the number of the shift that goes the wrong way. Gives the next
 * deal, and each scene with the advice that it got.
 */
export async function playStage(page, deal, slipAt = -1) {
  let [state, scene, shifts] = [deal.state, sceneOf(deal), 0];
  const steps = [];
  await show(page, scene);
  for (let isNew = true; steps.length < MAX_STEPS;) {
    const told = await advice(page, scene.board);
    const isSlip = told.shift !== null && shifts++ === slipAt;
    const opposite = { L: "R", R: "L", U: "D", D: "U" };
    const shift = isSlip ? told.shift.replace(/^./, (it) => opposite[it]) : told.shift;
    const end = await api("simulate", { state, plan: shift ? `${THINK} ${shift}` : WAIT });
    steps.push({ scene, ...told, isNew, isSlip, clears: end.steps.flatMap((it) => it.clears) });
    assert.notEqual(end.outcome, "game_over", `${deal.round}-${deal.stage}`);
    if (end.outcome === "cleared") {
      await showUnreadable(page, null);
      return { steps, next: end.next };
    }
    const before = scene;
    [state, scene] = [end.state, sceneOf(end)];
    isNew = scene.board !== before.board;
    if (isNew) await show(page, scene);
    else if (places(scene.lines) !== places(before.lines)) await showLines(page, scene);
  }
  assert.fail(`stage ${deal.round}-${deal.stage} goes on for ever`);
}

/** Plays from menu count 120 through stage 5-1, with a slip in every sixth stage. */
export async function playIntoRound5(page) {
  const stages = [];
  for (let deal = await api("boards/120"); stages.length <= 40;) {
    const { steps, next } = await playStage(page, deal, stages.length % 6 === 4 ? 1 : -1);
    stages.push({ ...deal, steps });
    deal = next;
  }
  return stages;
}

/** A clear's board with its lines gone, before the rest close up. */
export function withGap({ board, axis, lines }) {
  const row = (letters, y) =>
    [...letters].map((it, x) => (lines.includes(axis === "row" ? y : x) ? " " : it));
  return board
    .split("/")
    .map((letters, y) => row(letters, y).join(""))
    .join("/");
}

/** Presses Save, and gives the file. */
export async function savedRecord(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save the record").click(),
  ]);
  return JSON.parse(Buffer.concat(await (await file.createReadStream()).toArray()));
}
