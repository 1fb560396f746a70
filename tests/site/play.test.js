import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, useSite } from "./harness.js";
import {
  button,
  drawnArrows,
  field,
  hash,
  holdBack,
  link,
  spoilFirst,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const CHECKERBOARD = "FCFC/CFCF/FCFC/CFCF";
const status = (page) => () => text(page, ".status");
const scores = (page, name) => page.getByRole("row", { name }).getByRole("cell").allInnerTexts();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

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
    const touch = await page.context().newCDPSession(page);
    const centre = async (row, column) => {
      const { x, y, width, height } = await page
        .locator(".well use")
        .nth(row * 4 + column)
        .boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const [from, to] = [await centre(2, 3), await centre(0, 3)];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await eventually(status(page), "1 shift so far.");
    const { x, y } = await centre(0, 1);
    await page.touchscreen.tap(x, y);
    await button(page, "Shift the column down").tap();
    await eventually(() => hash(page), "#/play?menu_count=1&plan=U3+D1");
    await eventually(status(page), /^Cleared/);
  },
  PHONE,
);

flow(
  "a shift that cannot reach the service leaves the board alone, and can be tried again",
  async (page) => {
    await open(page, "#/play?menu_count=1");
    await spoilFirst(page, /simulate/, (route) => route.abort());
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
  assert.equal(await page.locator("select:focus").count(), 1);
  const other = await link(page, "Step through").getAttribute("href");
  assert.equal(other, `#/watch?menu_count=${count}&round=2`);
});
