// The masthead's tabs. Each returns to its view as it was left, unless the visitor's choices have
// changed since, or it was left on someone else's sheet. The open tab links to a fresh view.

import { isOfOtherSheet, viewLink } from "./choices.js";
import { RUNNER_VIEWS } from "./links.js";

/** @import { Link } from "./links.js" */

const tabs = [...document.querySelectorAll("a[data-views]")].map((element) => ({
  element,
  views: element.getAttribute("data-views")?.split(" ") ?? [],
  left: { at: "", fresh: "" },
}));

/**
 * Marks the tab of the link that has just opened, and keeps all tabs' links up to date.
 * @param {Link} link
 */
export function followTabs(link) {
  const open = tabs.find(({ views }) => views.includes(link.view));
  const update = () => {
    const isOfSheet = [...RUNNER_VIEWS, "route", "drill", "follow"].includes(link.view);
    const isForgotten = isOfSheet && isOfOtherSheet(link) && !link.has("trail");
    for (const tab of tabs) {
      const fresh = viewLink(tab.views[0]);
      if (tab === open) tab.left = { at: link.with(), fresh: isForgotten ? "" : fresh };
      // A board that is being solved does not depend on the choices.
      const returns =
        tab !== open && (tab.left.fresh === fresh || (tab.left.at && tab.views[0] === "solve"));
      tab.element.setAttribute("href", returns ? tab.left.at : fresh);
      tab.element.ariaCurrent = tab === open ? "page" : null;
    }
  };
  link.addEventListener("change", update);
  addEventListener("recordschange", update, { signal: link.signal });
  update();
}
