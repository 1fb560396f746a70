// One plan, step by step.

import { apiUrl, ask } from "../api.js";
import { movesOf } from "../board/moves.js";
import { html } from "../dom.js";
import { linkTo } from "../links.js";
import { badge, badges } from "../parts/badges.js";
import { download } from "../parts/buttons.js";
import { NOTATION, field, form } from "../parts/fields.js";
import { actions, card, cardHead, figures, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";
import { verdictInWords } from "../parts/verdict.js";
import { counted } from "../words.js";
import { START, onwardLinks, practiceView, sameBoard } from "./practice.js";
import { Stepper } from "./stepper.js";

/** @import { Link } from "../links.js" */
/** @import { Outcome, Solution } from "../replies.js" */

/** The link's plan; without one, the steered route's or the best. @param {Link} link @param {Solution} best @param {AbortSignal} signal */
async function planToShow(link, best, signal) {
  if (link.has("plan")) return link.get("plan");
  if (link.get("steer") === "none" || !("state" in best.start)) return best.plan;
  const run = { state: best.start.state, ...link.pick("last_round", "objective", "steer") };
  return (await ask("route", run, signal)).stages[0].plan;
}

/** @param {Link} link @param {Solution} best */
function comparison(link, best) {
  if (best.plan === null) return note(verdictInWords(best));
  const cost = `${counted(best.shifts, "shift")} and ${counted(best.frames, "frame")}`;
  const href = linkTo("watch", link.pick(...START, "objective", "effort"));
  return note(html("a", { href }, "The best plan"), ` takes ${cost}.`);
}

/** Tries another plan, and stays on this one if the API refuses it. @param {Link} link @param {string} plan */
function planForm(link, plan) {
  const input = html("input", { ...NOTATION, value: plan });
  const refusal = new Region(link.signal);
  const submit = () =>
    refusal.load(async (signal) => {
      const tried = input.value;
      await ask("simulate", { ...link.pick(...START), plan: tried }, signal);
      location.assign(sameBoard("watch", link, tried));
      return null;
    });
  const tryIt = html("button", { class: "button" }, "Try it");
  return [form("inline", submit, field("Plan", input), tryIt), refusal.element];
}

/** @param {Link} link @param {Solution} best @param {AbortSignal} signal */
async function page(link, best, signal) {
  const query = { ...link.pick(...START), plan: await planToShow(link, best, signal) };
  /** @type {Outcome} */
  const outcome = query.plan === best.plan ? best : await ask("simulate", query, signal);
  const stepper = new Stepper(outcome, await movesOf(outcome, signal), link, signal);
  const plan = outcome.steps.map(({ action }) => action).join(" ");
  const isBest = plan === (best.plan ?? "");
  const { start } = outcome;
  /** @param {string} label @param {string} format */
  const pad = (label, format) =>
    download(label, apiUrl("simulate", { ...query, format }), `plan.${format}.txt`);
  const about = card(
    "about",
    cardHead(isBest ? "The best plan" : "This plan", badges(isBest && badge(best.verdict), start)),
    outcome.frames > 0 && figures(outcome, { timed: "state" in start }),
    isBest ? note(verdictInWords(best)) : comparison(link, best),
    stepper.list,
    actions(onwardLinks(link, outcome)),
  );
  const tools = card(
    "tools",
    planForm(link, plan),
    outcome.frames > 0 && actions(pad("FM2 input", "fm2"), pad("TAS Editor text", "tas")),
  );
  return html(
    "div",
    { class: "split" },
    stepper.element,
    html("div", { class: "stack" }, about, tools),
  );
}

/** @param {Link} link */
export function watchView(link) {
  return practiceView(link, "Step through", (best, signal) => page(link, best, signal));
}
