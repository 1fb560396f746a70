// What holds for every view: links, errors, accessibility, phones and themes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { PHONE, api, eventually, flow, open, settled, useSite } from "./harness.js";
import { button, field, hash, holdBack, link, spoilFirst, text } from "./reading.js";

useSite();

/** Links that people may have kept, and the title that each opens. Add to these; never edit one. */
const KEPT_LINKS = {
  "#/counts?round=2&last_round=3&speed=high&objective=frames&min_window=2&sort=window&order=down":
    "When do I press Start?",
  "#/route?menu_count=198&objective=frames": "Route sheet from count 198",
  "#/route?state=1AQEBXgUAAAAAAMwU&plan=L0+L2": "Route sheet from stage 1-1",
  "#/watch?menu_count=1&plan=L0+L2&step=1": "Step through stage 1-1",
  "#/play?board=HFD/FDH/DHF&cursor=0,0&plan=R0": "Play a board",
  "#/solve?board=HFD/FDH/DHF&objective=frames&effort=quick": "Solve any board",
  "#/identify?board=FCFC/CFCF/FCFC/CFCF&board=H../.../..%2E": "Which run am I on?",
  "#/guide": "Guide",
};

flow("every link in the manual is a kept link, and opens", async (page) => {
  const documented = readFileSync("docs/site.md", "utf8").match(/(?<=^\/)#\/\S+/gm);
  assert.deepEqual(documented, Object.keys(KEPT_LINKS));
  for (const [kept, title] of Object.entries(KEPT_LINKS)) {
    await open(page, kept);
    assert.equal(await text(page, "h1"), title);
    assert.equal(await page.getByRole("alert").count(), 0, kept);
    assert.equal(await page.title(), `${title} · Yoshi's Cookie routes`);
  }
  assert.match(await text(page, "footer"), /not affiliated with or endorsed by Nintendo/);
});

for (const [name, options] of Object.entries({
  "a light desktop": {},
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  flow(
    `on ${name}, every view passes axe and fits the screen`,
    async (page) => {
      for (const kept of Object.keys(KEPT_LINKS)) {
        await open(page, kept);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() =>
          window.axe.run({ resultTypes: ["violations"] }),
        );
        const faults = violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        );
        assert.deepEqual(faults, [], kept);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= page.viewportSize().width, `${kept} is ${width} wide`);
      }
    },
    options,
  );
}

flow(
  "a bad link gets the API's own words, as text",
  async (page) => {
    const markup = "<img src=x>";
    for (const [view, path, query] of [
      ["counts", "routes", { round: 11 }],
      ["counts", "routes", { speed: markup }],
      ["route", "route", { state: "nonsense" }],
      ["watch", "simulate", { menu_count: 1, plan: "Q1" }],
      ["play", "solve", { menu_count: 1, board: "HF/FH" }],
      ["identify", "identify", { round: "x", board: "." }],
    ]) {
      await open(page, `#/${view}?${new URLSearchParams(query)}`);
      assert.equal(await text(page, "[role=alert]"), (await api(path, query)).detail);
      assert.equal(await page.locator("img").count(), 0);
    }
    await open(page, "#/constructor");
    assert.equal(await text(page, "h1"), "No such view");
  },
  { refusals: true },
);

flow(
  "a busy service and a broken proxy can be tried again",
  async (page) => {
    const json = { status: 503, code: "busy", detail: "the queue is full" };
    await spoilFirst(
      page,
      /v1\/solve/,
      (route) => route.fulfill({ status: 503, json }),
      (route) => route.fulfill({ status: 502, body: "<h1>Bad Gateway</h1>" }),
    );
    await open(page, "#/solve?board=HF/FH");
    assert.equal(await text(page, "[role=alert] p"), json.detail);
    await button(page, "Try again").click();
    await eventually(() => text(page, "[role=alert] p"), /HTTP 502/);
    await button(page, "Try again").click();
    await page.locator(".solution").waitFor();
  },
  { refusals: true },
);

flow("a view that was left cannot touch the next one, and its tab remembers it", async (page) => {
  await open(page, "#/solve?board=HF/FH");
  const slow = await holdBack(page, /v1\/solve/);
  await field(page, "Effort").selectOption("quick");
  await slow.waiting;
  await link(page, "Guide").click();
  await eventually(() => text(page, "h1:focus"), "Guide");
  await slow.release();
  assert.equal(await hash(page), "#/guide");
  assert.equal(await link(page, "Solve").getAttribute("href"), "#/solve?board=HF/FH&effort=quick");
});

flow(
  "the theme follows the system until it is switched, and the link can be copied",
  async (page) => {
    const isDark = () =>
      page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
    await open(page, "#/guide");
    assert.equal(await isDark(), true);
    await button(page, "Switch light and dark").click();
    await page.reload();
    await settled(page);
    assert.equal(await isDark(), false);
    await button(page, "Copy a link to this view").click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText()), page.url());
  },
  { colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] },
);

flow("the harness sees errors, policy violations and outside requests", async (page, trouble) => {
  await open(page, "#/guide");
  await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
    setTimeout(() => {
      throw new Error("uncaught");
    });
  });
  // The request is answered here, so nothing leaves the browser.
  await page.route("http://outside.invalid/", (route) => route.fulfill({ body: "" }));
  const has = (word) => () => trouble.some((it) => it.includes(word));
  await eventually(has("uncaught"), true);
  await eventually(has("policy: script-src"), true);
  await page.goto("http://outside.invalid/");
  await eventually(has("outside: "), true);
  trouble.length = 0;
});
