// Routes for people: their cues, and practising along them.

import assert from "node:assert/strict";
import { api, eventually, flow, open, useSite } from "./harness.js";
import { button, drawnArrows, link, nameOf, press, text, wellBoard } from "./reading.js";

useSite();

const BY_HAND = { menu_count: 1, objective: "frames", steer: "cues", pace: 40, last_round: 2 };
const SHEET = `#/route?${new URLSearchParams(BY_HAND)}`;
const status = (page) => () => text(page, ".status b");

flow("each cue is drawn just before its shift, on paper too", async (page) => {
  await open(page, SHEET);
  await page.emulateMedia({ media: "print" });
  const { stages, cue_count } = await api("route", BY_HAND);
  assert.ok(cue_count > 0);
  assert.match(await text(page, ".demands"), /up to 0\.67 s before each shift/);
  for (const [index, { plan, cues, cue_events }] of stages.entries()) {
    const card = page.locator(".stage").nth(index);
    const drawn = await card
      .locator(".cue")
      .evaluateAll((all) =>
        all.map((cue) => [
          Number(cue.nextElementSibling.querySelector(".arrow").textContent) - 1,
          cue.innerText.match(/row|column/)[0],
        ]),
      );
    assert.deepEqual(
      drawn,
      cues.map((place, at) => [place, cue_events[at].axis]),
    );
    assert.equal(await drawnArrows(card), plan);
  }
});

flow("hints teach a cue, which keeps to the route; without it the player is told", async (page) => {
  const { stages } = await api("route", BY_HAND);
  const index = stages.findIndex(({ cues }) => cues.length > 0);
  const [stage, next] = stages.slice(index);
  await open(page, SHEET);
  await link(page, `Step through ${nameOf(stage)}`).click();
  await eventually(() => page.locator(".step").count(), stage.shifts + stage.cues.length);
  assert.match(await text(page, ".steps"), /wait for the new (row|column)/);

  await link(page, "Play it yourself").click();
  await eventually(status(page), /^(Your move|Dead board)/);
  const hints = [];
  while (!/^Cleared/.test(await status(page)())) {
    await press(page, "h");
    await button(page, "Play it").waitFor();
    hints.push(await status(page)());
    await button(page, "Play it").click();
    await button(page, "Play it").waitFor({ state: "hidden" });
  }
  assert.match(hints[stage.cues[0]], /^Wait for the new/);
  assert.equal(await text(page, ".news"), "The next board is the route's.");
  await press(page, "n");
  await eventually(() => wellBoard(page), next.board);

  const sheet = `${new URLSearchParams(BY_HAND)}`;
  await open(
    page,
    `#/play?${new URLSearchParams({ state: stage.state, sheet, plan: stage.plan })}`,
  );
  assert.match(await text(page, ".news"), /the next deal is not the route's/);
});

flow("after a slip, a hint takes it back, or says that it leaves the route", async (page) => {
  const { stages } = await api("route", { menu_count: 120, steer: "safe" });
  const play = (plan) =>
    open(
      page,
      `#/play?${new URLSearchParams({ state: stages[0].state, sheet: "menu_count=120&steer=safe", plan })}`,
    );
  await play("U0");
  await press(page, "h");
  await eventually(
    status(page),
    "That was not the route's shift. Take it back with column 0 down.",
  );
  await press(page, "ArrowLeft");
  await eventually(() => text(page, "#announcer"), /^Row/);
  assert.equal(await drawnArrows(page.locator(".well")), "D0");
  await button(page, "Play it").dblclick();
  await eventually(status(page), "2 shifts so far.");
  await press(page, "h");
  await eventually(status(page), "Try row 1 right: 2 shifts to go.");

  await play("U0 W800");
  await press(page, "h");
  await eventually(status(page), /^You are off the route's plan/);
});
