// The sheet that a runner owns.

import assert from "node:assert/strict";
import { api, eventually, flow, moveTo, open, settled, useSite } from "./harness.js";
import {
  isOnScreen,
  button,
  downloaded,
  drawnArrows,
  field,
  figures,
  link,
  storedRecords,
  text,
} from "./reading.js";

useSite();

const RUN = { menu_count: 120, last_round: 2, steer: "safe" };
const ROUTE = `#/route?${new URLSearchParams(RUN)}`;
const tab = (page, name) => page.locator("nav").getByRole("link", { name });
const notice = (page, start) => page.locator(".notice p", { hasText: start }).innerText();
const plans = async (page) => (
  await settled(page),
  page.locator(".stage figcaption").allInnerTexts()
);

async function adopt(page) {
  await button(page, "Make this my sheet").click();
  await notice(page, "This is your sheet.");
  return (await storedRecords(page)).sheet;
}

flow(
  "no link and no setting changes my sheet, until I have seen the difference and agree",
  async (page) => {
    await open(page, ROUTE);
    assert.equal(await storedRecords(page), null);
    const mine = await adopt(page);
    const [before, learnt] = [await storedRecords(page), await plans(page)];
    const { start, next } = await api("simulate", { menu_count: 198, plan: "R1 R3" });
    for (const view of [
      "start",
      "aim",
      "drill",
      "clock",
      "follow",
      "live",
      "counts",
      "play",
      "solve",
    ]) {
      await moveTo(page, `#/${view}?menu_count=7&think=21`);
    }
    await moveTo(
      page,
      `#/identify?menu_count=120&last_round=1&board=${start.board}&board=${next.board}`,
    );
    await moveTo(page, `${ROUTE}&think=40`);
    assert.deepEqual(await storedRecords(page), before);
    const [ours, theirs] = await Promise.all(
      [RUN, { ...RUN, think: 40 }].map((it) => api("route", it)),
    );
    const differing = ours.stages.filter(
      (it, index) => it.cued_plan !== theirs.stages[index].cued_plan,
    );
    assert.match(
      await notice(page, "This is not"),
      new RegExp(` ${differing.length} stages would differ from yours`),
    );

    await link(page, "Open my sheet").click();
    await notice(page, "This is your sheet.");
    await field(page, "You think for").selectOption("40");
    assert.deepEqual(await plans(page), learnt);
    const { chance } = await api("route", { menu_count: 120, think: 40, sheet: mine.text });
    assert.equal((await figures(page.locator(".summary"))).Chance, `${Math.floor(100 * chance)}%`);
    const menu_count = (await text(page, ".comparison")).match(/Menu count\s+120\s+(\d+)/)[1];
    const best = await api("route", { ...RUN, think: 40, menu_count });
    const chances = [chance, best.chance].map((it) => `${Math.floor(100 * it)}%`);
    assert.match(await text(page, ".comparison"), new RegExp(`Chance\\s+${chances.join("\\s+")}`));
    // This runner never gets as far as Round 2, but still has all of the sheet.
    await field(page, "You think for").selectOption("180");
    assert.deepEqual(await plans(page), learnt);
    assert.deepEqual((await storedRecords(page)).sheet, mine);

    await moveTo(page, `${ROUTE}&think=40`);
    assert.notEqual((await adopt(page)).text, mine.text);
    await page.reload();
    await link(page, "Look at my former sheet").click();
    assert.deepEqual(await adopt(page), mine);
  },
);

flow(
  "an edited plan is the one that the drill, the clock, Run and Aim use",
  async (page) => {
    await open(page, ROUTE);
    await button(page, "Edit 1-1").click();
    await field(page, "Plan for 1-1").fill("r1");
    await button(page, "Try it").click();
    assert.match(await text(page, "[role=alert]"), /^From count 120, the sheet stops at 1-1: /);
    await field(page, "Plan for 1-1").fill(" l0, l2 ");
    await button(page, "Try it").click();
    await eventually(() => drawnArrows(page.locator(".stage").first()), "L0 L2");
    const { text: sheet } = await adopt(page);

    await link(page, "Drill").click();
    await eventually(() => drawnArrows(page.locator(".lessons .stage").first()), "L0 L2");
    await tab(page, "Practise").click();
    await eventually(() => text(page, ".live .plan-line"), "L0 L2");
    await tab(page, "Run").click();
    await eventually(() => drawnArrows(page.locator(".fitted")), "L0 L2");
    await tab(page, "Aim").click();
    const { first, last } = (await api("route", { menu_count: 120, sheet })).plan_window;
    assert.match(await text(page, ".timer .press"), new RegExp(`${first}–${last}`));
  },
  { refusals: true },
);

flow(
  "a sheet that is saved as text, or as CSV, can be pasted on any other's page",
  async (page) => {
    const editor = () => page.getByText("Edit, paste or share a whole sheet").click();
    const paste = async (sheet) => {
      await editor();
      await field(page, "The sheet as text").fill(sheet);
      await button(page, "Try this sheet").click();
      await notice(page, "This is your sheet.");
    };
    await open(page, `#/route?menu_count=198&speed=low&think=40`);
    await adopt(page);
    await editor();
    const [saved, table] = [await downloaded(page, "Save as text"), await downloaded(page, "CSV")];
    await moveTo(page, "#/route?menu_count=1");
    await paste(`\r\n${saved.text.replaceAll("\n", "\r\n")}`);
    await moveTo(page, "#/route?menu_count=198&speed=low&think=20");
    await paste(table.text);
  },
);

flow(
  "an edit keeps the later plans that still fit, and says which did not",
  async (page) => {
    const edit = async (name, plan) => {
      await button(page, `Edit ${name}`).click();
      await field(page, `Plan for ${name}`).fill(plan);
      await button(page, "Try it").click();
      return notice(page, `${name} is now ${plan}.`);
    };
    await open(page, ROUTE);
    assert.doesNotMatch(await edit("1-3", "D3 D1"), /later boards/);
    assert.match(
      await edit("1-2", "U2 D1 R0"),
      /It changes later boards, so \d+ stages? from 1-[56] on/,
    );
    assert.equal(await isOnScreen(button(page, "Make this my sheet")), true);
    assert.equal(await drawnArrows(page.locator(".stage").nth(2)), "D3 D1");
  },
  { refusals: true },
);

flow("the offer to keep a sheet follows what another tab has done", async (page) => {
  await open(page, "#/route?menu_count=198");
  const other = await page.context().newPage();
  await open(other, ROUTE);
  await adopt(other);
  assert.match(await notice(page, "This is not your sheet"), /\d+ stages would differ/);
});
