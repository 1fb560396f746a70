// Playing while new cookies come in, and the hints and advice that go with it.

import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
  drawnArrows,
  drawnBoards,
  field,
  hash,
  link,
  press,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const DEAD_STAGE = "1BAYBvQAAgKgpAHC6";
const status = (page) => text(page, ".status");
const news = (page) => text(page, ".news");
const afterShifts = (shifts) => `#/play?menu_count=198&plan=${Array(shifts).fill("R1").join("+")}`;
const planOf = async (page) => new URLSearchParams((await hash(page)).split("?")[1]).get("plan");

/** Obeys every hint to the end of the stage, and gives their words. */
async function obey(page) {
  const hints = [];
  while (!/^(Cleared|Game over)/.test(await status(page))) {
    await press(page, "h");
    await button(page, "Play it").waitFor();
    hints.push(await status(page));
    await press(page, "g");
    await button(page, "Play it").waitFor({ state: "hidden" });
  }
  assert.match(await status(page), /^Cleared/);
  return hints;
}

flow(
  "a line appearing, a landing and a game over are each reported as they happen",
  async (page) => {
    await open(page, afterShifts(32));
    assert.equal(await news(page), "");
    await press(page, "d");
    await eventually(
      () => news(page),
      "At shift 33, a new row appeared, which may change the boards to come.",
    );
    const { incoming } = await api("simulate", { menu_count: 198, plan: await planOf(page) });
    const letters = (all) => all.map((it) => it.href.baseVal.at(-1)).join("");
    assert.equal(await page.locator(".approaching use").evaluateAll(letters), incoming[0].cookies);

    await open(page, afterShifts(104));
    await press(page, "d");
    await eventually(() => news(page), /^At shift 105, a new row landed on the board/);

    await open(page, "#/play?menu_count=198&plan=W100000");
    assert.equal(await status(page), "Game over.");
    assert.match(
      await news(page),
      /appeared.* landed on the board.* A new (row|column) came when the board was already 7 (tall|wide)/,
    );
  },
);

flow("waiting and B bring a line in, and the next board is said to differ", async (page) => {
  await open(page, "#/play?menu_count=198");
  assert.match(await text(page, ".approach li"), /^New row appears in 3\.73 s/);
  await button(page, "Wait").click();
  await eventually(() => news(page), /a new row appeared/);
  assert.match(await text(page, ".approach li"), /7 steps from landing/);
  const waited = await api("simulate", { menu_count: 198, plan: await planOf(page) });
  await button(page, "Undo").click();
  await button(page, "Hold B").click();
  await eventually(() => planOf(page).then(String), /^B W\d+$/);
  const hurried = await api("simulate", { menu_count: 198, plan: await planOf(page) });
  assert.deepEqual(
    hurried.incoming.map((it) => it.frame),
    [hurried.frames - 1],
  );
  assert.ok(hurried.frames < waited.frames / 3);
  await obey(page);
  assert.match(await news(page), /A new line appeared, so the next deal is not/);
});

flow("a hint just before a landing counts on it, and leads to a clear", async (page) => {
  await open(page, afterShifts(104));
  await obey(page);
});

flow("hints that are obeyed never lose ground, after a slip either", async (page) => {
  for (const slip of ["", "&plan=U0"]) {
    await open(page, `#/play?menu_count=198&round=7&effort=quick${slip}`);
    const left = (await obey(page)).map((hint) => Number(hint.match(/(\d+) shifts? to go/)[1]));
    assert.ok(
      left.every((it, index) => index === 0 || it < left[index - 1]),
      `${left}`,
    );
  }
});

flow("a dead stage says what to do, and its hints play through it", async (page) => {
  await open(page, `#/play?state=${DEAD_STAGE}&effort=quick`);
  assert.match(await news(page), /Wait or hold B for new cookies/);
  assert.ok((await obey(page)).some((hint) => /^(Hold B|Wait) for/.test(hint)));
});

flow("on a full board, nothing says to hold B", async (page) => {
  const { frames } = await api("simulate", { menu_count: 198, plan: "W100000" });
  await open(page, `#/play?menu_count=198&effort=quick&plan=W${frames - 2}`);
  await press(page, "h");
  await eventually(() => status(page), /The board is full, and a new \w+.* ends the game/);
  assert.doesNotMatch(await text(page, ".telling"), /hold B/i);
});

flow("Solve and Step through play through a dead stage and an expert round", async (page) => {
  await open(page, `#/watch?state=${DEAD_STAGE}&effort=quick`);
  assert.match(await text(page, ".steps"), /lands/);
  await press(page, "End");
  assert.match(await status(page), /^Cleared/);

  await open(page, "#/solve?board=HF/FH&effort=quick");
  await page.getByText("Or deal a round's first stage").click();
  await field(page, "Round").selectOption("11");
  await settled(page);
  assert.match(await text(page, ".solution .blockage"), /^This board is dead/);
  assert.match(await text(page, ".solution .plan-line"), /Wait until/);
  await link(page, "The frame-perfect plan, for a TAS").click();
  await eventually(() => text(page, ".solution h2"), "The plan for 11-1");
  const { plan, start } = await api("solve", {
    menu_count: 1,
    round: 11,
    effort: "quick",
    incoming: "use",
  });
  assert.equal(await field(page, "As text").inputValue(), start.board);
  assert.equal((await drawnBoards(page.locator(".solution")))[0], start.board);
  assert.equal(await page.locator(".solution .arrow").count(), plan.match(/[RLUD]/g).length);
  await link(page, "Step through").click();
  await button(page, "To the end").click();
  assert.equal(await wellBoard(page), "");
});

flow(
  "a bare board with no plan says what to do in the game, and what to play meanwhile",
  async (page) => {
    await open(page, "#/solve?board=HFH/FHD/HFH");
    assert.match(await text(page, ".solution .note"), /In the game, clear what you can/);
    const { progress } = await api("solve", { board: "HFH/FHD/HFH", incoming: "use" });
    assert.equal(await drawnArrows(page.locator(".solution")), progress.plan);
    assert.equal((await drawnBoards(page.locator(".solution"))).at(-1), progress.board);
  },
);

flow("each shift's cost is the API's, and follows the play", async (page) => {
  await open(page, "#/play?menu_count=1");
  await page.getByText("The cost of every shift").click();
  const shown = () => page.locator(".worth").allTextContents();
  const expected = async (start) =>
    (await api("moves", start)).moves.map(
      ({ action, loss }) => `${action} ${loss === null ? "stuck" : loss ? `+${loss}` : "best"}`,
    );
  await eventually(shown, await expected({ menu_count: 1 }));
  await page.locator(".worth").first().click();
  await eventually(() => status(page), "1 shift so far.");
  const { state } = await api("simulate", { menu_count: 1, plan: await planOf(page) });
  await eventually(shown, await expected({ state }));
});
