import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  downloaded,
  drawnArrows,
  drawnBoards,
  field,
  figures,
  hash,
  holdBack,
  link,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const VERDICTS = { optimal: "proved", best_known: "best known" };

async function bestCount(query) {
  return (await api("routes", query)).routes[0].menu_count;
}

flow("a sheet draws each stage's board, and arrows that spell its plan", async (page) => {
  const query = { round: 2, objective: "frames" };
  const menu_count = await bestCount(query);
  await open(page, `#/route?menu_count=${menu_count}&round=2&objective=frames`);
  const route = await api("route", { menu_count, ...query });
  const perSecond = (await api("game")).frames_per_second;
  const seconds = (frames) => (frames === null ? "–" : `${(frames / perSecond).toFixed(2)} s`);
  assert.equal(await page.locator(".stage").count(), 10);
  for (const [index, stage] of route.stages.entries()) {
    const card = page.locator(".stage").nth(index);
    const { steps } = await api("simulate", { state: stage.state, plan: stage.plan });
    const afterClears = steps
      .filter((step) => step.clears.length > 0 && step.board)
      .map((step) => step.board);
    const boards = await drawnBoards(card);
    assert.equal(boards[0], stage.board);
    assert.deepEqual(
      afterClears.filter((board) => !boards.includes(board)),
      [],
    );
    assert.equal(await drawnArrows(card), stage.plan);
    assert.deepEqual(await figures(card), {
      Shifts: String(stage.shifts),
      Frames: String(stage.frames),
      Time: seconds(stage.frames),
      "To think": seconds(stage.max_pace),
    });
    assert.deepEqual(await card.locator(".badge").allInnerTexts(), [
      VERDICTS[stage.verdict],
      `evidence: ${stage.evidence}`,
    ]);
  }
  const [minutes, rest] = (await figures(page.locator(".summary"))).Time.split(":").map(Number);
  assert.ok(Math.abs(minutes * 60 + rest - route.frames / perSecond) < 0.006);
  assert.equal(
    (await downloaded(page, "CSV")).text,
    await api("route", { menu_count, ...query, format: "csv" }),
  );
});

flow(
  "with no count the sheet is the best count's; a blocked one gives the reason",
  async (page) => {
    await open(page, "#/route");
    const { routes } = await api("routes");
    assert.equal((await figures(page)).Frames, routes[0].frames.toLocaleString("en-US"));
    const { menu_count, blocked_at } = routes.at(-1);
    await field(page, "Menu count").fill(String(menu_count));
    await page.keyboard.press("Enter");
    await eventually(() => text(page, ".summary"), new RegExp(`Blocked at 1-${blocked_at.stage}`));
    const { reason } = (await api("route", { menu_count })).stages.at(-1);
    assert.equal(await text(page, ".stage .blockage"), `Blocked: ${reason.detail}.`);
    assert.match(await text(page, ".stage .note"), /^In the game, clear what you can/);
    await link(page, "Play through it, as a TAS").click();
    await eventually(() => page.locator(".stage").count(), 10);
    assert.match(await text(page, ".demands"), /needs frame-perfect input/);
  },
);

flow("a plan from the link is drawn with its waits, and never called proved", async (page) => {
  await open(page, "#/route?menu_count=1&plan=W5+L0+L2");
  const first = page.locator(".stage").first();
  assert.equal(await drawnArrows(first), "L0 L2");
  assert.equal(await text(first, "figcaption"), "W5 L0 L2");
  assert.equal(await text(first, ".badge"), "own plan");
  assert.match(await text(page, ".press"), /From power-on or Reset, press Start .* 4\.26 s later/);
  await link(page, "Use the best plans").click();
  const { plan, verdict } = (await api("route", { menu_count: 1 })).stages[0];
  await eventually(() => text(first, ".badge"), VERDICTS[verdict]);
  assert.equal(await drawnArrows(first), plan);
});

flow(
  "steering unblocks a sheet, marks its waits and leads through its own stages",
  async (page) => {
    const { menu_count } = (await api("routes", { objective: "frames" })).routes.at(-1);
    const query = { menu_count, objective: "frames", steer: "hurry" };
    await open(page, `#/route?menu_count=${menu_count}&objective=frames`);
    assert.match(await text(page, ".summary"), /^Blocked/);
    await field(page, "Steered (TAS)").check();
    await settled(page);
    assert.equal(await hash(page), `#/route?${new URLSearchParams(query)}`);
    const { stages } = await api("route", query);
    assert.equal(
      await page.locator(".stage .steered").count(),
      stages.filter((it) => !it.verdict).length,
    );
    assert.equal(await page.locator(".blockage").count(), 0);
    const plans = stages.map((it) => it.plan).join(" ");
    const marked = await page.locator(".stage mark").allInnerTexts();
    assert.equal(marked.join(" "), plans.match(/B|W\d+/g).join(" "));
    await link(page, "Step through 1-1").click();
    await link(page, "On to 1-2").click();
    await eventually(() => text(page, "h1"), "Step through stage 1-2");
    await eventually(() => wellBoard(page), stages[1].board);
    assert.equal(await field(page, "Plan").inputValue(), stages[1].plan);

    await link(page, "Its sheet").click();
    await page.emulateMedia({ media: "print" });
    await page.getByText("it needs frame-perfect input").waitFor();
    await page.emulateMedia({ media: "screen" });
    await link(page, `Step through 1-${stages.find((it) => !it.verdict).stage}`).click();
    await eventually(() => text(page, ".about h2"), "The route's plan");
    assert.match(await text(page, ".about .note"), /chosen to change the boards/);
    assert.equal(await link(page, "The best plan").count(), 0);
    await link(page, "Leave the route for it").waitFor();

    await open(page, `#/watch?${new URLSearchParams(query)}`);
    assert.equal(await field(page, "Steered (TAS)").isChecked(), true);
  },
);

flow("Back returns to the place on the sheet", async (page) => {
  await open(page, "#/route");
  await link(page, "Play 1-10").scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  assert.ok(place > 0);
  await link(page, "Play 1-10").click();
  await eventually(() => text(page, "h1"), "Play stage 1-10");
  await page.goBack();
  await eventually(() => page.evaluate(() => scrollY), place);
});

flow(
  "Round 1 prints on one white page without the controls, from the dark theme too",
  async (page) => {
    await open(page, "#/route");
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("nav, select, .button").filter({ visible: true }).count(), 0);
    assert.match(await page.locator("main").innerText(), /R1 shifts row 1 right.* from 0/);
    const colours = await page.evaluate(() => {
      const { backgroundColor, color } = getComputedStyle(document.body);
      return [backgroundColor, color];
    });
    assert.deepEqual(colours, ["rgb(255, 255, 255)", "rgb(0, 0, 0)"]);
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({ format });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
    }
  },
  { colorScheme: "dark" },
);

flow("a sheet gives its window, and the room on either side of its count", async (page) => {
  await open(page, "#/route?menu_count=195");
  const { first, last } = (await api("route", { menu_count: 195 })).plan_window;
  const advice = `^Aim for 195. .* counts ${first}–${last}, .* ${last - 195} frames late, but not early. .* press Start 3.24 s`;
  assert.match(await text(page, ".press"), new RegExp(advice));
  assert.match(
    await text(page, ".heading p"),
    /follows each clear, and also starts after five arrows/,
  );
});

flow("a runner's own plan outlasts a change of To round, but not of count", async (page) => {
  await open(page, "#/route?menu_count=198&plan=L0+L2");
  await field(page, "To round").selectOption("2");
  await settled(page);
  assert.equal(await drawnArrows(page.locator(".stage").first()), "L0 L2");
  await field(page, "Menu count").fill("40");
  await page.keyboard.press("Enter");
  await eventually(() => hash(page), "#/route?menu_count=40&last_round=2");
});

flow("Print, straight after typing a count, prints that count's sheet", async (page) => {
  await page.addInitScript(() => {
    window.print = () => (window.printed = document.querySelector("h1").textContent);
  });
  await open(page, "#/route?menu_count=198");
  await field(page, "Menu count").fill("40");
  await button(page, "Print").click({ delay: 80 });
  await eventually(() => page.evaluate(() => window.printed), "Route sheet from count 40");
});

flow("Print, pressed again and again while the sheet loads, prints once", async (page) => {
  await page.addInitScript(() => (window.print = () => (window.prints = (window.prints ?? 0) + 1)));
  await open(page, "#/route?menu_count=198");
  const slow = await holdBack(page, /v1\/route/);
  await field(page, "Speed").selectOption("low");
  for (let click = 0; click < 3; click++) await button(page, "Print").click();
  await slow.release();
  await settled(page);
  assert.equal(await page.evaluate(() => window.prints), 1);
});

flow(
  "a count may be typed in hex, and a plan too long to draw is written out",
  async (page) => {
    await open(page, `#/route?menu_count=198&plan=${"R1L1".repeat(60)}`);
    assert.match(await text(page, ".stage"), /too long to draw[^]*R1 L1 R1/);
    await field(page, "Menu count").fill("$78");
    await page.keyboard.press("Enter");
    await eventually(() => text(page, "h1"), "Route sheet from count 120");
  },
  { refusals: true },
);
