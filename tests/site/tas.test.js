// What only a TAS author asks of the site.

import assert from "node:assert/strict";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import { button, field, figures, hash, link, text } from "./reading.js";

useSite();

const TAS = { objective: "frames", steer: "hurry", until: "last_press" };
const lastPress = async (scope) => Number((await figures(scope))["Last press"].replace(",", ""));

flow("a run is timed to its last press, from the counts to its last stage", async (page) => {
  await open(page, "#/counts?steer=hurry");
  await field(page, "Timed to").selectOption("The last press");
  await settled(page);
  const [best] = (await api("routes", TAS)).routes;
  assert.equal(await text(page, "td.last_press"), best.last_press.toLocaleString("en"));
  await link(page, "Open its route sheet").click();
  await settled(page);
  assert.equal(await lastPress(page.locator(".summary")), best.last_press);

  const { state, plan } = (await api("route", { menu_count: best.menu_count, ...TAS })).stages[9];
  await link(page, "Step through 1-10").click();
  await settled(page);
  const { last_press } = await api("simulate", { state, plan });
  assert.equal(await lastPress(page.locator(".about")), last_press);
});

flow("a goal that has no last press drops it", async (page) => {
  await open(page, "#/route?menu_count=49&objective=frames&until=last_press");
  await page.getByText("Safe", { exact: true }).click();
  await settled(page);
  assert.doesNotMatch(await hash(page), /until/);
  assert.equal(await field(page, "Timed to").isVisible(), false);
});

flow("a review tells of a pause by itself, and of the last press", async (page) => {
  const start = { menu_count: 1, objective: "frames", until: "last_press" };
  const { last_press } = await api("solve", start);
  const pause = "|0|....T...|||\n|0|........|||\n|0|....T...|||\n";
  await open(page, "#/watch?menu_count=1&objective=frames&until=last_press");
  await page.getByText("Review your own inputs").click();
  await field(page, "Pad lines").fill(pause + (await api("solve", { ...start, format: "fm2" })));
  await button(page, "Review").click();
  await eventually(() => text(page, ".about h2"), "Your inputs");
  const words = await text(page, ".review");
  assert.match(words, new RegExp(`last press on frame ${last_press + 3}, 3 frames behind`));
  assert.match(words, /They pause for 3 frames from movie frame 0, which counts against no step/);
  assert.equal(await page.locator(".step", { hasText: "loses" }).count(), 0);
});

/** A movie of our steered Round 1, in which the wait that steers 1-5 is 7 frames too long. */
async function steeredMovie() {
  const { stages } = await api("route", { menu_count: 49, steer: "hurry" });
  const idle = "|0|........|........||\n";
  const screens = `${idle.repeat(200)}|0|.......A|........||\n${idle.repeat(20)}`;
  const inputs = stages.map(({ state, plan }) =>
    api("simulate", { state, plan: plan.replace("W38", "W45"), format: "fm2" }),
  );
  return screens + (await Promise.all(inputs)).join(screens);
}

flow(
  "a dropped movie is reviewed whole, and each stage tells steering from waste",
  async (page) => {
    const movie = await steeredMovie();
    await open(page, "#/watch?menu_count=49");
    await page.getByText("Review your own inputs").click();
    await field(page, "Pad lines").fill(movie.slice(0, movie.indexOf("\n", 20_000)));
    await button(page, "Review").click();
    await eventually(() => text(page, ".about .notice p"), /seems to begin on frame 221\./);
    await link(page, "Review the whole movie").click();
    await button(page, "Choose a movie").waitFor();

    const other = { name: "other.fm2", mimeType: "", buffer: Buffer.from("|0|R.......|||") };
    await page.locator("input[type=file]").setInputFiles(other);
    await eventually(() => text(page, "[role=alert] p"), /^Nothing fits/);
    await page.evaluate((content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], "<b>run.fm2"));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }, movie);
    await eventually(() => text(page, ".movie-summary h2"), "<b>run.fm2");
    const totals = await figures(page.locator(".movie-summary"));
    assert.deepEqual(totals, { Stages: "10", Wasted: "6", Steering: "39" });
    assert.match(await text(page, ".movie-summary p"), /^Our rules held through 1-10: 10 stages/);
    const advice = await page.locator("td.advice").allTextContents();
    assert.match(advice.join(""), /^Play B L0 W38 R2\. The quickest plan leads to [^.]+ 1-6\.$/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await button(page, "1-5").click();
    await eventually(
      () => text(page, ".review"),
      /The next deal costs 39 of those, so 6 are wasted/,
    );
    assert.match(await text(page, ".about .note"), /another board in 1-6.* is B L0 W38 R2, in/);
    assert.match((await page.locator(".finding").allInnerTexts()).join(), /spends \d+ frames on/);
    await page.goBack();
    await eventually(() => text(page, ".movie-summary h2"), "<b>run.fm2");
  },
  { refusals: true, ...PHONE },
);
