import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
import {
  button,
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
  assert.equal((await text(page, ".solution .note")).toLowerCase(), `${reason.detail}.`);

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
      assert.equal(await text(page, "[role=alert]"), (await api("solve", { board })).detail);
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
