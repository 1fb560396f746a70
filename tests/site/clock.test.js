// Practice in real time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { withPredictions } from "../../site/js/views/clock/prediction.js";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  centreOf,
  holdBack,
  gamepad,
  isOnScreen,
  link,
  press,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const CLOCK = "#/clock?menu_count=120";
const ARROWS = { R: "ArrowRight", L: "ArrowLeft", U: "ArrowUp", D: "ArrowDown" };
const status = (page) => () => text(page, ".status");

/** Opens a link, and stops the page's time until the test moves it. */
async function openStopped(page, address) {
  await page.clock.install();
  await open(page, address);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
}

/** Lets time pass until the stage has ended. */
const verdict = (page) => async () => (await page.clock.fastForward(500), status(page)());

/** `D` moves the cursor, and `d` shifts. It leaves time for a slide. */
async function keys(page, letters) {
  for (const letter of letters) {
    const arrow = ARROWS[letter.toUpperCase()];
    await press(page, letter in ARROWS ? arrow : `x+${arrow}`);
    await page.clock.runFor(letter in ARROWS ? 60 : 170);
  }
}

async function playWithoutCues(page, { state, plan, board }) {
  await eventually(() => wellBoard(page), board);
  const { steps } = await api("simulate", { state, plan });
  const lines = (await api("simulate", { state, plan, format: "tas" })).split("\n").slice(1);
  await press(page, "Enter");
  for (const line of lines.filter(Boolean)) {
    await keys(page, line.includes("A") ? line[0].toLowerCase() : line[0]);
    if (line.includes("A")) await page.clock.fastForward(17 * steps.shift().frames);
  }
}

flow("shifts show before any reply, and a slip that is undone keeps to the sheet", async (page) => {
  await openStopped(page, CLOCK);
  const [first, second] = (await api("route", { menu_count: 120, steer: "safe" })).stages;
  const slow = await holdBack(page, /v1\/practice/);
  await press(page, "Enter");
  for (const [letters, plan] of [
    ["l", "L1"],
    ["rr", "R1"],
    ["DDu", "R1 U2"],
  ]) {
    await keys(page, letters);
    assert.equal(
      await wellBoard(page),
      (await api("simulate", { state: first.state, plan })).board,
    );
  }
  await slow.release();
  await keys(page, "dr");
  await eventually(verdict(page), "You kept to the sheet.");
  assert.match(await text(page, ".results"), /^1-1, [\d.]+ s, 2 wrong shifts: You kept/);

  await press(page, "Enter");
  await eventually(() => text(page, "h1"), "Practise stage 1-2");
  await page.reload();
  await playWithoutCues(page, second);
  await eventually(
    verdict(page),
    /^You kept .* did not wait for the cue, though, so a later board/,
  );
});

flow("a missed cue that brings another board is named, and that board has a plan", async (page) => {
  await openStopped(page, `${CLOCK}&margin=0&from=1-6`);
  await playWithoutCues(page, (await api("route", { menu_count: 120, margin: 0 })).stages[5]);
  await eventually(verdict(page), /^You left the sheet. You did not wait for the cue/);
  await button(page, "Play the board that came").click();
  await eventually(() => text(page, ".about h2"), "A plan for this board");
});

flow(
  "the game's clock runs in real time and stands in a pause, and a gamepad plays",
  async (page) => {
    const hold = await gamepad(page, () => page.clock.runFor(50));
    await openStopped(page, CLOCK);
    await button(page, "Start").click();
    const { timers } = await api("boards/120");
    await page.clock.runFor(Math.floor((timers.row * 1000) / 60.0988) - 20);
    assert.match(await text(page, ".approach"), /New row is out of sight/);
    await button(page, "Pause").click();
    await page.clock.runFor(2000);
    const hidden = (it) => getComputedStyle(it).visibility;
    assert.equal(await page.locator(".well svg svg").evaluate(hidden), "hidden");
    await button(page, "Start").click();
    assert.match(await text(page, ".approach"), /New row is out of sight/);
    await page.clock.runFor(60);
    assert.match(await text(page, ".approach"), /New row 7 steps from landing/);

    const [A, DOWN, RIGHT] = [1, 13, 15];
    for (const held of [[A, RIGHT], [], [], [], [DOWN], [], [DOWN], [], [A], [A, RIGHT], []])
      await hold(...held);
    // That line came uncued, but here it leads to the same shape.
    await eventually(verdict(page), /^You kept to the sheet. A new line appeared before you/);
  },
);

flow(
  "on a phone, two thumbs play an expert stage",
  async (page) => {
    await open(page, "#/clock?menu_count=1&round=11&think=10");
    assert.match(await text(page, ".about"), /Wait until[^]*a Boo/);
    const { start, board } = await api("simulate", { menu_count: 1, round: 11, plan: "R1" });
    await button(page, "Start").tap();
    assert.equal(await wellBoard(page), start.board);
    for (const part of [".well", ".pad"]) assert.equal(await isOnScreen(page.locator(part)), true);
    const touch = await page.context().newCDPSession(page);
    const thumbs = [
      { ...(await centreOf(button(page, "A"))), id: 1 },
      { ...(await centreOf(button(page, "Right"))), id: 2 },
    ];
    for (const touchPoints of [thumbs.slice(0, 1), thumbs, []]) {
      await touch.send("Input.dispatchTouchEvent", {
        type: touchPoints.length ? "touchStart" : "touchEnd",
        touchPoints,
      });
    }
    await eventually(() => wellBoard(page), board);
  },
  PHONE,
);

test("a repeat that a reply foresaw is not shown once the button is let go", async () => {
  const [board, cursor] = ["HFD/FDH", { row: 0, column: 0 }];
  const scenes = [
    { frame: 0, board, cursor },
    { frame: 12, board, cursor: { row: 0, column: 1 }, commanded: true },
  ];
  assert.deepEqual(withPredictions(scenes, [], 8), scenes);
  assert.deepEqual(
    withPredictions(scenes, [{ frame: 9, held: "", pressed: "" }], 8),
    scenes.slice(0, 1),
  );
});

flow("a player's own pace is measured from their presses, and has its sheet", async (page) => {
  await openStopped(page, `${CLOCK}&to=1-1`);
  /** Presses a key after this many frames. */
  const after = async (frames, key) => {
    await page.clock.runFor(Math.round((frames * 1000) / 60.0988));
    await press(page, key);
  };
  for (let round = 0; round < 5; round++) {
    await press(page, "Enter");
    await after(30, "x+ArrowRight");
    await after(8 + 30, "ArrowDown");
    await after(10, "ArrowDown");
    await after(10, "x+ArrowRight");
    await eventually(verdict(page), "You kept to the sheet.");
    await button(page, "Again").click();
    await settled(page);
  }
  const href = await link(page, "The sheet for how you play").getAttribute("href");
  const { steer, think, walk, slips } = Object.fromEntries(new URLSearchParams(href.split("?")[1]));
  assert.ok(steer === "safe" && Math.abs(think - 30) <= 2 && Math.abs(walk - 10) <= 1, href);
  assert.equal(slips, "45", "half a slip in eleven shifts");
});
