// Windows: neighbouring menu counts that deal the same run.

/** @import { Ranked } from "./replies.js" */

/** Whether a count is the one to aim at, with the most room to miss on both sides. @param {Ranked} route */
export function isMiddle({ menu_count, window }) {
  return menu_count === (window.first + Math.floor(window.length / 2)) % 256;
}
