// The first page, and the choices that go from view to view.

import assert from "node:assert/strict";
import { api, eventually, flow, moveTo, open, settled, useSite } from "./harness.js";
import { field, figures, hash, link, nameOf, text } from "./reading.js";

useSite();

const tab = (page, name) => page.locator("nav").getByRole("link", { name });

flow("a newcomer meets the safe sheet and its chance, and keeps their choices", async (page) => {
  await open(page, "");
  assert.match(await text(page, ".heading p"), /NES, USA release/);
  const { chance } = await api("route", { menu_count: 120, last_round: 10, steer: "safe" });
  assert.equal((await figures(page)).Chance, `${Math.floor(100 * chance)}%`);
  assert.doesNotMatch(await page.locator("main").innerText(), /mod 256/);

  await field(page, "To round").selectOption("2");
  await field(page, "From round").selectOption("2");
  await field(page, "Speed").selectOption("low");
  await field(page, "You think for").selectOption("30");
  await settled(page);
  assert.match(await text(page, ".console"), /set Round 2 and low speed/);
  const keeps = async () => {
    await settled(page);
    for (const part of ["round=2", "speed=low", "think=30"])
      assert.ok((await hash(page)).includes(part), await hash(page));
  };
  await link(page, "Choose another count on the map").click();
  await page.locator(".map").waitFor();
  await keeps();
  for (const step of ["Aim", "Learn the sheet", "Drill its boards", "Practise", "Follow a run"]) {
    await tab(page, "Guide").click();
    await page.locator(".first-steps").getByRole("link", { name: step }).click();
    await eventually(() => page.locator(".first-steps").count(), 0);
    await keeps();
  }
});

flow("a pace that is too slow gets the same advice everywhere", async (page) => {
  const run = { round: 10, objective: "frames", steer: "cues", pace: 50 };
  const advice = /You would get through at 0\.\d+ s a shift, or at your own pace on low speed\.$/;
  await open(page, "#/guide");
  for (const view of ["counts", "drill", "clock", "aim", "route"]) {
    await moveTo(page, `#/${view}?menu_count=85&${new URLSearchParams(run)}`);
    assert.match(await text(page, ".notice p"), advice, view);
  }
  await page.getByRole("link", { name: /^Take 0/ }).click();
  const chosen = () => field(page, "Longest pause").locator(":checked").innerText();
  await eventually(chosen, /^0\.[0-7]\d s a shift$/);
  await page.goBack();
  await link(page, "Choose low speed").click();
  await eventually(() => page.locator(".stage").count(), 10);
});

flow("every view recommends one count, which follows the settings", async (page) => {
  await open(page, "#/start?menu_count=120&last_round=2");
  await field(page, "To round").selectOption("3");
  await field(page, "You think for").selectOption("40");
  await settled(page);
  const count = (await text(page, ".press")).match(
    /^Aim for (\d+)\. .* up to \d\d frames early or \d\d late/,
  )[1];
  for (const [name, selector, expected] of [
    ["Counts", ".map .best", count],
    ["Aim", ".press", new RegExp(`^Aim for ${count}\\.`)],
    ["Learn", "h1", `Route sheet from count ${count}`],
  ]) {
    await tab(page, name).click();
    await eventually(() => text(page, selector), expected);
  }
  await tab(page, "Run").click();
  const live = link(page, "Let Live follow this run from the screen");
  await eventually(() => live.getAttribute("href"), new RegExp(`menu_count=${count}&`));
});

flow("a slow player is told how far they get, and each offer is kept", async (page) => {
  await open(page, "#/start?last_round=2");
  await field(page, "You think for").selectOption({ label: "3.00 s a shift" });
  await settled(page);
  const reach = (await text(page, ".slow h2")).match(
    /^You can expect to get through (\d+-\d+)$/,
  )[1];
  assert.doesNotMatch(await text(page, "main"), /The safe sheet|Aim for|under 0.1%/);
  // In Round 1 the game's lines come sooner at low speed.
  await eventually(
    () => text(page, ".slow ul"),
    /Round 1 alone[^]*low speed would not get you further[^]*Pause to read[^]*Open Live/,
  );

  await moveTo(page, "#/route?last_round=2&think=180");
  const menu_count = (await text(page, "h1")).match(/\d+/)[0];
  assert.equal(
    reach,
    nameOf((await api("route", { menu_count, last_round: 2, think: 180 })).reach),
  );
  assert.equal(await page.locator(".stage").count(), 10);
  await link(page, "Play Round 1 alone").click();
  await eventually(() => tab(page, "Aim").getAttribute("href"), "#/aim?last_round=1&think=180");
});

flow("low speed is offered where it gets further", async (page) => {
  await open(page, "#/route?menu_count=120&last_round=4&think=60");
  await eventually(() => text(page, ".slow ul"), /low speed would get you through \d+-\d+/);
  const { reach } = await api("route", {
    menu_count: 120,
    last_round: 4,
    think: 60,
    speed: "low",
  });
  assert.match(
    await text(page, ".slow ul"),
    new RegExp(`through ${nameOf(reach)}\\.\\s+Choose low speed`),
  );
});
