// Recovering from a failure, a hang or a bad link.

import assert from "node:assert/strict";
import { eventually, flow, moveTo, open, settled, useSite } from "./harness.js";
import { button, downloaded, field, hash, link, press, failFirst, text } from "./reading.js";

useSite();

const hang = () => {};

flow(
  "a busy service is waited for as long as it asks, and a broken proxy can be tried again",
  async (page) => {
    const times = [];
    const reply = (answer) => (route) => (times.push(Date.now()), route.fulfill(answer));
    await failFirst(
      page,
      /v1\/solve/,
      reply({
        status: 503,
        headers: { "retry-after": "2" },
        json: { code: "busy", detail: "full" },
      }),
      reply({ status: 502, body: "<h1>Bad Gateway</h1>" }),
    );
    const opening = open(page, "#/solve?board=HF/FH");
    await page.getByText(/^The service is busy. Trying again in [12] s/).waitFor();
    await opening;
    assert.ok(times[1] - times[0] >= 2000);
    assert.equal(await text(page, "#busy"), "");
    assert.match(await text(page, "[role=alert] p"), /HTTP 502/);
    await button(page, "Try again").click();
    await page.locator(".solution").waitFor();
  },
  { refusals: true },
);

flow("a view that hangs can be cancelled and tried again", async (page) => {
  await open(page, "#/solve?board=HF/FH");
  await failFirst(page, /v1\/solve/, hang);
  await field(page, "Effort").selectOption("quick");
  await button(page, "Cancel").click();
  await button(page, "Try again").click();
  assert.equal(await text(page, ".solution .badge"), "proved");
});

flow("a shift that hangs can be cancelled and tried again, and play goes on", async (page) => {
  await open(page, "#/play?menu_count=1");
  await failFirst(page, /simulate/, hang);
  await press(page, "d", "d");
  await button(page, "Cancel").click();
  await button(page, "Try again").click();
  await eventually(() => hash(page), "#/play?menu_count=1&plan=R1");
  await press(page, "a");
  await eventually(() => hash(page), "#/play?menu_count=1&plan=R1+L1");
});

flow(
  "a download that fails says so, and can be tried again",
  async (page) => {
    for (const address of ["#/counts", "#/route?menu_count=198"]) {
      await open(page, address);
      await failFirst(page, /format=csv/, (route) => route.abort());
      await button(page, "CSV").click();
      assert.equal(await text(page, "[role=alert] p"), "The service cannot be reached.");
      assert.match((await downloaded(page, "Try again")).text, /shifts,frames/);
    }
  },
  { refusals: true },
);

flow(
  "every refused link has a repair that works",
  async (page) => {
    await open(page, "#/guide");
    for (const [broken, repaired] of Object.entries({
      "#/route?state=1AQEBXgUAAA": "#/route",
      "#/route?menu_count=1&plan=ZZ": "#/route?menu_count=1",
      "#/route?menu_count=1&round=0": "#/route?menu_count=1",
      "#/counts?round=0&speed=high": "#/counts?speed=high",
      "#/play?menu_count=1&round=0": "#/play?menu_count=1",
      "#/watch?menu_count=1&plan=R6": "#/watch?menu_count=1",
      "#/solve?board=HF/FH&cursor=5,5": "#/solve?board=HF/FH",
      "#/follow?trail=t1damaged&last_round=1": "#/follow?last_round=1",
    })) {
      await moveTo(page, broken);
      await page.getByRole("alert").getByRole("link").first().click();
      await eventually(() => hash(page), repaired);
      await eventually(() => page.locator(".region .card").first().isVisible(), true);
      assert.equal(await page.getByRole("alert").count(), 0, broken);
    }
  },
  { refusals: true },
);

flow(
  "Start afresh leads to the sheet that a newcomer meets",
  async (page) => {
    await open(page, "#/route?menu_count=1&round=0");
    assert.equal(
      await link(page, "Start afresh").getAttribute("href"),
      "#/route?last_round=10&objective=frames&steer=safe",
    );
  },
  { refusals: true },
);

flow("a link that steers for a TAS need not name its only objective", async (page) => {
  await open(page, "#/route?menu_count=40&steer=hurry");
  assert.equal(await text(page, "h1"), "Route sheet from count 40");
});

flow("a held key stays under Safari's limit, and the address catches up", async (page) => {
  await page.addInitScript(() => {
    const replace = history.replaceState.bind(history);
    window.rewrites = 0;
    history.replaceState = (...parts) => (window.rewrites++, replace(...parts));
  });
  await open(page, "#/watch?menu_count=1&plan=L0+L2");
  await page.evaluate(() => {
    const keys = [...Array(150).fill(["ArrowRight", "ArrowLeft"]).flat(), "ArrowRight"];
    for (const key of keys) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await eventually(() => hash(page), "#/watch?menu_count=1&plan=L0+L2&step=1");
  await settled(page);
  assert.ok((await page.evaluate(() => window.rewrites)) < 50);
});
