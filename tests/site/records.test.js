// The player's records: their formats, Export and Import.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runsToKeep } from "../../site/js/records/format.js";
import { api, eventually, flow, moveTo, open, useSite } from "./harness.js";
import { button, downloaded, link, storedRecords, text } from "./reading.js";

useSite();

/** Records as a browser stores them. Add formats; never edit one. */
const FORMAT_1 = `{"format":1,"choices":{"menu_count":"198","last_round":null,"steer":null,"objective":null,"speed":"high"},"tries":[{"wait":372,"counts":[34,143]}],"run":{"link":"#/follow?round=2&stage=3","path":[{"trail":null,"board":null}]},"timings":[{"frames":27,"needed":2,"steps":[6,9],"slip":false,"cued":false}],"boards":{"HFHF/FHFH/HFHF/FHFH R1 R3":{"weight":4,"wait":2,"tries":3,"slips":1,"seconds":[0.5],"chosen":true}},"swapsButtons":true}`;
/** The default sheet of format 1, with its stage 1-5 learnt. Today's default plays that otherwise. */
const FORMAT_1_DEFAULT = `{"format":1,"choices":{"menu_count":"120","round":null,"speed":null,"last_round":"10","widen":null,"objective":"frames","steer":"safe","until":null,"think":null,"walk":null,"slips":null},"tries":[],"run":null,"timings":[],"boards":{"HFD/FDH/DHF U2 D1":{"weight":1,"wait":null,"tries":1,"slips":0,"seconds":[0.9],"chosen":true}},"swapsButtons":false}`;
const FORMAT_2 = `{"format":2,"choices":{"think":"30"},"sheet":{"menu_count":120,"round":1,"last_round":1,"speed":"medium","text":"# Made for menu_count=120 round=1 speed=medium steer=safe think=20 walk=7 slips=15 margin=20\\n1-1 L0 L2\\n1-2 U2 (row appears) D1 R0\\n1-3 U3 U1\\n1-4 R3 D4 D4 R3 R3 R1\\n1-5 R0 (row appears) L1\\n1-6 R1 R3\\n1-7 R0 R3 U1 (row appears) L1\\n1-8 R0 L3 D2 R2\\n1-9 R0 R4 L2 R1\\n1-10 L2 R4 U1 L0"},"formerSheet":null,"oldRoute":null,"tries":[{"wait":372,"counts":[34]}],"runs":[{"link":"#/follow?round=2&stage=3","path":[{"trail":null,"board":null}]}],"timings":[],"boards":{"HFHF/FHFH/HFHF/FHFH L0 L2":{"weight":1,"wait":null,"tries":1,"slips":0,"seconds":[0.5],"chosen":true}},"gamepads":{"USB pad":{"h9:0":"U","a3-":"L","b3":"T"}},"sightings":[]}`;

async function openWith(page, records) {
  await page.evaluate((it) => localStorage.setItem("records", it), records);
  await open(page, "#/guide");
}

const linesOf = (sheet) => sheet.text.split("\n").slice(1).join("\n");
const upgraded = (page) => eventually(async () => Boolean((await storedRecords(page)).sheet), true);

flow("records of every format open whole, and a later release's are left alone", async (page) => {
  await open(page, "#/guide");
  await openWith(page, FORMAT_1);
  await upgraded(page);
  await link(page, "Drill its boards").click();
  await page.getByText("Weak: 1 of 3 missed, 0.50 s a shift.").waitFor();
  const [now, then] = [JSON.parse((await downloaded(page, "Export")).text), JSON.parse(FORMAT_1)];
  for (const key of ["tries", "timings", "boards"]) assert.deepEqual(now[key], then[key]);
  assert.deepEqual([now.runs, now.gamepads[""].b0, now.choices.speed], [[then.run], "A", "high"]);
  assert.equal(
    `${linesOf(now.sheet)}\n`,
    await api("route", { menu_count: 198, speed: "high", format: "text" }),
  );

  // A look at the fewest shifts for a friend's count has since replaced the stored choices.
  await openWith(
    page,
    FORMAT_1_DEFAULT.replace('"120"', '"85"').replace('"frames"', "null").replace('"safe"', "null"),
  );
  await upgraded(page);
  const { sheet: recovered, formerSheet } = await storedRecords(page);
  assert.equal(formerSheet.menu_count, 85);
  await openWith(page, FORMAT_1_DEFAULT);
  await upgraded(page);
  assert.deepEqual((await storedRecords(page)).sheet, recovered);
  const released = await api("route", {
    menu_count: 120,
    last_round: 10,
    margin: 0,
    format: "text",
  });
  assert.equal(`${linesOf((await storedRecords(page)).sheet)}\n`, released);
  await link(page, "Drill its boards").click();
  assert.match(
    await text(page, ".invitation p"),
    /^Round 1: 1 of \d+ learnt, and 1 of 62 boards in all/,
  );

  await openWith(page, FORMAT_2);
  await link(page, "Drill its boards").click();
  assert.deepEqual(JSON.parse((await downloaded(page, "Export")).text), JSON.parse(FORMAT_2));

  await openWith(page, '{"format":3,"boards":{}}');
  await moveTo(page, "#/drill?menu_count=198");
  await button(page, "Choose none").click();
  assert.deepEqual(await storedRecords(page), { format: 3, boards: {} });
});

flow("damage and bad settings in the storage cost only themselves", async (page) => {
  await open(page, "#/guide");
  const good = { wait: 372, counts: [34] };
  const choices = {
    round: "11",
    menu_count: "abc",
    last_round: "1",
    speed: "low",
    steer: null,
    objective: null,
  };
  await openWith(
    page,
    JSON.stringify({ ...JSON.parse(FORMAT_1), choices, tries: [{ wait: "x" }, good] }),
  );
  await upgraded(page);
  await link(page, "Aim").first().click();
  assert.match(await text(page, ".press"), /^Aim for 120/);
  const { boards, tries, sheet } = await storedRecords(page);
  assert.deepEqual([boards, tries, sheet.speed], [JSON.parse(FORMAT_1).boards, [good], "low"]);
});

flow(
  "Import adds a file to the records, and a bad file changes nothing",
  async (page) => {
    const give = (content) =>
      page.locator(".records input").setInputFiles({
        name: "a.json",
        mimeType: "application/json",
        buffer: Buffer.from(content),
      });
    await open(page, "#/drill?menu_count=198");
    // Windows' editors put a byte order mark first.
    await give(`\ufeff${FORMAT_2}`);
    await page.getByText("This is your sheet.").waitFor();
    assert.deepEqual((await storedRecords(page)).boards, JSON.parse(FORMAT_2).boards);

    const before = await storedRecords(page);
    for (const [content, words] of [
      [
        FORMAT_2.slice(0, 99),
        /^This file of records is damaged or cut short\. Your records are as/,
      ],
      ['{"name": "a package", "format": 1}', /^This is not a file of records/],
      [
        FORMAT_2.replace('"weight":1', '"weight":"1"'),
        /^This file is damaged, in its drilled boards/,
      ],
      ["\x89PNG", /^This is not a file of records/],
      [FORMAT_2.replace("1-1 L0", "1-1 Q0"), /^This file's sheet is damaged. In the line for 1-1/],
      ['{"format":3}', /^This file is from a later release/],
    ]) {
      await give(content);
      await eventually(() => text(page, ".records [role=alert]"), words);
    }
    await give(FORMAT_1);
    assert.match(
      await text(page, ".records .notice:not(.bad) p"),
      /^This file has another sheet. \d+ stages would differ/,
    );
    assert.deepEqual(await storedRecords(page), before);
    await button(page, "Import, and keep my sheet").click();
    const { sheet, boards, timings } = await storedRecords(page);
    assert.deepEqual([sheet, Object.keys(boards).length, timings.length], [before.sheet, 2, 1]);
  },
  { refusals: true },
);

test("a run in progress outlasts old runs and stray first steps", () => {
  const run = (name, length) => ({ link: name, path: Array(length).fill({}) });
  let runs = [run("in progress", 5), ...Array.from({ length: 9 }, (_, it) => run(`old ${it}`, 99))];
  for (let stray = 0; stray < 30; stray++) runs = runsToKeep([run(`stray ${stray}`, 1), ...runs]);
  assert.deepEqual([runs.length, runs[0].link, runs[1].link], [10, "stray 29", "in progress"]);
});
