// Windows: neighbouring menu counts that deal the same run.

import { ask } from "./api.js";
import { RUN } from "./links.js";

/** @import { Link } from "./links.js" */
/** @import { Ranked } from "./replies.js" */

/** Whether a count is the one to aim at, with the most room to miss on both sides. @param {Ranked} route */
export function isMiddle({ menu_count, window }) {
  return menu_count === (window.first + Math.floor(window.length / 2)) % 256;
}

/** The middle of the best window, for a link that names no start. @param {Link} link @param {AbortSignal} signal */
export async function bestCount(link, signal) {
  const { routes } = await ask("routes", link.pick(...RUN), signal);
  return routes.find(isMiddle)?.menu_count;
}
