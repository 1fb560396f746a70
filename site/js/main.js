// Shows the view that the address names.

import { dropAddress, flushAddress, writeAddress } from "./address.js";
import { byId, fill, html } from "./dom.js";
import { BY_HAND, Link, linkTo } from "./links.js";
import { showCartridge } from "./parts/cartridge.js";
import { heading } from "./parts/layout.js";
import { pageTools } from "./parts/page-tools.js";
import { followTabs } from "./tabs.js";
import { countsView } from "./views/counts.js";
import { drillView } from "./views/drill.js";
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
  drill: drillView,
  watch: watchView,
  play: playView,
  solve: solveView,
  identify: identifyView,
  guide: guideView,
};

const HOME = linkTo("counts", BY_HAND);

/** @param {Link} link */
function missingView({ view }) {
  const home = html("a", { href: HOME }, "Start from the counts");
  return heading("No such view", `This link names “${view}”, which is no view here. `, home, ".");
}

const main = byId("main");
/** How far each address was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();
let visit = new AbortController();

function show() {
  // The browser would restore the scroll before the replies that fill the page have come.
  const top = history.state?.visited && scrolled.get(location.href);
  const hash = /^#?\/?$/.test(location.hash) ? HOME : location.hash;
  dropAddress();
  writeAddress(hash);

  visit.abort();
  visit = new AbortController();
  const link = new Link(hash, visit.signal);
  followTabs(link);
  fill(main, (Object.hasOwn(VIEWS, link.view) ? VIEWS[link.view] : missingView)(link));
  scrollTo(0, 0);
  const once = { once: true, signal: link.signal };
  if (top) main.addEventListener("regionloaded", () => scrollTo(0, top), once);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  show();
  main.querySelector("h1")?.focus({ preventScroll: true });
});
// Back must return to the view as it was when a link was followed.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) flushAddress();
});
fill(byId("tools"), pageTools());
show();
showCartridge(byId("cartridge"));
