import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  drawnArrows,
  drawnBoards,
  field,
  hash,
  link,
  spoilFirst,
  text,
} from "./reading.js";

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

  assert.match(await text(page, ".found .note"), /before a new line appear/);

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
    assert.equal(
      await text(page, "[role=alert] p"),
      (await api("identify", { board: "HX" })).detail,
    );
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

flow("a click on the grid keeps a board that was pasted with gaps", async (page) => {
  await open(page, "#/identify");
  await field(page, "As text").fill("1 3 1 3\n3 1 3 1\n. . . .\n. . . .");
  await page.getByRole("radio", { name: "flower" }).check();
  await page.getByRole("button", { name: "Row 2, column 0:" }).click();
  await eventually(() => field(page, "As text").inputValue(), "FCFC/CFCF/F.../....");
});

flow(
  "trying again after a failed Next board adds no second board",
  async (page) => {
    await open(page, "#/identify?board=FCFC/CFCF/FCFC/CFCF");
    await spoilFirst(page, /v1\/identify/, (route) => route.abort());
    await button(page, "Next board").click();
    await button(page, "Try again").click();
    await settled(page);
    assert.equal(await text(page, ".editor h2"), "Board 2");
  },
  { refusals: true },
);

flow("a run that was followed into Round 2 has a sheet that reaches it", async (page) => {
  const { stages } = await api("route", { menu_count: 198, last_round: 2 });
  const boards = stages.slice(0, 11).map(({ board }) => `board=${board}`);
  await open(page, `#/identify?${boards.join("&")}`);
  await page.locator(".runs a").first().click();
  await eventually(() => page.locator(".stage h2").nth(10).innerText(), "2-1");
});

flow("from any stage, the boards lead to a route by hand from there", async (page) => {
  const { stages } = await api("route", { menu_count: 198, last_round: 2 });
  await open(page, "#/identify");
  await field(page, "Round").selectOption("2");
  await field(page, "Stage").selectOption("3");
  await settled(page);
  await pick(page, stages[12].board);
  assert.equal(await drawnArrows(page.locator(".solution")), stages[12].plan);
  await pick(page, stages[13].board);
  await link(page, "Route by hand from 2-4").click();
  await eventually(() => text(page, "h1"), "Route sheet from stage 2-4");
  assert.equal((await drawnBoards(page.locator(".stage").first()))[0], stages[13].board);
  assert.equal(await field(page, "By hand").isChecked(), true);
});

flow(
  "a runner who was too slow on the first board finds the second, and is told why",
  async (page) => {
    const { start, next } = await api("simulate", { menu_count: 198, plan: "W230 R1 R3" });
    await open(page, `#/identify?board=${start.board}`);
    await button(page, "Next board").click();
    await page.locator(".late").waitFor();
    await pick(page, next.board);
    assert.match(await text(page, ".found .note"), /new line appeared/);
    assert.equal((await drawnBoards(page.locator(".solution")))[0], next.board);
  },
);
