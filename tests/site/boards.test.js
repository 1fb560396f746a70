// The catalogue of boards, and a board's page.

import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";

useSite();

const shownIds = (page) =>
  page
    .locator(".catalogue a")
    .evaluateAll((links) =>
      links.map((it) => new URLSearchParams(it.hash.split("?")[1]).get("id")),
    );
const ids = (patterns) => patterns.map(({ id }) => id);
const choose = (page, label, value) => page.getByLabel(label, { exact: true }).selectOption(value);

flow("the list is filtered and sorted, and its link keeps the choices", async (page) => {
  await open(page, "#/route?menu_count=198&round=3");
  await page.getByRole("link", { name: "Boards" }).click();
  const all = (await api("patterns")).patterns;
  await eventually(() => shownIds(page), ids(all.slice(0, 48)));
  await page.getByRole("button", { name: "Show more" }).click();
  assert.deepEqual(await shownIds(page), ids(all.slice(0, 96)));

  await choose(page, "Round", "1");
  await choose(page, "Size", "3x3");
  await choose(page, "Sort by", "frames");
  await choose(page, "Order", "down");
  const small = (await api("patterns", { round: 1 })).patterns.filter((it) => it.width === 3);
  const frames = (it) => it.fewest_frames.frames ?? -1;
  const expected = ids(small.toSorted((a, b) => frames(b) - frames(a)).slice(0, 48));
  assert.deepEqual(await shownIds(page), expected);
  await page.reload();
  await settled(page);
  assert.equal(await page.getByLabel("Round").inputValue(), "1");
  assert.deepEqual(await shownIds(page), expected);

  await choose(page, "Dead", "1");
  assert.deepEqual(await shownIds(page), ids(small.filter((it) => it.dead)));
  await choose(page, "Kinds", "5");
  await page.getByRole("link", { name: "Show every board" }).click();
  await eventually(() => shownIds(page), ids(all.slice(0, 48)));
});

flow(
  "a board's page has its plans, and leads to Solve and to practice",
  async (page) => {
    const board = await api("patterns/HFHF-DHDH-FDFD-HFHF", { round: 2 });
    await open(page, "#/boards?round=2&stage=1");
    await page.locator(`a[href*="${board.id}"]`).click();
    const plans = () => page.locator(".solution figcaption").allTextContents();
    await eventually(plans, [board.fewest_shifts.plan, board.fewest_frames.plan]);
    const places = board.stages.map((it) => `${it.round}-${it.stage}${it.deals} of 256`);
    assert.deepEqual(await page.locator(".places li").allTextContents(), places);

    await page.getByRole("main").getByRole("link", { name: "Solve" }).click();
    await page.getByRole("heading", { name: "The plan", exact: true }).waitFor();
    assert.deepEqual(await plans(), [board.fewest_shifts.plan]);
    await page.goBack();
    const clock = page.getByRole("link", { name: "Play it against the clock" });
    assert.match(await clock.getAttribute("href"), RegExp(`^#/clock\\?state=${board.state}`));

    await open(page, "#/boards?id=hfhf-fhfh-hfhf-fhfd");
    await page.getByRole("main").getByRole("link", { name: "Solve" }).click();
    await page.getByRole("heading", { name: "The plan by hand" }).waitFor();
  },
  PHONE,
);
