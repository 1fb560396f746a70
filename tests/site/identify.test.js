import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import { button, drawnArrows, drawnBoards, field, hash, link, text } from "./reading.js";

useSite();

async function pick(page, board) {
  const index = (await drawnBoards(page.locator(".gallery"))).indexOf(board);
  await page.locator(".gallery button").nth(index).click();
  await settled(page);
}

flow("picking the boards as they come finds the count, with a plan for each", async (page) => {
  await open(page, "#/identify");
  assert.equal(await page.locator(".gallery button").count(), 19);
  const { stages } = await api("route", { menu_count: 100 });
  for (const { board, plan } of stages) {
    await pick(page, board);
    assert.equal(await drawnArrows(page.locator(".solution")), plan ?? "");
    if (await link(page, "Open its route sheet").isVisible()) break;
  }
  const found = await text(page, ".found h2");
  const spans = found.match(/\d+(–\d+)?/g).map((span) => span.split("–").map(Number));
  assert.ok(
    spans.some(([first, last = first]) => first <= 100 && 100 <= last),
    found,
  );

  await open(page, await hash(page));
  assert.equal(await text(page, ".found h2"), found);
  await link(page, "Open its route sheet").click();
  await eventually(
    async () => (await drawnBoards(page.locator(".stage").last()))[0],
    stages.at(-1).board,
  );
});

flow("a few painted cookies narrow the runs, and a board can be gone back to", async (page) => {
  await open(page, "#/identify");
  await page.getByRole("radio", { name: "flower" }).check();
  await page.getByRole("button", { name: "Row 0, column 0:" }).click();
  await settled(page);
  const { candidates } = await api("identify", { board: "F.../..../..../...." });
  const boards = await drawnBoards(page.locator(".gallery"));
  assert.deepEqual(new Set(boards), new Set(candidates.map((it) => it.board)));

  await button(page, "Next board").click();
  await settled(page);
  assert.equal(await hash(page), "#/identify?board=F.../..../..../....&board=.../.../..%2E");
  await button(page, "Back to board 1").click();
  assert.equal(await field(page, "As text").inputValue(), "F.../..../..../....");
  await field(page, "Round").selectOption("3");
  await eventually(() => field(page, "As text").inputValue(), Array(5).fill("......").join("/"));
});

flow(
  "typed boards go to the API as they are",
  async (page) => {
    await open(page, "#/identify");
    const enter = async (board) => {
      await field(page, "As text").fill(board);
      await button(page, "Identify").click();
      await settled(page);
    };
    await enter("1313, 3131, 1313, 3131");
    assert.equal((await drawnBoards(page.locator(".solution")))[0], "FCFC/CFCF/FCFC/CFCF");
    await enter("HH../..../..../....");
    assert.equal(await text(page, ".found h2"), "No run fits");
    await enter("HX");
    assert.equal(await text(page, "[role=alert]"), (await api("identify", { board: "HX" })).detail);
  },
  { refusals: true },
);

flow(
  "on a phone the boards to pick are on the first screen, and the painter unfolds",
  async (page) => {
    await open(page, "#/identify");
    const { y, height } = await page.locator(".gallery button").first().boundingBox();
    assert.ok(y + height < PHONE.viewport.height, `the first board ends at ${y + height}`);
    await page.getByText("Paint or type it").tap();
    await page.getByRole("button", { name: "Row 0, column 0:" }).tap();
    await eventually(() => hash(page), "#/identify?board=H.../..../..../...%2E");
  },
  PHONE,
);
