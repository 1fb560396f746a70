// Splits files, opened with LiveSplit's own parser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import livesplit from "livesplit-core";
import { api, flow, open, useSite } from "./harness.js";

useSite();

const FRAMES_PER_SECOND = 60.0988;
const framesOf = (span) => span && Math.round(span.totalSeconds() * FRAMES_PER_SECOND);

function parse(text) {
  const result = livesplit.Run.parseString(text, "", false);
  assert.ok(result.parsedSuccessfully());
  assert.equal(result.timerKind(), "LiveSplit");
  const run = result.unwrap();
  const segments = Array.from({ length: run.len() }, (_, index) => run.segment(index));
  assert.ok(segments.every((it) => it.personalBestSplitTime().realTime() === null));
  return {
    title: `${run.gameName()}: ${run.categoryName()}`,
    offset: framesOf(run.offset()),
    splits: segments.map((it) => [it.name(), framesOf(it.comparison("Route").realTime())]),
  };
}

const byStage = ({ round, stage, elapsed }) => [`${round}-${stage}`, elapsed];
const byRound = ({ round, elapsed }) => [`Round ${round}`, elapsed];

test("a longer run has a split for each round, and part of one starts at its own time", async () => {
  const query = { menu_count: 120, last_round: 10, steer: "safe", between: 36_000 };
  const { stages } = await api("route", query);
  assert.deepEqual(parse(await api("route", { ...query, format: "lss" })), {
    title: "Yoshi's Cookie: Rounds 1 to 10, medium speed",
    offset: 0,
    splits: stages.filter(({ stage }) => stage === 10).map(byRound),
  });
  assert.deepEqual(parse(await api("route", { ...query, from: "3-1", to: "3-4", format: "lss" })), {
    title: "Yoshi's Cookie: Stages 3-1 to 3-4, medium speed",
    offset: stages[20].elapsed - stages[20].frames,
    splits: stages.slice(20, 24).map(byStage),
  });
  const { splits } = parse(await api("route", { ...query, to: "2-5", format: "lss" }));
  assert.deepEqual(splits, [stages[9], stages[14]].map(byRound));
});

flow("the sheet saves a split for each stage, with the time between stages", async (page) => {
  async function save() {
    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name: "LiveSplit" }).click();
    const file = await saving;
    assert.equal(file.suggestedFilename(), "splits_count-198_Round-1.lss");
    return parse(await readFile(await file.path(), "utf8")).splits;
  }
  const expected = async (between) =>
    (await api("route", { menu_count: 198, between })).stages.map(byStage);
  await open(page, "#/route?menu_count=198");
  assert.deepEqual(await save(), await expected(0));
  await page.getByLabel("Seconds between stages").fill("5");
  assert.deepEqual(await save(), await expected(300));
});
