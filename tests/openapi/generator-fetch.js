// Asks through openapi-generator's typescript-fetch client, which is compiled into `client/`.

import assert from "node:assert/strict";
import { Configuration, PlansApi } from "./client/index.js";

const plans = new PlansApi(new Configuration({ basePath: process.argv[2] }));

const begun = await plans.simulate({ menuCount: 1, plan: "R0" });
const rest = await plans.solve({ state: begun.state });
assert.deepEqual([rest.plan, rest.start.live.timers.row], ["R2", 222]);

// A field that has several forms must be sent as it was given.
const cells = ["HFH", "FHF"].map((row) => [...row]);
const cursor = { row: 1, column: 0 };
for (const board of ["HFH/FHF", ["HFH", "FHF"], cells]) {
  for (const plan of ["U1", ["U1"]]) {
    const { outcome, start } = await plans.simulateJson({ simulateBody: { board, plan, cursor } });
    assert.deepEqual([outcome, start.cursor], ["cleared", cursor]);
  }
}
console.log(`openapi-generator's TypeScript client finished the stage with ${rest.plan}`);
