// The masthead's tabs. Each leads back to its view as it was left, and the open one starts afresh.

import { Link, ROUTE, RUN, STYLE, linkTo, queryText } from "./links.js";

const tabs = [...document.querySelectorAll("nav a")].map((element) => ({
  element,
  views: element.getAttribute("data-views")?.split(" ") ?? [],
  fresh: element.getAttribute("href") ?? "",
}));
/** Counts and Route are about the same runs, so each follows the other's choices. */
const TWINS = new Map([
  ["counts", "route"],
  ["route", "counts"],
]);

/** @param {string | undefined} view */
const tabOf = (view) => tabs.find(({ views }) => views.some((it) => it === view));

/** @param {Link} link */
function shareChoices(link) {
  const twin = tabOf(TWINS.get(link.view))?.element;
  if (!twin) return;
  const other = new Link(twin.getAttribute("href") ?? "", link.signal);
  // A route from a state has no round or speed of its own.
  const names = link.has("state") ? STYLE : RUN;
  const choices = link.pick(...names);
  const isPicked = link.view === "counts" && link.has("menu_count");
  const isMoved = isPicked && link.get("menu_count") !== other.get("menu_count");
  if (!isMoved && queryText(choices) === queryText(other.pick(...names))) return;
  const start = { menu_count: link.all("menu_count"), state: null, plan: null, incoming: null };
  twin.setAttribute("href", other.with({ ...start, ...choices }));
}

/** Marks the tab of the link that has just opened, and keeps the others true to it. @param {Link} link */
export function followTabs(link) {
  const open = tabOf(link.view);
  for (const { element } of tabs) element.ariaCurrent = element === open?.element ? "page" : null;
  open?.element.setAttribute("href", open.fresh);
  shareChoices(link);
  link.addEventListener("change", () => shareChoices(link));
  const left = () => (link.view === "drill" ? linkTo("route", link.pick(...ROUTE)) : link.with());
  link.signal.addEventListener("abort", () => open?.element.setAttribute("href", left()));
}
