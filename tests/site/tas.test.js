// What only a TAS author asks of the site.

import assert from "node:assert/strict";
import { api, eventually, flow, open, settled, useSite } from "./harness.js";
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
