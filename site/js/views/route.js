// A run's route sheet, with its settings.

import { askText } from "../api.js";
import { STRIP_HELP } from "../board/picture.js";
import { announce, html } from "../dom.js";
import { ROUTE, isByHand, linkTo } from "../links.js";
import { button, icon, once } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import { actions, heading, modes, pageTitle, retitle } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { downloadButton, fileStem } from "../parts/saving.js";
import { Settings } from "../parts/settings.js";
import { counted } from "../words.js";
import { scoredRouteOf, startInWords } from "./run.js";
import { sheet } from "./sheet.js";
import { splitsButton } from "./splits.js";

/** @import { Link } from "../links.js" */

/** Changing these parameters deals other boards, so it drops the link's own plans. */
const DEALING = ["menu_count", "round", "speed"];

/** The settings in words, which a printed sheet shows in place of the form. @param {Link} link */
function styleInWords(link) {
  const styles = new Map([
    ["safe", link.has("sheet") ? "A runner's sheet" : "For a runner who hesitates and errs"],
    ["cues", "For a fixed pace"],
    ["hurry", "Steered for a TAS"],
  ]);
  const style = styles.get(link.get("steer")) ?? `Fewest ${link.get("objective")}`;
  return `${style}${link.has("state") ? "" : `, at ${link.get("speed")} speed`}. ${STRIP_HELP}`;
}

/** @param {Link} link */
export function routeView(link) {
  const [title, lead] = [pageTitle("Route sheet"), html("span")];
  const [region, saving] = [
    new Region(link.signal, { link }),
    new Region(link.signal, { aside: true }),
  ];
  const load = () => {
    lead.textContent = styleInWords(link);
    const loading = region.load(async (signal) => {
      const found = await scoredRouteOf(link, signal);
      const content = await sheet(found, link, signal);
      retitle(title, `Route sheet from ${startInWords(found.route)}`);
      announce(`${title.textContent}, ${counted(found.route.stages.length, "stage")}`);
      return content;
    });
    loading.then(async () => {
      if (!(await region.settled()) && !link.signal.aborted) retitle(title, "Route sheet");
    });
  };
  const settings = new Settings(link, (changes) => {
    const isRedealt = DEALING.some((name) => name in changes);
    const landings = isByHand(changes.steer) && { incoming: null, effort: null };
    link.update({ ...changes, ...landings, ...(isRedealt && { plan: null }) });
    load();
  });

  let isPrinting = false;
  async function printOnce() {
    if (isPrinting) return;
    isPrinting = true;
    if (await region.settled()) print();
    isPrinting = false;
  }
  const ways = html("div");
  settings.follow(() => {
    const drill = linkTo("drill", link.pick(...ROUTE));
    // The link is updated in place, because the click that ends typing a count must still hit it.
    if (!ways.firstChild)
      ways.append(
        modes([
          ["Sheet", null],
          ["Drill", drill],
        ]),
      );
    ways.querySelector("a")?.setAttribute("href", drill);
  });

  // The tools are outside the sheet, because the click that ends typing a count replaces it.
  const tools = actions(
    ways,
    button([icon("print"), "Print"], once(printOnce)),
    downloadButton("CSV", saving, async (signal) => {
      const { asked, route } = await scoredRouteOf(link, signal);
      const choices = Object.values(link.pick("last_round", "objective", "steer", "pace")).flat();
      const text = await askText("route", { ...asked, format: "csv" }, signal);
      return { name: `${fileStem("route", startInWords(route), ...choices)}.csv`, text };
    }),
    splitsButton(link, saving),
  );
  const start = link.has("state")
    ? [settings.lastRound()]
    : [
        settings.menuCount(),
        ...settings.rounds(),
        settings.speed(),
        settings.scale("widen", ["safe", "cues", "none"]),
      ];
  load();
  return [
    html("div", { class: "beside" }, heading(title, lead), tools),
    form("settings", load, settings.style(), start),
    saving.element,
    region.element,
  ];
}
