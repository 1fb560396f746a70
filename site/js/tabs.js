// The masthead's tabs. Each returns to its view as it was left, unless the visitor's choices have
// changed since. The open tab links to a fresh view.

import { carry, viewLink } from "./choices.js";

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
    carry(link);
    for (const tab of tabs) {
      const fresh = viewLink(tab.views[0]);
      if (tab === open) tab.left = { at: link.with(), fresh };
      // A board that is being solved does not depend on the choices.
      const returns = tab.left.fresh === fresh || (tab.left.at && tab.views[0] === "solve");
      tab.element.setAttribute("href", returns && tab !== open ? tab.left.at : fresh);
      tab.element.ariaCurrent = tab === open ? "page" : null;
    }
  };
  link.addEventListener("change", update);
  update();
}
