// How the Live view tells a new stage, and a moment of a clear, from the stage in play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isMidClear, mayBeginStage, stageBegun } from "../../site/js/views/live/changes.js";

const FIRST = "HFD/FDH/DHF";
const seen = (board, row = 0, may_be_first = true) => ({
  board,
  may_be_first,
  lines: { row: row ? { position: row } : null, column: null },
});
const history = (last, ...flags) => ({
  last,
  wasHidden: flags.includes("hidden"),
  isNearEnd: flags.includes("near end"),
});

/** What is begun by FIRST, when the next stage and the restart fit it as given. */
function begun(before, next, restart, isOnPlan = false) {
  const candidates = Object.entries({ next, restart })
    .filter(([, fit]) => fit !== null)
    .map(([name, fit]) => ({
      name,
      isRestart: name === "restart",
      isPredicted: fit === "predicted",
      hasSize: fit !== "no",
    }));
  const found = mayBeginStage(seen(FIRST), before)
    ? stageBegun(seen(FIRST), before, candidates, isOnPlan)
    : null;
  return found?.name ?? found;
}

const ENDED = history(seen("HF/FH"), "hidden", "near end");
const [LARGER, SHIFTED] = [seen("HFHF/FHFH/HFHF/FHFH"), seen("DHF/FDH/DHF")];

for (const [name, expected, ...situation] of [
  ["the same board is dealt twice in a row", "next", ENDED, "predicted", "no", true],
  ["the next board is also a first board of the run", "next", ENDED, "predicted", "predicted"],
  ["an unlikely board follows a finished stage", "next", ENDED, "size", "predicted"],
  ["Reset is pressed after a stage", "restart", ENDED, "no", "size"],
  ["Reset is pressed in mid-stage", "restart", history(LARGER, "hidden"), "size", "predicted"],
  ["Reset deals the same cookies", "restart", history(SHIFTED, "hidden"), "no", "predicted"],
  ["no stage has that size", "unknown", ENDED, "no", "no"],
  ["the screens between were missed", "next", history(LARGER, "near end"), "predicted", "no"],
  ["a clear leaves the next stage's size", null, history(LARGER, "near end"), "size", "size"],
  ["a pause comes in a planned clear", null, history(LARGER, "hidden"), "size", "size", true],
  ["a pause comes in a shift", null, history(SHIFTED, "hidden"), "size", "size"],
  ["a pause comes at the start", null, history(seen(FIRST), "hidden"), "predicted", "predicted"],
  ["a row lands", null, history(seen("FDH/DHF", 11)), "predicted", "size"],
  ["watching begins at the link's stage", "next", history(null), "size", "size"],
  ["watching begins after a clear", null, history(null, "hidden"), "no", "size"],
  ["watching begins with no stage set", "unknown", history(null), null, null],
]) {
  test(`a new board, when ${name}`, () => assert.equal(begun(...situation), expected));
}

test("a board that cannot be a first board begins nothing", () => {
  assert.equal(mayBeginStage(seen("HHF/FDH/DHF", 0, false), ENDED), false);
});

test("a moment of a clear is told from a line that comes and from a lone cookie that stays", () => {
  assert.equal(isMidClear(seen("HFHF/FHFH", 10), history(LARGER)), true);
  assert.equal(
    isMidClear(seen("HFHF/FHFH", 2), history({ ...LARGER, lines: seen("", 6).lines })),
    false,
  );
  assert.equal(isMidClear(seen(LARGER.board, 2), history(LARGER)), false);
  assert.equal(isMidClear(seen("H"), ENDED), true);
  assert.equal(isMidClear(seen("H", 1), ENDED), false);
  assert.equal(isMidClear(seen("H"), history(LARGER)), false);
});
