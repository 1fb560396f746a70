// Saves a sheet's splits for LiveSplit.

import { askText } from "../api.js";
import { clamp, html } from "../dom.js";
import { field } from "../parts/fields.js";
import { notice } from "../parts/layout.js";
import { downloadButton, fileStem } from "../parts/saving.js";
import { FRAMES_PER_SECOND } from "../words.js";
import { scoredRouteOf, spanInWords, startInWords } from "./run.js";

/** @import { Link } from "../links.js" */
/** @import { Region } from "../parts/region.js" */

const MOST_SECONDS = 300;

/** The link's `between`, in seconds. @param {Link} link */
function betweenField(link) {
  const input = html("input", { type: "number", min: 0, max: MOST_SECONDS, step: 0.1 });
  input.value = String(Math.round((Number(link.get("between")) / FRAMES_PER_SECOND) * 10) / 10);
  input.addEventListener("change", () => {
    const seconds = clamp(input.valueAsNumber || 0, 0, MOST_SECONDS);
    input.value = String(seconds);
    link.update({ between: Math.round(seconds * FRAMES_PER_SECOND) || null });
  });
  return field("Seconds between stages", input);
}

/** @param {Link} link @param {Region} report */
export function splitsButton(link, report) {
  return downloadButton("LiveSplit", report, async (signal) => {
    const { asked, route } = await scoredRouteOf(link, signal);
    const text = await askText(
      "route",
      { ...asked, ...link.pick("between"), format: "lss" },
      signal,
    );
    const advice = notice(
      "Open the file in LiveSplit, and choose Compare Against, then Route. To allow for the screens between stages, enter their length and save it again.",
      betweenField(link),
    );
    return {
      name: `${fileStem("splits", startInWords(route), spanInWords(route))}.lss`,
      text,
      advice,
    };
  });
}
