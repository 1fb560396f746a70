// The main flows, in the browsers that the other tests do not use.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { eventually, startServer } from "../harness.js";
import { VISITORS } from "./visitors.js";

const labelled = (label) => `//*[self::a or self::button][normalize-space()="${label}"]`;

for (const [browser, start] of Object.entries(VISITORS)) {
  describe(browser, () => {
    let server, visitor;
    before(async () => {
      server = await startServer();
      visitor = await start();
    });
    after(async () => {
      await visitor?.close();
      server?.stop();
    });

    const text = (selector) => () =>
      visitor.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
    const hash = () => visitor.evaluate(() => location.hash);
    const isSettled = () =>
      visitor.evaluate(() =>
        Boolean(document.querySelector("main:has(h1):not(:has([aria-busy=true]))")),
      );

    /** A test on a fresh page, which fails on an uncaught error or a refusal. */
    const flow = (name, address, body) =>
      test(name, async () => {
        await visitor.goto("about:blank");
        await visitor.goto(`${server.origin}/${address}`);
        await visitor.evaluate(() => {
          window.trouble = [];
          addEventListener("error", (it) => window.trouble.push(it.message));
          addEventListener("unhandledrejection", (it) => window.trouble.push(`${it.reason}`));
          addEventListener("securitypolicyviolation", (it) => window.trouble.push(it.blockedURI));
        });
        await eventually(isSettled, true);
        await body();
        assert.equal(await text("[role=alert]")(), "");
        assert.deepEqual(await visitor.evaluate(() => window.trouble), []);
      });

    flow("a runner goes from the counts to a sheet and its drill", "#/counts", async () => {
      await visitor.click(labelled("Open its route sheet"));
      await eventually(text("h1"), /^Route sheet from count \d+$/);
      await eventually(
        () => visitor.evaluate(() => document.querySelectorAll(".stage").length),
        10,
      );
      const cookie = () => document.querySelector(".stage use").getBoundingClientRect().width > 10;
      await eventually(() => visitor.evaluate(cookie), true);
      await visitor.click(labelled("Drill"));
      await visitor.click(labelled("Drill them"));
      await visitor.click(labelled("Show me"));
      await eventually(text(".status b"), /^It is (row|column) \d/);
    });

    flow("a stage is played by drag and by keys", "#/play?menu_count=1", async () => {
      const centres = () =>
        [4, 6].map((index) => {
          const box = document.querySelectorAll(".well use")[index].getBoundingClientRect();
          return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
        });
      const isDrawn = () => document.querySelector(".well use").getBoundingClientRect().width > 10;
      await eventually(() => visitor.evaluate(isDrawn), true);
      await visitor.drag(await visitor.evaluate(centres));
      await eventually(hash, "#/play?menu_count=1&plan=R1");
      assert.equal(await visitor.evaluate(() => `${getSelection()}`), "");
      await visitor.press("ArrowDown", "ArrowDown", "d");
      await eventually(text(".status"), /^Cleared/);
      await visitor.press("n");
      await eventually(text("h1"), "Play stage 1-2");
    });

    flow("a held arrow key steps on and on", "#/watch?menu_count=1&plan=L0+L2", async () => {
      await visitor.press(...Array(65).fill(["ArrowRight", "ArrowLeft"]).flat(), "ArrowRight");
      await eventually(hash, "#/watch?menu_count=1&plan=L0+L2&step=1");
      assert.match(await text(".status")(), /1 of 2 played/);
      await visitor.click(labelled("Copy"));
      await eventually(text("#announcer"), "Pad input copied");
    });

    flow("a board is painted, undone and solved", "#/solve?board=HF/FH", async () => {
      await visitor.click('//button[starts-with(@aria-label, "Row 0, column 1")]');
      await eventually(hash, "#/solve?board=HH/FH");
      await visitor.click(labelled("Undo"));
      await visitor.click('//button[normalize-space()="Solve"]');
      await eventually(text(".solution .badge"), "proved");
    });

    flow("a try is timed and judged, and its run followed", "#/aim?menu_count=120", async () => {
      await visitor.click(labelled("Start the timer"));
      await eventually(text(".came h2"), "Which board came?");
      await visitor.click('//div[@class="gallery"]/button');
      await visitor.click('//section[contains(@class, "came")]//div[@class="actions"]/a');
      await eventually(text(".followed h2"), "1-1");
      await visitor.press("ArrowRight");
      await eventually(text(".followed h2, .editor h2"), /1-2|Which board/);
    });

    flow("the clock brings a line", "#/clock?menu_count=120", async () => {
      await visitor.click(labelled("Start"));
      await visitor.press("ArrowDown");
      await eventually(text(".approach"), /New row 7 steps from landing/);
    });

    flow("a chosen theme is set before the page is drawn", "#/guide", async () => {
      await visitor.click('//button[@aria-label="Switch light and dark"]');
      const chosen = await visitor.evaluate(() => document.documentElement.dataset.theme);
      assert.notEqual(chosen, "");
      // A script that is no module, nor deferred, holds up the parser in every browser.
      const isBlocking = () => {
        const { type, async, defer } = document.querySelector('head script[src$="theme.js"]');
        return !type && !async && !defer;
      };
      assert.equal(await visitor.evaluate(isBlocking), true);
      await visitor.goto(`${server.origin}/index.html#/guide`);
      assert.equal(await visitor.evaluate(() => document.documentElement.dataset.theme), chosen);
      await visitor.evaluate(() => void (window.trouble = []));
    });
  });
}
