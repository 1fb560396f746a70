// Routes for people: their cues, their boards to learn, and practising along them.

import assert from "node:assert/strict";
import { api, eventually, flow, open, useSite } from "./harness.js";
import { button, centreOf, drawnArrows, link, press, text, wellBoard } from "./reading.js";

useSite();

const BY_HAND = { menu_count: 1, objective: "frames", steer: "cues", pace: 40, last_round: 2 };
const SHEET = `#/route?${new URLSearchParams(BY_HAND)}`;
const status = (page) => () => text(page, ".status b");
const nameOf = ({ round, stage }) => `${round}-${stage}`;

/** Selects a cookie of the action's line with the mouse, and turns it with a key. */
async function shift(page, [direction, line]) {
  const [top] = (await wellBoard(page)).split("/");
  const index = "RL".includes(direction) ? line * top.length : Number(line);
  const { x, y } = await centreOf(page.locator(".well use").nth(index));
  await page.mouse.click(x, y);
  await press(page, { U: "w", L: "a", D: "s", R: "d" }[direction]);
}

flow("each cue is drawn just before its shift, on paper too", async (page) => {
  await open(page, SHEET);
  await page.emulateMedia({ media: "print" });
  const { stages, cue_count } = await api("route", BY_HAND);
  assert.ok(cue_count > 0);
  assert.match(await text(page, ".demands"), /up to 0\.67 s before each shift/);
  for (const [index, { plan, cues, cue_lines }] of stages.entries()) {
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
      cues.map((place, at) => [place, cue_lines[at]]),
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

flow("the drill refuses a wrong shift, and deals that board again at the end", async (page) => {
  await open(page, "#/route?menu_count=198");
  await button(page, "Learn its boards").click();
  const { patterns, stages } = await api("route", { menu_count: 198 });
  await eventually(() => page.locator(".lessons > li").count(), patterns.length);
  const lessons = patterns.map((it) => stages.find(({ pattern }) => pattern === it.pattern));
  assert.equal(await drawnArrows(page.locator(".lessons > li").first()), lessons[0].plan);

  await button(page, "Drill them").click();
  await eventually(() => wellBoard(page), lessons[0].board);
  assert.equal(await page.locator(".lessons").isVisible(), false);
  await shift(page, /^[RL]/.test(lessons[0].plan) ? "U0" : "R0");
  await eventually(status(page), /^No\. It is/);
  assert.equal(await wellBoard(page), lessons[0].board);
  for (const [index, { board, plan }] of [...lessons, lessons[0]].entries()) {
    await eventually(() => wellBoard(page), board);
    for (const [played, action] of plan.split(" ").entries()) {
      await shift(page, action);
      await eventually(status(page), new RegExp(`^(Right: ${played + 1} of|Learnt|Cleared)`));
    }
    assert.match(await status(page)(), index === 0 ? /come again/ : /^Learnt/);
    await button(page, "Next board").click();
  }
  await eventually(() => text(page, ".invitation p"), /^You played all \d+ boards from memory/);
});
