// Shows the view that the address names.

import { claimAddress, flushAddress, writeAddress } from "./address.js";
import { viewLink } from "./choices.js";
import { byId, fill, html } from "./dom.js";
import { Link } from "./links.js";
import { showCartridge } from "./parts/cartridge.js";
import { heading } from "./parts/layout.js";
import { pageTools } from "./parts/page-tools.js";
import { storeOldRoute } from "./records/old-route.js";
import { followTabs } from "./tabs.js";
import { aimView } from "./views/aim/view.js";
import { boardsView } from "./views/boards/view.js";
import { clockView } from "./views/clock/view.js";
import { countsView } from "./views/counts.js";
import { drillView } from "./views/drill/view.js";
import { followView } from "./views/follow/view.js";
import { guideView } from "./views/guide.js";
import { liveView } from "./views/live/view.js";
import { movieView } from "./views/movie.js";
import { playView } from "./views/play.js";
import { routeView } from "./views/route.js";
import { solveView } from "./views/solve.js";
import { startView } from "./views/start.js";
import { watchView } from "./views/watch.js";

/** @import { Content } from "./dom.js" */

/** @type {Record<string, (link: Link) => Content>} */
const VIEWS = {
  start: startView,
  live: liveView,
  aim: aimView,
  clock: clockView,
  follow: followView,
  counts: countsView,
  route: routeView,
  drill: drillView,
  watch: watchView,
  play: playView,
  movie: movieView,
  solve: solveView,
  boards: boardsView,
  identify: followView,
  guide: guideView,
};

/** @param {Link} link */
function missingView({ view }) {
  const home = html("a", { href: viewLink("start") }, "Go to the first page");
  return heading(
    "No such view",
    `This link names “${view}”, which is not a view here. `,
    home,
    ".",
  );
}

const main = byId("main");
/** How far each address was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();
let visit = new AbortController();

function show() {
  // The browser would restore the scroll before the replies that fill the page have come.
  const top = history.state?.visited && scrolled.get(location.href);
  const hash = /^#?\/?$/.test(location.hash) ? viewLink("start") : location.hash;
  claimAddress();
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

// A shared link names its view in its path.
const shared = location.pathname.match(/[a-z]+$/)?.[0] ?? "";
if (Object.hasOwn(VIEWS, shared)) {
  history.replaceState(null, "", `./${location.hash || `#/${shared}${location.search}`}`);
}
history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  // If changing a field opened this link, that field keeps the focus.
  const { id } = document.activeElement ?? {};
  show();
  const field = id?.startsWith("field-") && document.getElementById(id);
  (field || main.querySelector("h1"))?.focus({ preventScroll: true });
});
// Back must return to the view as it was when a link was followed.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) flushAddress();
});
fill(byId("tools"), pageTools());
show();
storeOldRoute();
showCartridge(byId("cartridge"));
