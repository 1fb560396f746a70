// Opens a link to `identify`, whose boards are those of consecutive stages, as a followed run.

import { ask } from "../../api.js";
import { notice } from "../../parts/layout.js";
import { spansOf } from "../../words.js";
import { ANY_SPREAD, isSeen } from "./run.js";

/** @import { Link } from "../../links.js" */
/** @import { Run } from "./run.js" */

/** @param {Link} link @param {AbortSignal} signal */
async function countsNotice(link, signal) {
  const found = await ask("identify", link.pick("round", "speed", "board"), signal);
  const [quick, slow] = [found.candidates, found.drawn_candidates].map((runs) =>
    spansOf(runs.flatMap((it) => it.menu_counts)),
  );
  const ways = [
    quick && `counts ${quick} if no new line appeared`,
    slow && `counts ${slow} if one did`,
  ];
  return notice(
    quick || slow
      ? `These boards fit ${ways.filter(Boolean).join(", and ")}.`
      : "No count is known to deal these boards.",
  );
}

/**
 * Steps through the link's boards. Returns a notice of the counts that fit, if they began at the
 * menu.
 * @param {Link} link @param {Run} run @param {AbortSignal} signal
 */
export async function walkThrough(link, run, signal) {
  const boards = link.all("board");
  const isFromMenu = !link.has("stage");
  const counts = isFromMenu && boards.some(isSeen) && (await countsNotice(link, signal));
  link.view = "follow";
  run.isRecorded = false;
  run.restart({ objective: null, board: boards[0], ...(isFromMenu && { spread: ANY_SPREAD }) });
  await run.findCount(signal);
  for (const next of boards.slice(1)) {
    const [likeliest] = (await run.boards(run.here)).boards;
    signal.throwIfAborted();
    if (!likeliest?.trail) break;
    run.goOn(likeliest);
    run.see(next);
  }
  run.isRecorded = true;
  return counts;
}
