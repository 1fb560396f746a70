// The Live view, with a video of the game. `live.bench.js` plays the long run again from a file.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after } from "node:test";
import axe from "axe-core";
import { PHONE, api, eventually, flow, open, settled, startBrowser, useSite } from "./harness.js";
import {
  advice,
  playIntoRound5,
  playStage,
  savedRecord,
  shareTelevision,
  showUnreadable,
} from "./live-player.js";
import { button, field, hash, link, text } from "./reading.js";
import { addTelevision, cameraFlags, film, show } from "./television.js";

useSite();

const refusals = true;
const still = (board, lines) => ({ board, cursor: { row: 0, column: 0 }, lines });

flow(
  "a player who slips is coached from Round 1 into Round 5, and the record has every stage",
  async (page) => {
    await open(page, "#/live?menu_count=120");
    await shareTelevision(page);
    const stages = await playIntoRound5(page);

    let question = { menu_count: 120, spread: 25 };
    for (const { round, stage, board, steps } of stages) {
      const [dealt] = (await api("follow", { ...question, board })).boards;
      question = { trail: dealt.trail };
      const slip = steps.findIndex(({ isSlip }) => isSlip);
      const bySheet = steps.filter(
        ({ title }) => title === `Stage ${round}-${stage}, by the sheet`,
      );
      const told = steps.slice(0, slip < 0 ? undefined : slip + 1).filter((it) => it.shift);
      if (dealt.dead) continue;
      assert.ok(
        told.every((it) => bySheet.includes(it)),
        `${round}-${stage}`,
      );
      assert.deepEqual(
        told.map((it) => it.shift),
        dealt.plan.split(" ").slice(0, told.length),
      );
    }
    const steps = stages.flatMap((it) => it.steps);
    assert.ok(steps.some(({ words }) => words === "Wait for the new row"));
    assert.ok(steps.some(({ title }, at) => steps[at - 1]?.isSlip && title.endsWith("by hints")));
    // After so many stages in so short a time, the address is rewritten with a delay.
    await eventually(() => hash(page), /at=5-2&trail=t/);

    const saved = await savedRecord(page);
    const facts = ({ round, stage, board }) => ({ round, stage, board });
    assert.deepEqual([saved.format, saved.stages.map(facts)], [1, stages.map(facts)]);
    assert.ok(saved.stages.every((it) => it.is_dealable && it.boards[0] === it.board));
    assert.ok(saved.stages[1].predicted.includes(stages[1].board));
    assert.equal(saved.stages[40].evidence, "estimated");
    await page.reload();
    assert.match(await text(page, ".sightings p"), /^41 stages seen\. \d+ of 41 /);
  },
  { refusals },
);

flow(
  "with no run it hints at any moment, in the background too, and sends only what it must",
  async (page) => {
    await open(page, "");
    await link(page, "Open Live").click();
    await settled(page);
    assert.match(await text(page, ".sources"), /sent to this server/);
    const sent = [];
    page.on(
      "request",
      (it) => it.url().includes("/v1/screen") && sent.push(new URL(it.url()).searchParams),
    );
    await shareTelevision(page);
    const asked = await page.evaluate(() => window.television.options);
    assert.deepEqual(
      [asked.video.displaySurface, asked.monitorTypeSurfaces],
      ["window", "exclude"],
    );
    // A page that is covered gets no animation frames, and its timers are slowed.
    await page.evaluate(() => {
      const { requestAnimationFrame, setTimeout, setInterval } = window;
      window.timers = { requestAnimationFrame, setTimeout, setInterval };
      window.requestAnimationFrame = window.setTimeout = window.setInterval = () => 0;
    });

    const lines = { row: { position: 6, cookies: "HDF" }, column: { position: 3, cookies: "CHH" } };
    await show(page, still("HFD/FDH/DHC", lines));
    const told = await advice(page, "HFD/FDH/DHC");
    const inSight = {
      incoming_row: "HDF",
      row_position: 6,
      incoming_column: "CHH",
      column_position: 3,
    };
    const hint = await api("hint", { board: "HFD/FDH/DHC", cursor: "0,0", ...inSight });
    assert.equal(told.title, "Any stage, by hints");
    assert.equal([told.shift, ...told.later].join(" "), hint.plan.split(" ").slice(0, 4).join(" "));
    await page.evaluate(() => Object.assign(window, window.timers));

    await eventually(() => sent.at(-1).has("area"), true);
    const count = sent.length;
    await show(page, still("HFD/FDH/DHC", lines));
    await page.waitForTimeout(500);
    assert.equal(sent.length, count);
    await showUnreadable(page, { ...still("HFD/FDH/DHC", lines), slid: 6 });
    await showUnreadable(page, null);
    assert.ok(sent.length > count && sent.slice(count).every((it) => it.has("area")));
    assert.equal(await page.locator(".sent canvas").getAttribute("width"), "366");

    await show(page, still("HF/FH"));
    await advice(page, "HF/FH");
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await link(page, "Guide").click();
    await eventually(() => page.evaluate(() => window.television.stream.active), false);
  },
  { refusals, ...PHONE },
);

flow(
  "a pause, a Reset, a board that our rules cannot deal and a lost server are all survived",
  async (page) => {
    await open(page, "#/live?menu_count=120");
    await shareTelevision(page);
    const { next } = await playStage(page, await api("boards/120"));
    const title = async (board) => {
      await show(page, still(board));
      return (await advice(page, board)).title;
    };
    assert.equal(await title(next.board), "Stage 1-2, by the sheet");
    await showUnreadable(page, null);
    assert.equal(await title(next.board), "Stage 1-2, by the sheet");

    await showUnreadable(page, null);
    await playStage(page, await api("boards/121"));
    assert.equal(await title("HFD/FDH/DHF"), "Stage 1-2, by hints");
    const { stages } = await savedRecord(page);
    assert.deepEqual(
      stages.map((it) => [it.stage, it.is_dealable]),
      [
        [1, true],
        [2, true],
        [1, true],
        [2, false],
      ],
    );
    assert.match(await text(page, ".sightings p"), /3 of 4 .* came in 1-2\.$/);

    await page.route(/\/v1\/hint/, (route) => route.abort());
    await show(page, still("DHF/FDH/DHF"));
    await eventually(() => text(page, ".coached .status"), "The service cannot be reached.");
    await page.unrouteAll();
    await advice(page, "DHF/FDH/DHF");
    await field(page, "Now in stage").selectOption("5");
    await eventually(() => text(page, ".coached h2"), "Stage 1-5, by hints");
  },
  { refusals },
);

flow(
  "with My sheet, the advice is the runner's own plan and not ours",
  async (page) => {
    const [{ board, plan }] = (await api("route", { menu_count: 120, steer: "safe" })).stages;
    assert.doesNotMatch(plan, /^L0/);
    await open(page, "#/route?menu_count=120&sheet=1-1+L0+L2");
    await button(page, "Make this my sheet").click();
    await open(page, "#/live");
    await page.locator("main").getByText("My sheet", { exact: true }).click();
    await eventually(() => hash(page), /sheet=/);
    await shareTelevision(page);
    await show(page, still(board));
    assert.equal((await advice(page, board)).shift, "L0");
  },
  { refusals },
);

flow(
  "a moment of a clear does not cancel a cue, and a reload between stages keeps the run",
  async (page) => {
    await open(page, "#/live?menu_count=120");
    await shareTelevision(page);
    const { next } = await playStage(page, await api("boards/120"));
    await page.reload();
    await shareTelevision(page);
    await page.route(/v1\/simulate/, (route) => route.abort(), { times: 1 });
    await show(page, still(next.board));
    const first = await advice(page, next.board);
    assert.equal(first.title, "Stage 1-2, by the sheet");

    const [top, , bottom] = next.board.split("/");
    await showUnreadable(page, { board: `${top}/   /${bottom}` });
    const { board } = await api("simulate", { board: next.board, plan: first.shift });
    await show(page, still(board));
    assert.equal((await advice(page, board)).words, "Wait for the new row");

    await page.reload();
    await shareTelevision(page);
    await showUnreadable(page, null);
    await show(page, still(board));
    assert.equal((await advice(page, board)).title, "Stage 1-2, by hints");
    assert.match(await text(page, ".sightings p"), /^2 stages seen\. 2 of 2 /);
  },
  { refusals },
);

flow(
  "in an expert round it keeps track of the shell, whether or not the round is set",
  async (page) => {
    for (const [at, title] of [
      ["?at=11-1", "Stage 11-1, by hints"],
      ["", "Any stage, by hints"],
    ]) {
      await open(page, `#/live${at}`);
      await shareTelevision(page);
      await showUnreadable(page, null);
      for (const board of ["HFD/FSH/DHF", "DYC/HFD/FSH/DHF"]) {
        await show(page, still(board));
        assert.equal((await advice(page, board)).title, title);
        await show(page, still(board, { row: { position: 7, cookies: "DYC" } }));
        await page.locator(".approaching use[href='#Y']").waitFor();
      }
    }
  },
  { refusals },
);

const folder = mkdtempSync(`${tmpdir()}/live-`);
after(() => rmSync(folder, { recursive: true }));

flow(
  "a capture card is used only once it is picked",
  async (page) => {
    let requests = 0;
    page.on("request", (it) => (requests += it.url().includes("/v1/screen")));
    await open(page, "#/live");
    await button(page, "Pick a capture card").click();
    const device = page.getByRole("button", { name: /^Use / });
    await device.waitFor();
    assert.equal(requests, 0);
    await device.click();
    assert.ok((await advice(page, "HF/FH")).shift);
    await button(page, "Stop sharing").click();
    await button(page, "Pick a capture card").waitFor();
  },
  {
    refusals,
    async flags() {
      const studio = await startBrowser();
      const page = await studio.newPage();
      await open(page, "#/live");
      await addTelevision(page);
      writeFileSync(
        `${folder}/game.mjpeg`,
        await film(page, [{ scene: still("HF/FH"), frames: 2 }]),
      );
      await studio.close();
      return cameraFlags(`${folder}/game.mjpeg`);
    },
  },
);

flow("without https or localhost it says why capture is unavailable", async (page) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "isSecureContext", { value: false }),
  );
  await open(page, "#/live");
  assert.match(
    await text(page, ".sources"),
    /only on a page that comes over https or from localhost/,
  );
  assert.equal(await page.locator(".sources button").count(), 0);
});
