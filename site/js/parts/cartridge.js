// Says when the service deals with the odds of an owner's cartridge.

import { health } from "../api.js";
import { fill, html } from "../dom.js";

/** @param {HTMLElement} banner */
export async function showCartridge(banner) {
  // If the service is down, the view reports that.
  const service = await health().catch(() => null);
  if (!service?.cartridge) return;
  const digest = html("span", { class: "notation" }, service.odds);
  fill(banner, "This service reads its odds from an owner's cartridge, so no board is estimated. ");
  banner.append("Odds ", digest);
  banner.hidden = false;
}
