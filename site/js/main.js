// Shows the view that the address names.

import { byId, fill, html } from "./dom.js";
import { Link } from "./links.js";
import { heading } from "./parts/layout.js";
import { pageTools } from "./parts/page-tools.js";
import { countsView } from "./views/counts.js";
import { guideView } from "./views/guide.js";
import { identifyView } from "./views/identify.js";
import { playView } from "./views/play.js";
import { routeView } from "./views/route.js";
import { solveView } from "./views/solve.js";
import { watchView } from "./views/watch.js";

/** @import { Content } from "./dom.js" */

/** @type {Record<string, (link: Link) => Content>} */
const VIEWS = {
  counts: countsView,
  route: routeView,
  watch: watchView,
  play: playView,
  solve: solveView,
  identify: identifyView,
  guide: guideView,
};

/** @param {Link} link */
function missingView({ view }) {
  const home = html("a", { href: "#/counts" }, "Start from the counts");
  return heading("No such view", `This link names “${view}”, which is no view here. `, home, ".");
}

const main = byId("main");
const tabs = [...document.querySelectorAll("nav a")];
/** How far each address was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();
let visit = new AbortController();

function show() {
  visit.abort();
  visit = new AbortController();
  const link = new Link(location.hash, visit.signal);
  for (const tab of tabs) {
    const views = tab.getAttribute("data-views")?.split(" ") ?? [];
    tab.ariaCurrent = views.includes(link.view) ? "page" : null;
    if (tab.ariaCurrent) tab.setAttribute("href", `#/${views[0]}`);
  }
  fill(main, (Object.hasOwn(VIEWS, link.view) ? VIEWS[link.view] : missingView)(link));
  scrollTo(0, 0);

  // The browser would restore the scroll before the replies that fill the page have come.
  const top = history.state?.visited && scrolled.get(location.href);
  const once = { once: true, signal: link.signal };
  if (top) main.addEventListener("regionloaded", () => scrollTo(0, top), once);
  history.replaceState({ visited: true }, "");
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  // A tab leads back to its view as it was left; the open one starts its view afresh.
  const tab = tabs.find(({ ariaCurrent }) => ariaCurrent);
  tab?.setAttribute("href", new URL(oldURL).hash || "#/counts");
  show();
  main.querySelector("h1")?.focus({ preventScroll: true });
});
fill(byId("tools"), pageTools());
show();
