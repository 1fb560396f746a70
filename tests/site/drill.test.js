// The drill.

import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  downloaded,
  field,
  link,
  nameOf,
  press,
  shiftByMouse,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const DRILL = "#/drill?menu_count=198";
const status = (page) => () => text(page, ".status b");
const asked = async (page) => (await settled(page), (await text(page, ".table h2")).slice(6));

/** Gives a stage's answers from the `from`th on. */
async function answer(page, { plan, cues, cue_events }, from = 0) {
  const answers = plan
    .split(" ")
    .flatMap((action, place) => [
      ...(cue_events ?? []).filter((_, index) => cues[index] === place).map((cue) => cue.axis),
      action,
    ]);
  for (const [index, it] of [...answers.entries()].slice(from)) {
    await (/\d/.test(it) ? shiftByMouse(page, it) : button(page, `Wait for the ${it}`).click());
    await eventually(
      status(page),
      index + 1 < answers.length
        ? `Right: ${index + 1} of ${answers.length}.`
        : /^(Learnt|Cleared|Right, but)/,
    );
  }
}

flow(
  "a missed board outlasts a reload and Back, comes again soon, and is exported",
  async (page) => {
    const { stages } = await api("route", { menu_count: 198 });
    const stageOf = (name) => stages.find((it) => nameOf(it) === name);
    await open(page, `${DRILL}&at=1-4`);
    const missed = stageOf("1-4");
    await shiftByMouse(page, /^[RL]/.test(missed.plan) ? "U0" : "R0");
    await eventually(status(page), /^No\. It is/);
    assert.equal(await wellBoard(page), missed.board);
    await shiftByMouse(page, missed.plan);
    await eventually(status(page), /^Right: 1 of/);
    await page.reload();
    await link(page, "Guide").click();
    await page.goBack();
    assert.equal(await asked(page), "1-4");
    await answer(page, missed, 1);
    assert.match(await status(page)(), /come again soon/);

    const patterns = [];
    for (let deal = 0; deal < 3; deal++) {
      await press(page, "n");
      await eventually(status(page), /^Play/);
      const stage = stageOf(await asked(page));
      patterns.push(stage.pattern);
      await answer(page, stage);
    }
    assert.ok(patterns.includes(missed.pattern) && patterns[0] !== missed.pattern);
    // One right answer does not make up for a miss, and the list must agree.
    assert.match(await status(page)(), /^Right, but/);

    await button(page, "Stop").click();
    await page.getByText(/^Weak: 1 of 2 missed/).waitFor();
    const { boards, sheet } = JSON.parse((await downloaded(page, "Export")).text);
    const { slips, seconds } = boards[`${missed.pattern} ${missed.plan}`];
    assert.deepEqual([sheet.menu_count, slips, seconds.length], [198, 1, 1]);
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Reset").click();
    await eventually(
      () => page.getByText("Not drilled yet.").count(),
      await page.locator(".lessons > li").count(),
    );
  },
);

flow("weak boards are dealt more often, and those not chosen never", async (page) => {
  await open(page, DRILL);
  const dealt = await page.evaluate(async () => {
    const { countDeal, deal, knew, missed, revise } = await import("./js/views/drill/deck.js");
    const keys = ["weak", "known", "shaky", "off"];
    (missed("weak"), missed("weak"), knew("known", 1), knew("known", 1));
    (missed("shaky"), knew("shaky", 1));
    revise(["off"], () => ({ chosen: false }));
    const all = Array.from({ length: 1000 }, () => {
      const key = deal(keys, null);
      countDeal(keys, key);
      return key;
    });
    return keys.map((key) => all.filter((it) => it === key).length);
  });
  assert.ok(
    dealt[0] > 2 * dealt[2] && dealt[2] > 2 * dealt[1] && dealt[1] > 0 && dealt[3] === 0,
    `${dealt}`,
  );

  await button(page, "Choose none").click();
  await eventually(() => button(page, "Drill them").isDisabled(), true);
  await field(page, "Drill board 2").check();
  const where = await text(page.locator(".lessons > li").nth(1), ".note");
  await button(page, "Drill them").click();
  assert.ok(where.includes(await asked(page)));
  await button(page, "Skip").click();
  assert.ok(where.includes(await asked(page)));
});

flow("cues are drilled, and a shape with two plans says which stage is meant", async (page) => {
  const run = { menu_count: 120, objective: "frames", steer: "cues", last_round: 10, pace: 40 };
  const { stages } = await api("route", run);
  const twin = (it) =>
    stages.find(
      ({ pattern, plan, cues }) => pattern === it.pattern && plan + cues !== it.plan + it.cues,
    );
  const first = stages.find((it) => it.cues.length > 0 && twin(it));
  for (const stage of [first, twin(first)]) {
    await open(page, `#/drill?${new URLSearchParams({ ...run, at: nameOf(stage) })}`);
    assert.equal(await status(page)(), `Play this shape as on stage ${nameOf(stage)}.`);
    await answer(page, stage);
    assert.doesNotMatch(await status(page)(), /again/);
  }
  const { cues, plan, cue_events } = first;
  await open(
    page,
    `#/drill?${new URLSearchParams({ ...run, at: nameOf(first), played: cues[0] })}`,
  );
  await shiftByMouse(page, plan.split(" ")[cues[0]]);
  await eventually(status(page), new RegExp(`^No. Wait for the new ${cue_events[0].axis}`));

  await open(page, `${DRILL}&last_round=10`);
  assert.match(await text(page, ".notice p"), /^This route is blocked at/);
});

flow("boards are learnt in the order of the run, round by round", async (page) => {
  const { stages } = await api("route", { menu_count: 198, last_round: 2 });
  await open(page, `${DRILL}&last_round=2`);
  await button(page, "Drill them").click();
  assert.equal(await asked(page), "1-1");
  // On this board L1 does what R1 does.
  await answer(page, { plan: "L1 R3" });
  assert.equal(await status(page)(), "Learnt!");
  await press(page, "n");
  await eventually(() => asked(page), "1-2");
  await button(page, "Stop").click();
  const distinct = (round) =>
    new Set(stages.filter((it) => it.round === round).map((it) => it.pattern)).size;
  assert.equal(await text(page, ".rounds [aria-current] small"), `1 of ${distinct(1)} learnt`);
  await page.getByRole("button", { name: /^Round 2/ }).click();
  assert.match(await asked(page), /^2-/);
  assert.match(await text(page, ".status"), new RegExp(`Round 2: \\d of ${distinct(2)} learnt`));
});
