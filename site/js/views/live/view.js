// Live: watches the game's screen, and shows the next shift.

import { ask } from "../../api.js";
import { choicesFor } from "../../choices.js";
import { fill, html, range } from "../../dom.js";
import { PLAYER, readLink } from "../../links.js";
import { keepAwake } from "../../parts/awake.js";
import { button } from "../../parts/buttons.js";
import { SHIFTING } from "../../parts/console.js";
import { field, form, plainChoices, radios, select } from "../../parts/fields.js";
import { actions, card, cardHead, heading, note } from "../../parts/layout.js";
import { Region } from "../../parts/region.js";
import { Settings } from "../../parts/settings.js";
import { records } from "../../records/store.js";
import { stageName } from "../../words.js";
import { countToFollow } from "../follow/run.js";
import { Adviser } from "./adviser.js";
import { Display } from "./display.js";
import { Sightings } from "./sightings.js";
import { sourcesCard, stopSharing } from "./sources.js";
import { Stages, isFollowing, placeIn } from "./stages.js";
import { Watcher } from "./watcher.js";

/** @import { Link, Query } from "../../links.js" */

/** Fields for the stage in play, which also show the count as it goes on. @param {Link} link @param {Settings} settings @param {(changes: Query) => void} change */
function placeFields(link, settings, change) {
  const choose = () => {
    const place = { round: Number(round.value), stage: Number(stage.value) };
    change({ at: round.value ? stageName(place) : null, trail: null });
  };
  const round = select([["", "Not set"], ...plainChoices(range(1, 99))], "", choose);
  const stage = select(plainChoices(range(1, 10)), "1", choose);
  settings.follow(() => {
    const place = placeIn(link);
    [round.value, stage.value] = [String(place?.round ?? ""), String(place?.stage ?? 1)];
    stage.disabled = !place;
  });
  return [field("Now in round", round), field("Now in stage", stage)];
}

/** @param {Link} link @param {Region} region @param {(changes: Query) => void} change */
function settingsForm(link, region, change) {
  const newRun = (/** @type {Query} */ changes) => change({ ...changes, at: null, trail: null });
  // A trail remembers the player, so it does not outlast a change of theirs.
  const player = new Settings(link, (changes) => change({ ...changes, trail: null }));
  const run = new Settings(link, newRun);
  /** Follows the visitor's own sheet, or else the recommended count's. */
  const followSheet = () =>
    region.load(async (signal) => {
      const { menu_count, round, last_round, speed, sheet } = choicesFor("follow");
      const start = { round, last_round, speed, sheet };
      newRun({
        ...start,
        menu_count: menu_count ?? (await countToFollow(readLink(link.with(start)), signal)),
      });
      return null;
    });
  const noSheet = { menu_count: null, round: null, last_round: null, spread: null, sheet: null };
  const advice = radios(
    "Advice",
    [
      ["hints", "Hints"],
      ["sheet", records().sheet ? "My sheet" : "The safe sheet"],
    ],
    isFollowing(link) ? "sheet" : "hints",
    (choice) => (choice === "sheet" ? followSheet() : newRun(noSheet)),
  );
  const [think, walk, ...forSheet] = PLAYER.map((name) => player.scale(name));
  const start = [run.menuCount(""), run.round()];
  run.follow(() => {
    for (const element of [...start, ...forSheet]) element.hidden = !isFollowing(link);
    for (const radio of advice.querySelectorAll("input")) {
      radio.checked = (radio.value === "sheet") === isFollowing(link);
    }
  });
  const fields = [advice, ...start, player.speed(), think, walk, ...forSheet];
  return form("settings", () => {}, fields, placeFields(link, run, change));
}

/** @param {Link} link */
export function liveView(link) {
  const [display, sightings] = [new Display(), new Sightings(link.signal)];
  const [top, region] = [
    html("div", { class: "watched" }),
    new Region(link.signal, { link, aside: true }),
  ];
  /** Null while the run's first boards are being worked out. @type {Adviser | null} */
  let adviser = null;
  /** @type {Watcher | null} */
  let watcher = null;

  function load() {
    adviser = null;
    region.load(async (signal) => {
      const stages = new Stages(link, await ask("game", {}, signal), signal);
      await stages.ready();
      const retry = () => watcher?.retry();
      adviser = new Adviser({ link, stages, display, sightings, retry, signal });
      watcher?.readAgain();
      return null;
    });
  }

  /** @param {MediaStream} stream */
  function share(stream) {
    const sharing = new AbortController();
    const signal = AbortSignal.any([link.signal, sharing.signal]);
    // The visitor may have left while the browser was asking what to share.
    if (signal.aborted) return stopSharing(stream);
    signal.addEventListener("abort", () => {
      stopSharing(stream);
      display.fade();
      fill(top, sourcesCard(share));
      // The game may have moved on by the time that it is shared again.
      if (!link.signal.aborted) load();
    });
    stream.getVideoTracks()[0].addEventListener("ended", () => sharing.abort());
    watcher = new Watcher(
      stream,
      {
        round: () => adviser?.round,
        read: async (screen) => adviser?.read(screen),
        refused(problem, isFound) {
          adviser?.refuse(problem);
          display.refuse(problem, isFound);
        },
      },
      signal,
    );
    const ways = actions(
      button("Stop sharing", () => sharing.abort()),
      button("Find the game again", () => watcher?.findAgain()),
    );
    const sent = card("sent", cardHead("What is sent"), watcher.preview, ways, keepAwake(signal));
    fill(top, display.element, sent);
    display.element.scrollIntoView({ block: "nearest" });
  }

  const settings = settingsForm(link, region, (changes) => {
    link.update(changes);
    load();
  });
  fill(top, sourcesCard(share));
  load();
  return [
    heading(
      "Play with a live coach",
      "It watches the game's screen and shows your next shift. There is nothing to aim or to learn.",
    ),
    top,
    region.element,
    settings,
    note(SHIFTING, " Rows count from the top and columns from the left, both from 0."),
    sightings.element,
  ];
}
