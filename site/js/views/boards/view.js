// The catalogue of boards: the list, or the page of the board that the link names.

import { boardList } from "./list.js";
import { boardPage } from "./page.js";

/** @param {import("../../links.js").Link} link */
export function boardsView(link) {
  return link.has("id") ? boardPage(link) : boardList(link);
}
