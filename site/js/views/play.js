// Play a board yourself, beside the best plan's figures.

import { ask } from "../api.js";
import { announce, fill, html } from "../dom.js";
import { START } from "../links.js";
import { button, once } from "../parts/buttons.js";
import { actions, card } from "../parts/layout.js";
import { Attempt } from "./attempt.js";
import { Coach } from "./coach.js";
import { Commands, controls } from "./controls.js";
import { missedStage, nextStageLink, practiceView } from "./practice.js";
import { approach, headline, news, score } from "./attempt-status.js";
import { shiftCostsCard } from "./shift-costs.js";

/** @import { Link } from "../links.js" */
/** @import { Outcome } from "../replies.js" */
/** @import { Hint } from "./coach.js" */
/** @import { Command } from "./controls.js" */
/** @import { Practice } from "./practice.js" */

/** @param {Practice} practice @param {AbortSignal} visit */
async function page(practice, visit) {
  const { link } = practice;
  const start = link.pick(...START);
  const played = await ask("simulate", { ...start, ...link.pick("plan") }, visit);
  const isTimed = "state" in played.start;
  const attempt = new Attempt(played, start, { lanes: isTimed });
  const [coach, commands] = [new Coach(attempt, practice), new Commands(visit)];
  const [status, told] = [html("p", { class: "status" }), html("p", { class: "news" })];
  const [offer, lines] = [html("div", { class: "offer" }), html("ul", { class: "approach" })];
  const scores = card("about");
  /** @type {Outcome | null} */
  let reported = null;
  /** @type {Hint | void} */
  let currentHint;

  /** @param {Hint | void} hint @param {AbortSignal} signal */
  async function report(hint, signal) {
    const mine = attempt.outcome;
    if (mine === reported && !hint) return;
    const missed = await missedStage(practice, mine, signal);
    currentHint = hint;
    fill(status, html("b", {}, hint?.words ?? headline(mine, practice)));
    if (mine !== reported) fill(told, news(mine, practice, reported, missed));
    fill(
      offer,
      hint?.obey
        ? button(
            "Play it",
            once(() => commands.run(keys.g[1])),
          )
        : nextStageLink(practice, mine, missed),
    );
    announce(`${status.textContent} ${told.textContent}`);
    if (mine === reported) return;
    reported = mine;
    link.update({ plan: attempt.actions.join(" ") || null });
    fill(lines, mine.live && approach(mine.live));
    fill(scores, score(mine, practice));
    costs.update();
  }

  /** @param {(signal: AbortSignal) => Promise<Hint | void> | void} act @returns {Command} */
  const reporting = (act) => async (signal) => report(await act(signal), signal);
  /** @param {string} action @param {AbortSignal} signal */
  const shift = async (action, signal) => report(await attempt.play([action], signal), signal);
  /** @type {Record<string, [string, Command]>} */
  const keys = {
    ...(isTimed && {
      t: ["wait", reporting((signal) => attempt.wait({}, signal))],
      b: ["hold B", reporting((signal) => attempt.wait({ holdB: true }, signal))],
    }),
    z: ["undo", reporting((signal) => attempt.undo(signal))],
    r: ["restart", reporting((signal) => attempt.restart(signal))],
    h: ["hint", reporting((signal) => coach.hint(signal))],
    g: ["play the hint", reporting((signal) => currentHint?.obey?.(signal))],
    n: ["next stage", () => offer.querySelector("a")?.click()],
  };
  /** @param {string} label @param {string} key */
  const keyButton = (label, key) => button(label, () => commands.run(keys[key][1]));
  const costs = shiftCostsCard(attempt, link, visit, (action) =>
    commands.run((it) => shift(action, it)),
  );
  const { board, pad, help } = controls(attempt, commands, visit, shift, keys);

  const table = card(
    "table",
    html("div", { class: "telling" }, html("div", {}, status, told), offer),
    board,
    lines,
    commands.element,
    actions(
      pad,
      isTimed && actions(keyButton("Wait", "t"), keyButton("Hold B", "b")),
      actions(keyButton("Undo", "z"), keyButton("Restart", "r"), keyButton("Hint", "h")),
    ),
    help,
  );
  await report(undefined, visit);
  return html(
    "div",
    { class: "split" },
    table,
    html("div", { class: "stack" }, scores, costs.element),
  );
}

/** @param {Link} link */
export function playView(link) {
  return practiceView(link, "Play", page);
}
