// A run's route sheet.

import { apiUrl, ask } from "../api.js";
import { strip } from "../board/picture.js";
import { announce, html } from "../dom.js";
import { RUN, linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { button, download, icon, linkButton } from "../parts/buttons.js";
import { form } from "../parts/fields.js";
import {
  actions,
  card,
  cardHead,
  figures,
  heading,
  note,
  pageTitle,
  retitle,
} from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { Settings } from "../parts/settings.js";
import { bestCount } from "../windows.js";
import { counted, pressInWords, stageName } from "../words.js";

/** @import { Link } from "../links.js" */
/** @import { Route, RouteStage } from "../replies.js" */

/** @param {RouteStage} stage @param {boolean} isGiven @param {Link} link @param {AbortSignal} signal */
async function stageRow(stage, isGiven, link, signal) {
  const { state, plan, reason } = stage;
  const pictures = await strip(await ask("simulate", { state, plan }, signal), signal);
  const run = { state, ...link.pick("last_round", "objective", "steer") };
  const name = stageName(stage);
  /** @param {string} label @param {string} href */
  const open = (label, href) => html("a", { href, "aria-label": `${label} ${name}` }, label);
  const trust = badges(badge(stage.verdict ?? (isGiven ? "given" : "steered")), stage);
  const ways = actions(
    plan !== null && open("Step through", linkTo("watch", { ...run, plan })),
    open("Play", linkTo("play", run)),
  );
  return html(
    "li",
    { class: "card stage" },
    cardHead(name, plan !== null && figures(stage)),
    pictures,
    reason && html("p", { class: "blockage" }, `Blocked: ${reason.detail}.`),
    html("div", { class: "stage-foot" }, trust, ways),
  );
}

/** @param {Route} route @param {string} csv */
function summary(route, csv) {
  const { stages, blocked_at } = route;
  const [{ menu_count }] = stages;
  const plans = stages.filter((stage) => stage.plan !== null).length;
  const proved = stages.filter((stage) => stage.verdict === "optimal").length;
  const proofs = `${proved} of ${counted(plans, "plan")} `;
  return card(
    "summary",
    blocked_at
      ? html(
          "p",
          { class: "blockage" },
          `Blocked at ${stageName(blocked_at)}, after ${counted(stages.length - 1, "stage")}`,
        )
      : figures(route),
    badges(badge(proved === plans ? "optimal" : "partly_proved", proofs), route),
    actions(
      button([icon("print"), "Print"], () => print()),
      download("CSV", csv, "route.csv"),
    ),
    menu_count !== null && note(pressInWords(menu_count)),
  );
}

/** The settings in words, which a printed sheet shows in place of the form. @param {Link} link */
function styleInWords(link) {
  const isSteered = link.get("steer") === "hurry";
  const speed = link.has("state") ? "" : `, at ${link.get("speed")} speed`;
  const style = `Fewest ${link.get("objective")}${isSteered ? ", steered" : ""}${speed}.`;
  const marks = isSteered ? " B means hold B, and W30 wait 30 frames." : "";
  return `${style} Play the arrows in order; a new picture follows each clear.${marks}`;
}

/** @param {Link} link @param {AbortSignal} signal */
async function startOf(link, signal) {
  if (link.has("menu_count") || link.has("state")) return link.pick("menu_count", "state");
  return { menu_count: await bestCount(link, signal) };
}

/** @param {Link} link @param {HTMLElement} title @param {AbortSignal} signal */
async function sheet(link, title, signal) {
  retitle(title, "Route sheet");
  const query = { ...(await startOf(link, signal)), ...link.pick(...RUN, "plan") };
  const route = await ask("route", query, signal);
  const given = link.all("plan").length;
  const rows = await Promise.all(
    route.stages.map((stage, index) => stageRow(stage, index < given, link, signal)),
  );
  const [first] = route.stages;
  const from =
    first.menu_count === null ? `stage ${stageName(first)}` : `count ${first.menu_count}`;
  retitle(title, `Route sheet from ${from}`);
  announce(`${title.textContent}, ${counted(rows.length, "stage")}`);
  const withoutPlans = linkTo("route", { ...query, plan: null });
  return [
    given > 0 &&
      html(
        "div",
        { class: "notice" },
        html("p", {}, `This route opens with ${counted(given, "plan")} from the link.`),
        linkButton("Use the best plans", withoutPlans),
      ),
    summary(route, apiUrl("route", { ...query, format: "csv" })),
    html("ol", { class: "sheet" }, rows),
    note(`Frames leave out menus, setups, the screens between stages and lag. Book ${route.book}.`),
  ];
}

/** @param {Link} link */
export function routeView(link) {
  const [title, lead] = [pageTitle("Route sheet"), html("span")];
  const region = new Region(link.signal);
  const load = () => {
    lead.textContent = styleInWords(link);
    region.load((signal) => sheet(link, title, signal));
  };
  const settings = new Settings(link, () => {
    // Plans belong to the boards that they were made for.
    if (!link.has("state")) link.update({ plan: null });
    load();
  });
  const start = link.has("state")
    ? [settings.lastRound()]
    : [settings.menuCount(), ...settings.rounds(), settings.speed()];
  load();
  return [
    heading(title, lead),
    form("settings", load, start, settings.goal({ steering: true })),
    region.element,
  ];
}
