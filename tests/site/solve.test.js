import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  asSentence,
  button,
  centreOf,
  swipe,
  drawnArrows,
  drawnBoards,
  field,
  hash,
  holdBack,
  link,
  text,
  wellBoard,
} from "./reading.js";

useSite();

const cell = (page, row, column) =>
  page.getByRole("button", { name: `Row ${row}, column ${column}:` });

async function solve(page, board) {
  if (board !== undefined) await field(page, "As text").fill(board);
  await button(page, "Solve").click();
  await settled(page);
}

flow(
  "a board is painted by dragging, clicking and typing, then solved and stepped through",
  async (page) => {
    await open(page, "#/solve");
    await field(page, "Width").selectOption("3");
    await field(page, "Height").selectOption("2");
    await button(page, "Clear").click();
    assert.equal(await page.locator(".solution").count(), 0);
    await page.getByRole("radio", { name: "shell" }).check();
    await cell(page, 0, 0).dragTo(cell(page, 0, 1));
    await page.getByRole("radio", { name: "circle" }).check();
    await cell(page, 0, 2).click();
    await cell(page, 1, 0).focus();
    await page.keyboard.type("oh");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("os");
    assert.equal(await hash(page), "#/solve?board=SSO/OOS");
    await solve(page);
    const { plan } = await api("solve", { board: "SSO/OOS" });
    assert.equal(await drawnArrows(page.locator(".solution")), plan);
    assert.equal(await text(page, ".badge"), "proved");
    await link(page, "Step through").click();
    await eventually(() => wellBoard(page), "SSO/OOS");
  },
);

flow("a board pasted in any of the API's forms is drawn and tidied", async (page) => {
  await open(page, "#/solve?board=HF/FH");
  await solve(page, "0 1 2\r\n1 2 0\r\n2 0 1\r\n");
  assert.equal(await hash(page), "#/solve?board=HFD/FDH/DHF");
  assert.equal(await field(page, "Width").inputValue(), "3");
  assert.equal(await cell(page, 2, 0).getAttribute("aria-label"), "Row 2, column 0: diamond");
  assert.equal((await drawnBoards(page.locator(".solution")))[0], "HFD/FDH/DHF");
});

flow("an impossible board gives its reason, and an unproved plan its bound", async (page) => {
  await open(page, "#/solve?board=DDF/DFD/HFY");
  const { reason } = await api("solve", { board: "DDF/DFD/HFY" });
  assert.equal(await text(page, ".badge"), "impossible");
  assert.ok((await text(page, ".solution .note")).toLowerCase().startsWith(`${reason.detail}.`));

  const board = "HFDCOH/DCOHFD/OHFDCO/FDCOHF/COHFDC/HDOFCY";
  const query = { board, objective: "frames" };
  await open(page, `#/solve?${new URLSearchParams(query)}`);
  const { lower_bound } = await api("solve", query);
  assert.equal(await text(page, ".badge"), "best known");
  assert.match(
    await text(page, ".solution .note"),
    new RegExp(`none takes under ${lower_bound} frames`),
  );
});

flow(
  "a bad board gets the API's own words, and markup stays text",
  async (page) => {
    await open(page, "#/solve?board=HF/FH");
    for (const board of ["HFD/FH", "<b>HF</b>", ""]) {
      await solve(page, board);
      assert.equal(
        await text(page, "[role=alert] p"),
        asSentence((await api("solve", { board })).detail),
      );
      assert.equal(await field(page, "As text").inputValue(), board);
    }
  },
  { refusals: true },
);

flow("a slow answer does not overwrite a board that was edited since", async (page) => {
  await open(page, "#/solve?board=HF/FH");
  const slow = await holdBack(page, /v1\/solve/);
  await field(page, "As text").fill("dc,cd");
  await button(page, "Solve").click();
  await slow.waiting;
  await field(page, "As text").fill("OF/FO");
  await slow.release();
  assert.equal(await field(page, "As text").inputValue(), "OF/FO");
  assert.equal(await page.locator(".solution").count(), 0);
});

flow("pasted text reaches the grid before a resize or a click can change it", async (page) => {
  await open(page, "#/solve");
  await field(page, "As text").fill("D\tD\tF\nF\tY\tH\nH\tF\tY");
  await field(page, "Width").selectOption("3");
  await field(page, "Height").selectOption("3");
  await solve(page);
  assert.equal((await drawnBoards(page.locator(".solution")))[0], "DDF/FYH/HFY");

  await field(page, "As text").fill("```\n1 2 3\n2 3 1\n3 1 2\n```");
  await cell(page, 0, 0).click();
  await eventually(() => field(page, "As text").inputValue(), "HDC/DCF/CFD");
});

flow("Solve outlasts a resize that still waits for the pasted text", async (page) => {
  await open(page, "#/solve");
  const slow = await holdBack(page, /v1\/read/);
  await field(page, "As text").fill("D D F\nF Y H\nH F Y");
  await slow.waiting;
  await field(page, "Width").selectOption("3");
  await button(page, "Solve").click();
  await slow.release();
  await page.locator(".solution").waitFor();
  assert.equal((await drawnBoards(page.locator(".solution")))[0], "DDF/FYH/HFY");
});

flow(
  "lines that already match are said to clear first, and what they leave is drawn",
  async (page) => {
    await open(page, "#/solve?board=HHH/FHF/DFD/FDF");
    const words = await text(page, ".solution .note");
    assert.match(words, /^The top row already matches and clears first\. After that, the heart/);
    const boards = await drawnBoards(page.locator(".solution"));
    assert.deepEqual(boards.slice(0, 2), ["HHH/FHF/DFD/FDF", "FHF/DFD/FDF"]);
  },
);

flow("the cursor is shown, kept through an edit, and can be moved", async (page) => {
  const marked = () => page.locator(".paint-grid .has-cursor").getAttribute("aria-label");
  await open(page, "#/solve?board=HFD/FDH/DHF");
  assert.equal(await marked(), "Row 0, column 2: diamond, under the cursor");
  await open(page, "#/solve?board=HFD/FDH/DHH&cursor=2,0&objective=frames");
  await cell(page, 2, 2).focus();
  await page.keyboard.type("f");
  assert.match(await marked(), /^Row 2, column 0/);
  await page.getByRole("radio", { name: "cursor" }).check();
  await cell(page, 1, 1).click();
  await solve(page);
  assert.equal(await hash(page), "#/solve?board=HFD/FDH/DHF&cursor=1,1&objective=frames");
  await button(page, "Unset the cursor").click();
  await eventually(() => hash(page), "#/solve?board=HFD/FDH/DHF&objective=frames");
  await button(page, "Undo").click();
  await field(page, "Height").selectOption("1");
  await eventually(() => hash(page), "#/solve?board=HFD&objective=frames");
});

flow(
  "Ctrl+V on the grid pastes a board, as a Markdown table too",
  async (page) => {
    await open(page, "#/solve?board=HF/FH");
    await page.evaluate(() => navigator.clipboard.writeText("| D | C |\n|---|---|\n| C | D |"));
    await cell(page, 0, 0).focus();
    await page.keyboard.press("Control+v");
    await eventually(() => cell(page, 1, 0).getAttribute("aria-label"), /check/);
    await button(page, "Undo").click();
    assert.equal(await field(page, "As text").inputValue(), "HF/FH");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

flow("every change can be undone, and a stray selection makes none", async (page) => {
  const board = () => field(page, "As text").inputValue();
  await open(page, "#/solve?board=FDC/DCF");
  const [from, to] = [await centreOf(field(page, "As text")), await centreOf(cell(page, 0, 1))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 10 });
  await page.mouse.up();
  assert.equal(await board(), "FDC/DCF");

  await cell(page, 0, 0).dragTo(cell(page, 0, 1));
  await field(page, "Width").selectOption("2");
  await button(page, "Clear").click();
  await solve(page);
  assert.match(await text(page, "[role=alert]"), /^Paint row 0, column 0, and 3 more cells/);
  for (const earlier of ["HH/DC", "HHC/DCF", "FDC/DCF"]) {
    await button(page, "Undo").click();
    assert.equal(await board(), earlier);
  }
  assert.equal(await button(page, "Undo").isDisabled(), true);
});

flow(
  "on a phone a swipe over the grid scrolls, and a tap paints",
  async (page) => {
    await open(page, "#/solve?board=FDC/DCF/CFD");
    await swipe(page, await centreOf(cell(page, 2, 1)), await centreOf(cell(page, 0, 1)));
    await eventually(() => page.evaluate(() => scrollY > 0), true);
    assert.equal(await field(page, "As text").inputValue(), "FDC/DCF/CFD");
    await open(page, "#/solve?board=FDC/DCF/CFD");
    await cell(page, 0, 0).tap();
    await eventually(() => hash(page), "#/solve?board=HDC/DCF/CFD");
  },
  PHONE,
);

flow(
  "paste and undo work after a brush or a size is chosen",
  async (page) => {
    const board = () => field(page, "As text").inputValue();
    await open(page, "#/solve?board=HF/FH");
    await page.evaluate(() => navigator.clipboard.writeText("DO/OD"));
    await page.locator(".palette input").nth(1).click();
    await page.keyboard.press("Control+v");
    await eventually(board, "DO/OD");
    await page.keyboard.press("Control+z");
    await eventually(board, "HF/FH");
    await field(page, "Width").focus();
    await field(page, "Width").selectOption("3");
    await eventually(board, "HF./FH.");
    await page.keyboard.press("Control+z");
    await eventually(board, "HF/FH");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);
