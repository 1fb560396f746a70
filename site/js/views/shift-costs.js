// Every shift that could be played, with what it would cost.

import { momentOf } from "../advice.js";
import { ask } from "../api.js";
import { actionInWords } from "../board/notation.js";
import { html } from "../dom.js";
import { button, once } from "../parts/buttons.js";
import { card, folded, note } from "../parts/layout.js";
import { Region } from "../parts/region.js";

/** @import { Link } from "../links.js" */
/** @import { MoveCost } from "../replies.js" */
/** @import { Attempt } from "./attempt.js" */

/** @param {MoveCost} move */
function costOf({ loss, verdict }) {
  if (loss === null) return verdict === "impossible" ? "stuck" : "unknown";
  return loss === 0 ? "best" : `+${loss}`;
}

/**
 * The costs need a search, so they are requested only while the card is unfolded.
 * @param {Attempt} attempt @param {Link} link @param {AbortSignal} visit
 * @param {(action: string) => void} play
 */
export function shiftCostsCard(attempt, link, visit, play) {
  const region = new Region(visit);
  const details = folded("The cost of every shift", false, region.element);

  /** @param {MoveCost} move */
  const chip = (move) => {
    const cost = costOf(move);
    const label = [html("b", { class: "notation" }, move.action), " ", html("small", {}, cost)];
    const kind = move.loss === 0 ? "best" : move.loss === null ? "stuck" : "";
    const title = actionInWords(move.action);
    return button(
      label,
      once(() => play(move.action)),
      { class: `button worth ${kind}`, title },
    );
  };

  function update() {
    if (!details.open) return region.show(null);
    if (attempt.isOver) return region.show(note("The stage is over."));
    region.load(async (signal) => {
      const query = { ...momentOf(attempt.outcome), ...link.pick("objective", "effort") };
      const { moves } = await ask("moves", query, signal);
      const unit = link.get("objective");
      const isProved = moves.every(({ verdict }) => ["optimal", "impossible"].includes(verdict));
      return [
        html("div", { class: "worths" }, moves.map(chip)),
        note(
          `The extra ${unit} that each shift costs, compared with the best${isProved ? "" : ", as far as is known"}.`,
          " After a shift marked stuck, only new cookies help. Pick a shift to play it.",
        ),
      ];
    });
  }

  details.addEventListener("toggle", update);
  return { element: card("tools", details), update };
}
