// What holds for every view: links, previews, errors, accessibility, phones and themes. These tests
// go through nginx, under a sub-path.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import axe from "axe-core";
import {
  PHONE,
  api,
  eventually,
  flow,
  moveTo,
  open,
  settled,
  siteAddress,
  startServer,
  useSite,
} from "./harness.js";
import { assertPreviewed, tagsOf } from "./previews.js";
import { button, field, hash, holdBack, link, text } from "./reading.js";

useSite({ underSubPath: true });

/** Links that people may have kept, and the title that each opens. Add to these; never edit one. */
const KEPT_LINKS = {
  "#/counts?round=2&last_round=3&speed=high&objective=frames&min_window=2&sort=window&order=down":
    "When do I press Start?",
  "#/route?menu_count=198&objective=frames": "Route sheet from count 198",
  "#/route?state=1AQEBXgUAAAAAAMwU&plan=L0+L2": "Route sheet from stage 1-1",
  "#/watch?menu_count=1&plan=L0+L2&step=1": "Step through stage 1-1",
  "#/play?board=HFD/FDH/DHF&cursor=0,0&plan=R0": "Play a board",
  "#/solve?board=HFD/FDH/DHF&objective=frames&effort=quick": "Solve any board",
  "#/identify?board=FCFC/CFCF/FCFC/CFCF&board=H../.../..%2E": "Follow a run",
  "#/guide": "Guide",
  "#/route?menu_count=85&objective=frames&steer=cues&pace=30": "Route sheet from count 85",
  "#/drill?menu_count=198": "The boards to learn",
  "#/play?state=1AQEBXgUAAAAAAMwU&sheet=menu_count%3D1": "Play stage 1-1",
  "#/identify?round=2&stage=3": "Follow a run",
  "#/start?menu_count=120&speed=low": "Know every board before it comes",
  "#/aim?menu_count=120&lead=long": "Hit the count",
  "#/follow?menu_count=120&spread=10&board=OFOF/FOFO": "Follow a run",
  "#/follow?round=4&stage=3&board=FDCHD/DFHDH&now=HFD/FDH": "Follow a run",
  "#/clock?menu_count=120&from=1-2&to=1-5": "Practise stage 1-2",
  "#/drill?menu_count=120&steer=safe&at=1-2&played=1": "The boards to learn",
  "#/route?menu_count=49&steer=hurry&until=last_press": "Route sheet from count 49",
  "#/live?menu_count=120&at=2-3": "Play with a live coach",
  "#/boards?round=1&size=3x3&dead=0&sort=frames&order=down": "Boards",
  "#/boards?id=HFHF-DHDH-FDFD-HFHF&round=2": "One board",
  "#/route?menu_count=120&sheet=1-1+L0+L2": "Route sheet from count 120",
  "#/movie?until=last_press": "Review a movie",
};

async function assertAccessible(page, name) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const faults = violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
  );
  assert.deepEqual(faults, [], name);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} is ${width} wide`);
}

async function assertKept(page, kept) {
  assert.equal(await page.locator("h1").textContent(), KEPT_LINKS[kept]);
  assert.equal(await page.getByRole("alert").count(), 0, kept);
  assert.equal(await page.title(), `${KEPT_LINKS[kept]} · Yoshi's Cookie routes`);
  await assertAccessible(page, kept);
}

flow("every link in the manual is kept, passes axe and agrees with its preview", async (page) => {
  const documented = readFileSync("docs/site.md", "utf8").match(/(?<=^\/)#\/\S+/gm);
  assert.deepEqual(documented, Object.keys(KEPT_LINKS));
  await open(page, "#/guide");
  for (const kept of documented) {
    await moveTo(page, kept);
    await assertKept(page, kept);
    await assertPreviewed(page, kept);
  }
  assert.match(await text(page, "footer"), /not affiliated with or endorsed by Nintendo/);
});

flow(
  "every view opens without a #, and on a dark phone every kept link passes axe and fits",
  async (page) => {
    const loaded = new Set();
    for (const kept of Object.keys(KEPT_LINKS)) {
      // Loading the site is slow, so only each view's first link does that.
      const [view] = kept.split("?");
      await (loaded.has(view) ? moveTo(page, kept) : open(page, kept.slice(2)));
      loaded.add(view);
      await assertKept(page, kept);
      const [base, opened] = (await page.evaluate(() => location.href)).split("#/");
      assert.equal(base, siteAddress(""));
      // A view may add to its link, and `identify` becomes a followed run.
      const partsOf = (it) => it.replace("#/", "").split(/[?&]/);
      const lost = partsOf(kept).filter((part) => !partsOf(opened).includes(part));
      if (!kept.startsWith("#/identify")) assert.deepEqual(lost, [], opened);
    }
    // An expert plan's captions have dozens of waits in a row.
    await moveTo(page, "#/solve?menu_count=3&round=11&incoming=use&effort=quick");
    await assertAccessible(page, "an expert plan");
  },
  { ...PHONE, colorScheme: "dark" },
);

flow("a preview follows its page through searches, defaults and every parameter", async (page) => {
  const { stages } = await api("route", { menu_count: 120, steer: "safe" });
  const cued = stages.find(({ cues }) => cues.length > 0);
  const own = `# Made for steer=safe\n${await api("route", { menu_count: 120, steer: "safe", format: "text" })}`;
  const sheet = encodeURIComponent("menu_count=120&steer=safe");
  await open(page, "#/guide");
  for (const path of [
    "#/solve",
    "#/solve?menu_count=3&round=11&effort=quick",
    "#/solve?board=FCFC/CFCF/FCFC/CFCF&cursor=3,3&objective=frames",
    "#/solve?board=HFH/FHD/HFH",
    `#/watch?state=${cued.state}&sheet=${sheet}`,
    "#/boards?id=HFHF-FHFH-HFHF-FHFD",
    "#/watch?round=3",
    "#/route?round=2",
    "#/counts?steer=safe",
    "#/follow?last_round=1&think=30",
    "#/follow?menu_count=120&spread=0&sheet=1-1+L0+L2",
    `#/clock?menu_count=120&think=180&from=1-9&sheet=${encodeURIComponent(own)}`,
    `#/clock?menu_count=120&at=${cued.state}`,
    "#/clock?menu_count=3&round=11&memory=1",
    `#/follow?trail=${cued.trail}`,
  ]) {
    await moveTo(page, path);
    assert.match((await assertPreviewed(page, path))["image:alt"], /^The board/, path);
  }
});

flow(
  "a shared dead stage has the sender's plan, whatever the receiver's records",
  async (page) => {
    const planFor = async (think, path) => {
      const records = JSON.stringify({ format: 1, choices: { think } });
      await page.evaluate((it) => localStorage.setItem("records", it), records);
      await open(page, path);
      return text(page, ".plan-line");
    };
    await open(page, "#/guide");
    const plans = [];
    for (const [sender, receiver] of [
      [null, "40"],
      ["40", null],
    ]) {
      const plan = await planFor(sender, "#/solve?menu_count=61&round=2");
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await button(page, "Share: copy a link to this view").click();
      const copied = () => page.evaluate(() => navigator.clipboard.readText());
      await eventually(copied, /solve/);
      const path = (await copied()).replace(siteAddress(""), "");
      assert.equal(await planFor(receiver, path), plan);
      await assertPreviewed(page, path);
      plans.push(plan);
    }
    assert.notEqual(plans[0], plans[1]);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

flow(
  "a mistyped address leads to its view, or to a page with a way home",
  async (page, trouble) => {
    await page.goto(siteAddress("a/b/c"));
    assert.equal(await text(page, "h1"), "No such page");
    await assertAccessible(page, "the error page");
    assert.match(trouble.splice(0).join("\n"), /^Failed to load resource.*404.*$/);
    assert.equal(
      await link(page, "Go to the first page").evaluate((it) => it.href),
      siteAddress(""),
    );
    await open(page, "solve/?board=HF/FH");
    assert.equal(await page.evaluate(() => location.href), siteAddress("#/solve?board=HF/FH"));

    assert.equal((await fetch(siteAddress("").slice(0, -1))).url, siteAddress(""));
    const docs = await (await fetch(siteAddress("docs/"))).text();
    const script = new URL(docs.match(/src="(.*?start\.js)"/)[1], siteAddress("docs/"));
    assert.equal(script.href, siteAddress("docs/start.js"));
    assert.match(
      (await (await fetch(siteAddress("sheet"))).json()).detail,
      /; \/cookie\/docs lists/,
    );
    const { image } = await tagsOf(siteAddress("guide"));
    assert.equal((await fetch(image)).headers.get("content-type"), "image/png");
  },
);

flow(
  "a bad link gets its cause in the site's own words, as text",
  async (page) => {
    await open(page, "#/guide");
    for (const [address, words] of Object.entries({
      "#/counts?round=100": /^The round "100" cannot be read; give a whole number from 1 to 99\.$/,
      "#/counts?speed=<img src=x>_a": /^The speed "<img src=x>_a" cannot be read/,
      "#/route?state=nonsense": /^The saved position in this link is damaged/,
      "#/watch?menu_count=1&plan=Q1": /^Action 1 starts with 'Q'/,
      "#/play?menu_count=1&board=HF/FH": /^The board does not go with the other settings/,
      "#/route?menu_count=1&round=11": /^A sheet, a ranking or a followed run ends by Round 10/,
      "#/follow?menu_count=1&round=3&last_round=1":
        /^The run starts in Round 3; give a last round of/,
      "#/route?menu_count=1&steer=hurry&sheet=R1 (row appears) R3":
        /so it goes with a sheet for a person\.$/,
      "#/boards?id=HF-FH": /rounds 1 to 10 never deal it\.$/,
    })) {
      await moveTo(page, address);
      assert.match(await text(page, "[role=alert] p"), words);
      assert.doesNotMatch(await text(page, "[role=alert]"), /\/v1|[a-z]_[a-z]|(?<!src)=/);
      assert.equal(await page.locator("img").count(), 0);
    }
    await open(page, "#/constructor");
    assert.equal(await text(page, "h1"), "No such view");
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

flow("a view that changes its link just as it is left cannot undo Back", async (page) => {
  // Solve's Effort rewrites the address. With a plan, Play's Round opens a new link.
  const changes = [
    ["#/solve?board=HF/FH", "Effort", "quick"],
    ["#/play?menu_count=120&plan=L0", "Round", "2"],
  ];
  await open(page, "#/guide");
  for (const [address, label, value] of changes) {
    await moveTo(page, address);
    // At "popstate" the address has changed, but the old view is still open.
    await field(page, label).evaluate(
      (select, chosen) =>
        new Promise((moved) => {
          const choose = () => {
            select.value = chosen;
            select.dispatchEvent(new Event("change"));
          };
          addEventListener("popstate", choose, { once: true });
          addEventListener("hashchange", () => moved(), { once: true });
          history.back();
        }),
      value,
    );
    assert.deepEqual([await hash(page), await text(page, "h1")], ["#/guide", "Guide"], address);
  }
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
    await button(page, "Share: copy a link to this view").click();
    await eventually(
      () => page.evaluate(() => navigator.clipboard.readText()),
      page.url().replace("#/", ""),
    );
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

flow("the API's page fits a phone, leads home, and its GET forms work", async (page) => {
  await page.setViewportSize(PHONE.viewport);
  await open(page, "#/guide");
  await link(page, "API").click();
  const block = page.locator(".opblock-get", { has: page.locator('[data-path="/v1/simulate"]') });
  await block.locator(".opblock-summary-control").click();
  await block.getByRole("button", { name: "Execute" }).click();
  assert.equal(await text(block, ".live-responses-table tbody .response-col_status"), "200");
  await block.getByPlaceholder("board").fill("FCFC/CFCF/FCFC/CFCF");
  const typed = page.waitForResponse(/board=FCFC/);
  await block.getByRole("button", { name: "Execute" }).click();
  assert.equal((await typed).status(), 200);
  const route = page.locator(".opblock-get", { has: page.locator('[data-path="/v1/route"]') });
  await route.locator(".opblock-summary-control").click();
  const routed = page.waitForResponse(/v1\/route/);
  await route.getByRole("button", { name: "Execute" }).click();
  assert.equal((await (await routed).json()).complete, true);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await link(page, "← Yoshi's Cookie routes").click();
  await eventually(() => text(page, "h1"), "Know every board before it comes");
});

flow("a service that runs on an owner's cartridge says so, and no other does", async (page) => {
  const asked = page.waitForResponse(/healthz/);
  await open(page, "#/route?menu_count=1&round=4");
  await (await asked).finished();
  assert.equal(await text(page, ".badge.estimated"), "evidence: estimated");
  assert.equal(await page.locator("#cartridge").isVisible(), false);

  // A blank program with the two tables by which the service knows the game.
  const { stages } = await api("game");
  const program = new Uint8Array(128 * 1024);
  const sizes = stages.slice(0, 70).flatMap(({ width, height, kinds }) => [width, height, kinds]);
  program.set(sizes, 0x1eb0c);
  const firstStages = stages.filter(({ round, stage }) => round <= 10 && stage <= 3);
  program.set(
    firstStages.map((it) => it.guard_threshold),
    0x69d1,
  );
  const folder = mkdtempSync(`${tmpdir()}/cartridge-`);
  writeFileSync(`${folder}/game.nes`, program);
  const owned = await startServer("--cartridge", `${folder}/game.nes`);
  try {
    await page.route(/healthz|v1/, async (route) => {
      const url = route.request().url().replace(siteAddress(""), `${owned.origin}/`);
      await route.fulfill({ response: await route.fetch({ url }) });
    });
    await page.reload();
    const { odds } = await (await fetch(`${owned.origin}/healthz`)).json();
    await eventually(() => text(page, "#cartridge"), new RegExp(`owner's cartridge.* ${odds}$`));
    assert.equal(await text(page, ".summary .badge.read"), "evidence: read");
    assert.equal(await page.locator(".badge.estimated").count(), 0);
  } finally {
    owned.stop();
    rmSync(folder, { recursive: true });
  }
});
