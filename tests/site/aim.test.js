// The timer for the press, and what it learns from the first boards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bestWait, chanceOf, landing, offsetsAfter } from "../../site/js/views/aim/offset.js";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  centreOf,
  drawnBoards,
  isOnScreen,
  link,
  pickBoard,
  press,
  seeded,
  swipe,
  text,
} from "./reading.js";

useSite();

const FRAME = 1000 / 60.0988;
const AIM = "#/aim?menu_count=120";
const lastBeep = async (page) =>
  1000 * (await text(page, ".timer .stack .note")).match(/[\d.]+/)[0];

test("whatever the offset, a player is in the window 19 times in 20 after five tries", async (t) => {
  const boards = (await api("boards")).boards.map(({ board }) => board);
  const window = { first: 104, length: 32 };
  const random = seeded(20_261_226);
  const scatter = () => 4 * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const inside = Array.from({ length: 32 }, (_, it) => 104 + it);
  let [hits, stated, happened, statements] = [0, 0, 0, 0];
  for (let offset = 0; offset < 512; offset++) {
    const tries = [];
    let count;
    while (tries.length < 6) {
      const offsets = offsetsAfter(tries);
      const wait = bestWait(offsets, window, 300);
      count = (wait + offset + Math.round(scatter())) % 256;
      if (tries.length === 2) {
        stated += chanceOf(landing(offsets, wait), inside);
        [happened, statements] = [happened + inside.includes(count), statements + 1];
      }
      tries.push({ wait, counts: [...boards.keys()].filter((it) => boards[it] === boards[count]) });
    }
    hits += count >= 104 && count <= 135;
  }
  t.diagnostic(`${hits} of 512 are in the window`);
  assert.ok(Math.abs(stated - happened) < 0.04 * statements, `${stated} stated, ${happened} hit`);
  assert.ok(hits >= 0.95 * 512, `${hits} of 512`);
});

/** Gives the page an audio clock that began 3 s before its own, and whose sound can be rendered. */
function renderableAudio() {
  addEventListener("keydown", ({ timeStamp }) => (window.pressedAt = timeStamp), true);
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(1, 8000 * 120, 8000);
      window.audio = this;
    }
    async resume() {}
    async close() {}
    getOutputTimestamp() {
      const performanceTime = performance.now() - 7;
      return { performanceTime, contextTime: performanceTime / 1000 + 3 };
    }
  };
}

flow("the rendered beeps and the flash come on time, however busy the page is", async (page) => {
  await page.addInitScript(renderableAudio);
  await open(page, AIM);
  const { first, length } = (await api("route", { menu_count: 120, steer: "safe" })).plan_window;
  const wait = (256 + first + Math.floor(length / 2)) * FRAME;
  assert.ok(Math.abs((await lastBeep(page)) - wait) < 10);
  await press(page, "Space");
  const flashed = await page.evaluate(async () => {
    while (performance.now() < window.pressedAt + 1200);
    while (!document.querySelector(".flash")) await new Promise(requestAnimationFrame);
    return performance.now() - window.pressedAt;
  });
  assert.ok(flashed >= wait && flashed < wait + 400, `the flash came after ${flashed} ms`);
  const onsets = await page.evaluate(async () => {
    const samples = (await window.audio.startRendering()).getChannelData(0);
    const loud = [...samples.keys()].filter((index) => Math.abs(samples[index]) > 0.1);
    const firsts = loud.filter((index, place) => !(index - loud[place - 1] < 80));
    return firsts.map((index) => index / 8 - 3000 - window.pressedAt);
  });
  assert.equal(onsets.length, 5);
  for (const [index, onset] of onsets.entries()) {
    assert.ok(Math.abs(onset - (wait - 500 * (4 - index))) < 1, `beep ${index} at ${onset} ms`);
  }
});

flow("a try is judged only once its boards settle it, and corrects the timer", async (page) => {
  const { boards } = await api("boards");
  const { stages } = await api("route", { menu_count: 120, steer: "safe" });
  /** Whether the sheet's plans get the sheet's shapes from this count. */
  const works = async (count) => {
    let deal = boards[count];
    for (const { pattern, cued_plan: plan } of stages) {
      if (deal.pattern !== pattern) return false;
      deal = (await api("simulate", { state: deal.state, plan })).next;
    }
    return true;
  };
  const OFFSET = 187;
  await page.clock.install();
  await open(page, AIM);
  const verdicts = [];
  for (let tries = 0; tries < 4; tries++) {
    const wait = await lastBeep(page);
    await press(page, "Space");
    await page.clock.fastForward(wait + 60_000);
    await page.locator(".came").waitFor();
    const count = (Math.round(wait / FRAME) + OFFSET) % 256;
    // The first tap is a mistake.
    await pickBoard(page, boards[0].board);
    await button(page, "I tapped the wrong board").click();
    // The sheet's plans are played for as long as the page asks for another board.
    const told = [];
    let deal = boards[count];
    for (const { cued_plan: plan } of stages) {
      assert.ok(await pickBoard(page, deal.board));
      await settled(page);
      told.push(await text(page, ".verdict"));
      assert.doesNotMatch(await text(page, ".came"), /%/);
      if ((await page.locator(".came .gallery").count()) === 0) break;
      deal = (await api("simulate", { state: deal.state, plan })).next;
    }
    const claim = (await works(count)) ? /Play on!$/ : /^Missed/;
    for (const words of told)
      assert.ok(claim.test(words) || words.startsWith("Not settled"), `${count}: ${words}`);
    assert.match(told.at(-1), claim);
    verdicts.push({ count, told, deal });
  }
  // The first try deals the window's own first board, from outside it.
  assert.match(verdicts[0].told.join(" "), /^Not settled.* Missed/);
  const [
    {
      told,
      deal: { board },
    },
  ] = verdicts.slice(-1);
  assert.match(told.at(-1), /Play on/);
  const corrected = await lastBeep(page);
  await link(page, "Follow this run").click();
  await eventually(async () => (await drawnBoards(page.locator(".fitted")))[0], board);
  await open(page, AIM);
  assert.equal(await lastBeep(page), corrected);
  assert.match(await text(page, ".timer .stack .note"), /After 4 tries/);
  await button(page, "Forget my tries").click();
  assert.notEqual(await lastBeep(page), corrected);
});

flow(
  "on a phone the boards come to the screen, and a scroll does not start the timer",
  async (page) => {
    await page.clock.install();
    await open(page, AIM);
    const trigger = page.locator(".trigger");
    await trigger.tap();
    await eventually(() => trigger.innerText(), /^\d\.\d s$/);
    await page.clock.fastForward(60_000);
    await eventually(() => isOnScreen(page.locator(".tile").nth(8)), true);
    await trigger.scrollIntoViewIfNeeded();
    const from = await centreOf(trigger);
    await swipe(page, from, { ...from, y: from.y + 150 });
    assert.equal(await trigger.innerText(), "Start the timer");
    assert.equal(await page.locator(".came").count(), 1);
  },
  PHONE,
);
