// Following a run, with `simulate` for the console.

import assert from "node:assert/strict";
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
  drawnArrows,
  drawnBoards,
  field,
  gamepad,
  hash,
  isOnScreen,
  link,
  nameOf,
  pickBoard,
  press,
  seeded,
  storedRecords,
  text,
} from "./reading.js";

useSite();

const RUN = { menu_count: 120, last_round: 2 };
const FOLLOW = `#/follow?${new URLSearchParams(RUN)}`;
const shownBoard = async (page) => (await drawnBoards(page.locator(".fitted")))[0];
const stage = (page) => () => text(page, ".followed h2");

/** Tells the page which board came, as a runner would. */
async function see(page, board) {
  await settled(page);
  if ((await shownBoard(page)) === board) return "shown";
  const how = (await pickBoard(page, board)) ? "tapped" : "typed";
  if (how === "typed") {
    if (await page.locator(".followed").isVisible()) await press(page, "t");
    await page.locator(".paint-grid button:focus").waitFor();
    await page.keyboard.type(board.split("/").slice(0, 2).join("").toLowerCase());
    await settled(page);
    if (await page.locator(".came").isVisible()) await pickBoard(page, board);
  }
  await eventually(() => shownBoard(page), board);
  return how;
}

flow("a runner who misses the press, dawdles and skips cues is never lost", async (page) => {
  await open(page, FOLLOW);
  const [random, ways] = [seeded(7_654_321), new Set()];
  let deal = await api("boards/141");
  for (let played = 0; played < 20; played++) {
    ways.add(await see(page, deal.board));
    assert.equal(await stage(page)(), nameOf(deal));
    const shown = await drawnArrows(page.locator(".fitted"));
    assert.equal(
      await page.locator(".fitted ~ * .blockage, .play .blockage").isVisible(),
      deal.dead,
    );
    const rescue =
      deal.dead &&
      (await api("solve", { state: deal.state, incoming: "use", effort: "quick" })).plan;
    const dawdle = random() < 0.4 ? `W${deal.timers.row + 1} ` : "";
    const outcome = await api("simulate", { state: deal.state, plan: rescue || dawdle + shown });
    assert.equal(outcome.outcome, "cleared", nameOf(deal));
    deal = outcome.next;
    await press(page, "Space");
  }
  assert.deepEqual([...ways].sort(), ["shown", "tapped", "typed"]);
  assert.equal(await button(page, "Next").isDisabled(), true);
});

flow("the next stage needs no request, and a reload keeps the way back", async (page) => {
  const hold = await gamepad(page);
  await page.addInitScript(() => {
    (navigator.wakeLock ?? {}).request = async (kind) => (
      (window.locked = kind),
      { release: () => (window.locked = "") }
    );
  });
  const { stages } = await api("route", { ...RUN, steer: "safe" });
  await open(page, `${FOLLOW}&spread=0&board=${stages[0].board}`);
  assert.equal(await page.evaluate(() => window.locked), "screen");
  await eventually(() => drawnBoards(page.locator(".next-board")), [stages[1].board]);
  await page.route(/v1\//, () => {});
  await press(page, "ArrowRight");
  await eventually(stage(page), "1-2");
  assert.match(await text(page, ".fitted .cue"), /Wait\s+for the new row at the top/);
  await page.unrouteAll({ behavior: "ignoreErrors" });

  await page.reload();
  await settled(page);
  await hold(8);
  await hold();
  await eventually(stage(page), "1-3");
  await page.locator(".fitted").dblclick();
  await eventually(stage(page), "1-4");
  await page.reload();
  await eventually(() => drawnArrows(page.locator(".fitted")), stages[3].plan);
  await hold(4);
  await eventually(stage(page), "1-3");
  await press(page, "Backspace");
  await eventually(stage(page), "1-2");

  await link(page, "Guide").click();
  await eventually(() => page.evaluate(() => window.locked), "");
  await open(page, FOLLOW);
  await page.getByRole("link", { name: /^Go back to your run/ }).click();
  await eventually(stage(page), "1-2");
  assert.equal(await button(page, "Back").isDisabled(), false);
});

flow("a wrong shift is one tap, a landing is one line, and each gets a hint", async (page) => {
  const { stages } = await api("route", { ...RUN, steer: "safe" });
  const hint = (board) => api("hint", { board, round: 1, stage: 2 });
  const shown = async () => (await settled(page), drawnArrows(page.locator(".fitted")));
  await open(page, `#/follow?trail=${stages[1].trail}`);
  await button(page, "A wrong shift").click();
  await page.locator(".came .tile").first().waitFor();
  const labels = await page.locator(".came .tile").allInnerTexts();
  const boards = await drawnBoards(page.locator(".came"));
  for (const [index, label] of labels.entries()) {
    const [wrong, turn] = label.split(" for arrow ");
    const plan = [...stages[1].plan.split(" ").slice(0, turn - 1), wrong].join(" ");
    assert.equal(boards[index], (await api("simulate", { state: stages[1].state, plan })).board);
  }
  const harmless = boards.findIndex((it) => it.length === stages[1].board.length);
  await page.locator(".came .tile").nth(harmless).click();
  assert.match(await text(page, ".play .blockage"), /^Nothing cleared. Shift it back with/);
  assert.equal(await shown(), stages[1].plan);
  await button(page, "A wrong shift").click();
  await page.locator(".came .tile").first().click();
  assert.equal(await shown(), (await hint(boards[0])).plan);
  assert.equal(await page.locator(".next-board").count(), 0);

  await button(page, "Back").click();
  await field(page, "As text").fill("hfh/fhd/hfh");
  await button(page, "Solve").click();
  assert.match(await text(page, ".play .blockage"), /^This hint does not clear the board/);
  await page.reload();
  await button(page, "A line landed").click();
  await page.locator(".paint-grid button:focus").waitFor();
  const left = (await hint("HFH/FHD/HFH")).boards.at(-1) ?? "HFH/FHD/HFH";
  const row = "DDF".slice(0, left.split("/")[0].length);
  await page.keyboard.type(row);
  await button(page, "Solve").click();
  await eventually(() => shownBoard(page), `${row}/${left}`);
  assert.equal(await shown(), (await hint(`${row}/${left}`)).plan);
  await press(page, "Space");
  await page.locator(".finder .tile").first().click();
  await eventually(stage(page), "1-3");
});

flow(
  "no setting, new run or cancelled search loses a run, and a bad count is not kept",
  async (page) => {
    await open(page, FOLLOW);
    for (const name of ["1-2", "1-3"]) {
      await press(page, "Space");
      await eventually(stage(page), name);
    }
    const place = await hash(page);
    await field(page, "Speed").selectOption("low");
    await button(page, "Enter its top two rows").click();
    await page.locator(".editor").getByLabel("Stage").selectOption("7");
    await button(page, "Cancel").click();
    await eventually(stage(page), "1-3");
    assert.equal(await hash(page), place);

    await field(page, "Menu count").fill("12o");
    await button(page, "Start this run").click();
    assert.match(await text(page, "[role=alert]"), /^The menu count "12o"/);
    assert.doesNotMatch(JSON.stringify(await storedRecords(page)), /12o/);
    await moveTo(page, "#/follow?menu_count=7&last_round=1");
    await press(page, "Space");
    await eventually(stage(page), "1-2");
    await link(page, "A run from count 120, 2 stages in").click();
    await eventually(stage(page), "1-3");
    await press(page, "Backspace");
    await eventually(stage(page), "1-2");
  },
  { refusals: true },
);

flow(
  "on a phone, either way up, a late round is one large board at a time with its buttons",
  async (page) => {
    const { stages } = await api("route", { menu_count: 120, last_round: 10, steer: "safe" });
    await open(page, "#/guide");
    for (const [viewport, first] of [
      [PHONE.viewport, 95],
      [PHONE_ON_ITS_SIDE, 85],
    ]) {
      await page.setViewportSize(viewport);
      await moveTo(page, `#/follow?trail=${stages[first].trail}`);
      for (const routed of stages.slice(first, first + 4)) {
        await eventually(stage(page), nameOf(routed));
        const shifts = [];
        for (let isLast = false; !isLast;) {
          const board = page.locator(".fitted figure:visible");
          const arrows = (await board.count()) ? (await drawnArrows(board)).split(" ") : [];
          shifts.push(...arrows);
          const { overflow, cookie } = await page.locator(".fitted").evaluate(async (it) => {
            await new Promise(requestAnimationFrame);
            const overflows = it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth;
            return { overflow: overflows, cookie: parseInt(it.style.getPropertyValue("--cell")) };
          });
          assert.ok(
            arrows.length <= 4 && !overflow && cookie >= 28,
            `${nameOf(routed)}: ${cookie} px`,
          );
          assert.equal(await isOnScreen(page.locator(".play")), true);
          isLast = await button(page, "Next stage").isVisible();
          await press(page, "Space");
        }
        assert.equal(shifts.join(" "), routed.plan);
      }
    }
    await button(page, "Whole plan").tap();
    assert.equal(await drawnArrows(page.locator(".fitted")), stages[89].plan);
  },
  PHONE,
);

flow("every stage of a sheet links here, and its print has chances and backups", async (page) => {
  const { stages } = await api("route", { ...RUN, steer: "safe" });
  await open(page, `#/route?${new URLSearchParams(RUN)}&steer=safe`);
  assert.equal(await page.getByRole("link", { name: /^Follow \d/ }).count(), 20);
  await page.emulateMedia({ media: "print" });
  const index = stages.findLastIndex(({ backups }) => backups.length > 0);
  const card = page.locator(".stage").nth(index);
  assert.match(await card.innerText(), /Chance\s+[\d.]+%/);
  assert.equal(await card.locator(".backups").isVisible(), true);
  assert.deepEqual(
    await drawnBoards(card.locator(".backups")),
    stages[index].backups.map((it) => it.pattern),
  );
  await page.emulateMedia({ media: "screen" });
  await link(page, "Follow 2-4").click();
  for (const { board, plan } of stages.slice(13, 16)) {
    await eventually(() => shownBoard(page), board);
    assert.equal(await drawnArrows(page.locator(".fitted")), plan);
    await press(page, "Space");
  }
});

flow(
  "on a phone a dead board is called dead, with its plan and the next board on the first screen",
  async (page) => {
    await open(page, "#/identify?stage=6&board=CHCH/HCHC/CHCH/HCHF");
    assert.match(await text(page, ".play .blockage"), /^This board is dead/);
    assert.match(
      await page.locator(".plan-line").textContent(),
      /^[^BW]*(Wait [^BW]*)*Wait until the new \w+ lands/,
    );
    await page.locator(".next-board svg").waitFor();
    for (const part of [".fitted", ".next-board svg"])
      assert.equal(await isOnScreen(page.locator(part)), true);
  },
  PHONE,
);

flow("a link to Identify opens at its last board, with every count that fits", async (page) => {
  const { start, next } = await api("simulate", { menu_count: 198, plan: "W230 R1 R3" });
  await open(page, `#/identify?board=${start.board}&board=${next.board}`);
  assert.equal(await shownBoard(page), next.board);
  assert.match(await text(page, ".notice"), /^These boards fit .*counts [\d–, ]+ if one did/);
  await press(page, "Backspace");
  await eventually(() => shownBoard(page), start.board);

  await open(page, "#/identify?round=5&stage=4&board=OFHCDO/FDODOD/HOHODC/OCDFHO/DHOHOH");
  const plan = await drawnArrows(page.locator(".fitted"));
  const played = await api("simulate", { state: "1BQQBSwEAAAAlAGHQ", plan });
  await press(page, "Space");
  await eventually(stage(page), "5-5");
  await see(page, played.next.board);
});

flow("two rows outlast a change of stage, and few boards are listed", async (page) => {
  await open(page, "#/follow?round=5&stage=3&speed=low&think=30&last_round=5");
  await field(page, "As text").fill("o...../......");
  await page.locator(".gallery").waitFor();
  assert.ok((await page.locator(".gallery button").count()) <= 12);
  await field(page, "As text").fill("OFHCDO/FDODO.");
  await page.locator(".editor").getByLabel("Stage").selectOption("4");
  assert.equal(await field(page, "As text").inputValue(), "OFHCDO/FDODO.");
  await button(page, "Find it").click();
  await eventually(() => shownBoard(page), "OFHCDO/FDODOD/HOHODC/OCDFHO/DHOHOH");
  assert.match(await hash(page), /speed=low&think=30/);
});
