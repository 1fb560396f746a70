import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, moveTo, open, settled, useSite } from "./harness.js";
import {
  button,
  drawnArrows,
  field,
  hash,
  holdBack,
  link,
  cookieCentre,
  isOnScreen,
  press,
  swipe,
  failFirst,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const CHECKERBOARD = "FCFC/CFCF/FCFC/CFCF";
const status = (page) => () => text(page, ".status");
const scores = (page, name) => page.getByRole("row", { name }).getByRole("cell").allInnerTexts();

flow("keys pressed faster than the replies clear the board, level with the best", async (page) => {
  await open(page, "#/play?menu_count=1");
  const slow = await holdBack(page, /simulate.*plan=/);
  await press(page, "Shift+ArrowRight", "ArrowUp", "ArrowUp", "a");
  await slow.release();
  await eventually(status(page), "Cleared, in as few shifts as the best plan!");
  assert.equal(await hash(page), "#/play?menu_count=1&plan=R1+L3");
  const mine = await api("simulate", { menu_count: 1, plan: "R1 L3" });
  const best = await api("solve", { menu_count: 1 });
  assert.deepEqual(await scores(page, "Frames"), [`${mine.frames}`, `${best.frames}`]);
  await press(page, "n");
  await eventually(() => text(page, "h1"), "Play stage 1-2");
  await eventually(() => wellBoard(page), mine.next.board);
});

flow(
  "a longer attempt opens from its link, and can be undone, restarted or routed on",
  async (page) => {
    await open(page, "#/play?menu_count=1&plan=L0+R0+L0+L2");
    assert.equal(await status(page)(), "Cleared, 2 shifts behind the best.");
    assert.deepEqual(await scores(page, "Shifts"), ["4", "2"]);
    await link(page, "Route on from this plan").click();
    await eventually(() => drawnArrows(page.locator(".stage").first()), "L0 R0 L0 L2");
    await page.goBack();
    await button(page, "Undo").click();
    await eventually(() => wellBoard(page), "CFCF/CFCF/FCFC/CFCF");
    await press(page, "r");
    await eventually(() => wellBoard(page), CHECKERBOARD);
    assert.equal(await hash(page), "#/play?menu_count=1");
    await press(page, "z");
    await eventually(() => hash(page), "#/play?menu_count=1&plan=L0+R0+L0");
    await field(page, "Fewest frames").check();
    await settled(page);
    assert.equal(await status(page)(), "3 shifts so far.");
    await field(page, "Round").selectOption("2");
    await eventually(() => text(page, "h1"), "Play stage 2-1");
    await page.goBack();
    await eventually(status(page), "3 shifts so far.");
  },
);

flow("a hint points at the best shift, and a dead board is called dead", async (page) => {
  await open(page, "#/play?board=HF/FH");
  await button(page, "Hint").click();
  await eventually(
    () => drawnArrows(page.locator(".well")),
    (await api("solve", { board: "HF/FH" })).plan,
  );
  await open(page, "#/play?board=HF/FD");
  assert.match(await status(page)(), /^Dead board/);
  await button(page, "Hint").click();
  await eventually(status(page), /is the only one of its kind/);
});

flow(
  "on a phone, a swipe shifts the line under the finger, and a tap selects for the buttons",
  async (page) => {
    await open(page, "#/play?menu_count=1");
    assert.equal(await page.locator(".key-help").isVisible(), false);
    const centre = (row, column) => cookieCentre(page, row * 4 + column);
    const edge = { x: (await centre(3, 0)).x - 40, y: (await centre(3, 0)).y };
    await swipe(page, edge, { ...edge, y: edge.y - 100 });
    await eventually(() => page.evaluate(() => scrollY > 0), true);
    assert.equal(await hash(page), "#/play?menu_count=1");
    await open(page, "#/play?menu_count=1");
    await swipe(page, await centre(2, 3), await centre(0, 3));
    await eventually(status(page), "1 shift so far.");
    const { x, y } = await centre(0, 1);
    await page.touchscreen.tap(x, y);
    await button(page, "Shift the column down").tap();
    await eventually(() => hash(page), "#/play?menu_count=1&plan=U3+D1");
    await eventually(status(page), /^Cleared/);
    assert.equal(await isOnScreen(link(page, "On to 1-2")), true);
  },
  PHONE,
);

flow(
  "a shift that cannot reach the service leaves the board alone, and can be tried again",
  async (page) => {
    await open(page, "#/play?menu_count=1");
    await failFirst(page, /simulate/, (route) => route.abort());
    await press(page, "d");
    assert.match(await text(page, "[role=alert]"), /The service cannot be reached/);
    assert.equal(await wellBoard(page), CHECKERBOARD);
    await button(page, "Try again").click();
    await eventually(() => wellBoard(page), "FCFC/FCFC/FCFC/CFCF");
  },
  { refusals: true },
);

flow("practice opens on the best count, and its settings choose another board", async (page) => {
  await open(page, "#/play");
  const [{ board, window }] = (await api("routes")).routes;
  const count = await field(page, "Menu count").inputValue();
  assert.ok((count - window.first + 256) % 256 < window.length, count);
  assert.equal(await wellBoard(page), board);
  await page.locator("h1").click();
  await press(page, "d");
  await eventually(() => hash(page), `#/play?menu_count=${count}&plan=R1`);

  await field(page, "Round").focus();
  await press(page, "ArrowDown");
  await eventually(() => wellBoard(page), (await api(`boards/${count}`, { round: 2 })).board);
  assert.equal(await hash(page), `#/play?menu_count=${count}&round=2`);
  const other = await link(page, "Step through").getAttribute("href");
  assert.equal(other, `#/watch?menu_count=${count}&round=2`);
});

flow(
  "a field keeps the focus when it is changed, and Enter gives the keys to the game",
  async (page) => {
    await open(page, "#/play?menu_count=1&plan=R0");
    await field(page, "Round").focus();
    for (const round of [2, 3]) {
      await press(page, "ArrowDown");
      await eventually(() => text(page, "h1"), `Play stage ${round}-1`);
    }
    await open(page, "#/play?menu_count=1");
    await field(page, "Menu count").fill("40");
    await press(page, "Enter");
    await settled(page);
    await press(page, "ArrowDown", "d");
    await eventually(() => hash(page), "#/play?menu_count=40&plan=R2");
  },
);

flow("an attempt outlasts other views, and a viewed plan another goal", async (page) => {
  await open(page, "#/play?menu_count=1&plan=U0");
  await link(page, "Step through").click();
  await link(page, "Play it yourself").click();
  await eventually(status(page), "1 shift so far.");
  await link(page, "Guide").click();
  await page.locator("nav").getByRole("link", { name: "Practise" }).click();
  await link(page, "Step through yours").click();
  await field(page, "Fewest frames").check();
  await settled(page);
  assert.equal(await field(page, "Plan").inputValue(), "U0");
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1280, height: 800 },
]) {
  flow(
    `at ${viewport.width}x${viewport.height} the status and the board are on the first screen`,
    async (page) => {
      for (const view of ["play", "watch"]) {
        await open(page, `#/${view}?menu_count=1&round=7`);
        for (const part of [".status", ".well"])
          assert.equal(await isOnScreen(page.locator(part)), true, view);
      }
    },
    { viewport },
  );
}

flow("the last stage says that the game is finished", async (page) => {
  const { state } = await api("deal", { rng: 3, round: 10, stage: 10 });
  const { plan } = await api("solve", { state });
  await open(page, `#/play?${new URLSearchParams({ state, plan })}`);
  assert.match(await text(page, ".news"), /That was 10-10: you have finished the game/);
});

flow(
  "an equal shift is on the route, and a skipped cue is blamed for a later board",
  async (page) => {
    const run = { menu_count: 120, last_round: 10, steer: "safe" };
    const { stages } = await api("route", run);
    const at = ({ state }, plan) =>
      `#/play?${new URLSearchParams({ state, plan, sheet: new URLSearchParams(run) })}`;
    await open(page, at(stages[0], "L1"));
    await press(page, "h");
    await eventually(status(page), "Try row 3 right: 1 shift to go.");
    await moveTo(page, at(stages[1], stages[1].plan));
    assert.equal(
      await text(page, ".news"),
      "You did not wait for the cue. The next board is the route's, but 1-6 will probably not be.",
    );
    assert.doesNotMatch(await link(page, "On to 1-3").getAttribute("href"), /sheet=/);
  },
);

flow("Undo after a reload takes back B with the wait that it was held for", async (page) => {
  await open(page, "#/play?menu_count=1&plan=R1+B+W30");
  await press(page, "z");
  await eventually(() => hash(page), "#/play?menu_count=1&plan=R1");
});
