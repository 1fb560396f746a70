// Practice in real time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { withPredictions } from "../../site/js/views/clock/prediction.js";
import {
  PHONE,
  PHONE_ON_ITS_SIDE,
  api,
  eventually,
  flow,
  moveTo,
  open,
  settled,
  useSite,
} from "./harness.js";
import {
  button,
  centreOf,
  failFirst,
  hash,
  holdBack,
  nameOf,
  gamepad,
  isOnScreen,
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
  await page.addInitScript(() => {
    const send = fetch;
    window.unanswered = 0;
    window.fetch = async (...request) => {
      window.unanswered++;
      const response = await send(...request);
      await response.clone().text();
      window.unanswered--;
      return response;
    };
  });
  await open(page, address);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
}

/** Lets time pass, but no faster than the service replies, since a long silence stops the clock. */
async function pass(page, milliseconds) {
  for (let left = milliseconds; left > 0; left -= 1000) {
    await eventually(() => page.evaluate(() => window.unanswered), 0);
    await page.clock.fastForward(Math.min(left, 1000));
  }
}

/** Lets time pass until the stage has ended. */
const verdict = (page) => async () => (await pass(page, 500), status(page)());

/** `D` moves the cursor, and `d` shifts. It leaves time for a slide. */
async function keys(page, letters) {
  for (const letter of letters) {
    const arrow = ARROWS[letter.toUpperCase()];
    await press(page, letter in ARROWS ? arrow : `x+${arrow}`);
    await page.clock.runFor(letter in ARROWS ? 60 : 170);
  }
}

async function playStage(page, { state, plan, board }) {
  await eventually(() => wellBoard(page), board);
  const { steps } = await api("simulate", { state, plan });
  const lines = (await api("simulate", { state, plan, format: "tas" })).split("\n").slice(1);
  await press(page, "Enter");
  for (const line of lines.filter(Boolean)) {
    await keys(page, line.includes("A") ? line[0].toLowerCase() : line[0]);
    if (line.includes("A")) await pass(page, 17 * steps.shift().frames);
  }
}

flow(
  "shifts show before any reply, and an equal or undone shift keeps to the sheet",
  async (page) => {
    await openStopped(page, CLOCK);
    const [first] = (await api("route", { menu_count: 120, steer: "safe" })).stages;
    const slow = await holdBack(page, /v1\/practice/);
    await press(page, "Enter");
    for (const [letters, plan] of [
      ["ud", ""],
      ["l", "R1"],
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
    await eventually(() => text(page, "h1"), "Practise stage 1-2");
  },
);

flow("the stage that spoils a later board is the one that is blamed", async (page) => {
  const { stages } = await api("route", { menu_count: 120, last_round: 10, steer: "safe" });
  await openStopped(page, `${CLOCK}&last_round=10&from=1-2`);
  await playStage(page, stages[1]);
  await eventually(
    verdict(page),
    "You left the sheet. You did not wait for the cue, so 1-6 will probably have another board.",
  );

  const { next } = await api("simulate", { state: stages[1].state, plan: stages[1].plan });
  await button(page, "Play the board that came").click();
  await eventually(() => text(page, ".about .note"), /^An earlier stage left the sheet/);
  await playStage(page, { ...next, plan: stages[2].plan });
  await eventually(verdict(page), /^You played the plan, but an earlier stage had already left/);
  await button(page, "Again").click();
  await eventually(() => hash(page), new RegExp(`at=${stages[2].state}$`));
  await playStage(page, stages[2]);
  await eventually(verdict(page), "You kept to the sheet.");
});

flow("other shifts do not pass, on the last stage either", async (page) => {
  const { stages } = await api("route", { menu_count: 120, steer: "safe" });
  await openStopped(page, "#/guide");
  for (const stage of [stages[4], stages[9]]) {
    const { alternatives } = await api("solve", { state: stage.state, alternatives: 20 });
    const { plan } = alternatives.find((it) => it.plan[1] !== stage.plan[1]);
    await moveTo(page, `${CLOCK}&from=${nameOf(stage)}`);
    await playStage(page, { ...stage, plan });
    await eventually(
      verdict(page),
      /^(You left the sheet|Cleared)\. Your shifts were not the plan's/,
    );
  }
});

flow(
  "the clock stops for a service that hangs or is busy, and says which",
  async (page) => {
    await openStopped(page, CLOCK);
    const slow = await holdBack(page, /v1\/practice/);
    await press(page, "Enter");
    await slow.waiting;
    await page.clock.runFor(2500);
    await eventually(status(page), "Paused. The service is not answering.");
    assert.match(await text(page, ".elapsed"), /^2\.0\d s$/);
    await slow.release();
    await eventually(status(page), /^The service is back/);

    const busy = {
      status: 503,
      headers: { "retry-after": "3" },
      json: { code: "busy", detail: "full" },
    };
    await failFirst(page, /v1\/practice/, (route) => route.fulfill(busy));
    await press(page, "Enter");
    await eventually(() => text(page, "#busy"), "The service is busy. Trying again in 3 s.");
    await page.clock.runFor(2500);
    assert.equal(await status(page)(), "Paused. The service is busy.");
    await page.clock.runFor(800);
    await eventually(status(page), /^The service is back/);
  },
  { refusals: true },
);

flow("a missed cue that brings another board is named, and that board has a plan", async (page) => {
  await openStopped(page, `${CLOCK}&margin=0&from=1-6`);
  await playStage(page, (await api("route", { menu_count: 120, margin: 0 })).stages[5]);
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
    await pass(page, Math.floor((timers.row * 1000) / 60.0988) - 60);
    await page.clock.runFor(40);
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
    // That line came uncued. The next shapes are the sheet's, but a later one is not.
    await eventually(
      verdict(page),
      /^You left the sheet. A new line appeared before you were done, so 1-6/,
    );
  },
);

flow(
  "on a phone, two thumbs play an expert stage",
  async (page) => {
    await open(page, "#/clock?menu_count=1&round=11&think=10");
    assert.match(await text(page, ".about"), /Wait\s+until[^]*a Boo/);
    const { start, board } = await api("simulate", { menu_count: 1, round: 11, plan: "R1" });
    await button(page, "Start").tap();
    assert.equal(await wellBoard(page), start.board);
    const fits = () =>
      Promise.all([".plan-line", ".well", ".pad"].map((it) => isOnScreen(page.locator(it))));
    assert.deepEqual(await fits(), [true, true, true]);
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
    await page.setViewportSize(PHONE_ON_ITS_SIDE);
    await button(page, "Pause").tap();
    assert.deepEqual(await fits(), [true, true, true]);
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
  await button(page, "The sheet for how I play").click();
  const href = await hash(page);
  const { steer, think, walk, slips } = Object.fromEntries(new URLSearchParams(href.split("?")[1]));
  assert.ok(steer === "safe" && Math.abs(think - 30) <= 2 && Math.abs(walk - 10) <= 1, href);
  assert.equal(slips, "45", "half a slip in eleven shifts");
});
