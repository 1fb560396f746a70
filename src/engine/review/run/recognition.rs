//! Recognises a stage from its input alone, where the rules did not predict its board.
//!
//! The input is tried on the boards that rounds 1 to 10 can deal, with no timers. So a stage in which a
//! line lands cannot be recognised, and nor can an expert stage.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::layer::Layer;
use super::starts::{Candidate, guesses, speed_of};
use crate::book::patterns_of;
use crate::engine::review::presses::{Patience, Presses, within};
use crate::engine::review::score::{OTHER_BOARD, Score};
use crate::game::{Board, Carry, Cursor, Generator, Layout, Odds, Play, Speed, Stage};
use crate::solver::{Cancelled, Control};

/// No stage's last clear and the screens after it take fewer frames than this.
const MIN_GAP: usize = 60;
/// More than the seconds of a stage in which no line lands.
const MAX_SECONDS: u16 = 40;
/// A board that needs fewer shifts than this may be cleared by a part of another stage's input.
const MIN_TELLING_SHIFTS: u32 = 4;
const PATIENCE: Patience = Patience { shifts: 16, landings: 0 };

/// For each layout, the patterns that are not dead, and the bytes that deal each.
static PATTERNS: LazyLock<FxHashMap<Layout, BTreeMap<Board, Vec<Generator>>>> =
    LazyLock::new(|| {
        let mut all = FxHashMap::default();
        for stage in Stage::FIRST.onward() {
            let playable = || patterns_of(stage).into_iter().filter(|it| !it.0.is_dead()).collect();
            all.entry(stage.layout()).or_insert_with(playable);
        }
        all
    });

fn patterns(stages: impl IntoIterator<Item = Stage>) -> BTreeSet<Board> {
    let mut layouts = Vec::from_iter(stages.into_iter().filter(is_normal).map(Stage::layout));
    layouts.dedup();
    layouts.iter().flat_map(|it| PATTERNS[it].keys().copied()).collect()
}

fn is_normal(stage: &Stage) -> bool {
    !stage.round().is_expert()
}

/// A board that the input clears.
pub struct Sighting {
    pub pattern: Board,
    /// The earliest frame that its stage may begin on.
    from: u32,
    pub score: Score,
}

fn bare(pattern: Board) -> Play {
    Play::bare(pattern, Cursor::start(&pattern))
}

/// The boards of `stages` that the input after `from` clears cleanly.
pub fn next_boards(layer: &Layer, stages: &BTreeSet<Stage>, from: u32) -> Vec<Sighting> {
    let sightings = patterns(stages.iter().copied()).into_iter().filter_map(|pattern| {
        let (_, score) = layer.on_bare_board(bare(pattern), from)?;
        score.is_clean().then_some(Sighting { pattern, from, score })
    });
    sightings.collect()
}

/// The boards of the first later stage that is cleared cleanly. `stages` gives the stages that it may be,
/// the likeliest first, if it begins on a given frame. The search uses up `steps`.
pub fn later_boards(
    presses: &Presses,
    from: u32,
    stages: impl Fn(u32) -> Vec<Stage>,
    steps: &mut i64,
    control: &Control,
) -> Result<Vec<Sighting>, Cancelled> {
    let commands = within(&presses.commands, from..presses.frames.end);
    for pair in commands.windows(2).filter(|pair| is_between_stages(presses, pair)) {
        if *steps <= 0 {
            break;
        }
        control.check()?;
        let (from, first_press) = (pair[0] + 1, pair[1]);
        let stages = stages(from);
        let likeliest = patterns(stages.first().copied());
        let is_sure = |it: &Sighting| {
            it.is_telling() || it.score.cost() == 0 && likeliest.contains(&it.pattern)
        };
        let sighting = |pattern: Board| {
            let trial = presses.play(bare(pattern), first_press, PATIENCE);
            *steps -= trial.steps;
            let score = trial.is_cleared().then(|| Score::of(&trial, &pattern, presses, from))?;
            Some(Sighting { pattern, from, score }).filter(is_sure)
        };
        let sightings = Vec::from_iter(patterns(stages).into_iter().filter_map(sighting));
        if !sightings.is_empty() {
            return Ok(sightings);
        }
    }
    Ok(Vec::new())
}

/// Whether one stage may end, and the next begin, between a `pair` of presses.
fn is_between_stages(presses: &Presses, pair: &[u32]) -> bool {
    // The gap begins with a clear, so its length says little.
    let gap = pair[0]..pair[1];
    gap.len() >= MIN_GAP && (presses.has_no_screens() || presses.after_screens(gap.clone()) != gap)
}

/// The normal stages that may begin after the input in `from..to`, which began with `first`. Each comes
/// with how far it is from the likeliest.
pub fn stages_after(presses: &Presses, first: Stage, from: u32, to: u32) -> Vec<(Stage, u32)> {
    let shifts = within(&presses.shifts, from..to);
    let screens = shifts.windows(2).filter(|pair| is_between_stages(presses, pair)).count();
    let likeliest = screens + usize::from(!shifts.is_empty());
    // A pause looks like a screen, so there may be far fewer stages, but hardly more.
    let stages = first.onward().filter(is_normal).take(shifts.len().min(likeliest + 2) + 1);
    let distances =
        stages.enumerate().map(|(skipped, it)| (it, skipped.abs_diff(likeliest) as u32));
    let mut stages = Vec::from_iter(distances);
    stages.sort_by_key(|it| it.1);
    stages
}

impl Sighting {
    /// Whether the clear can hardly be chance.
    pub fn is_telling(&self) -> bool {
        self.score.is_clean() && self.score.needed_shifts >= MIN_TELLING_SHIFTS
    }

    /// The starts of `stage` that deal this board.
    pub fn candidates(&self, stage: Stage, speeds: &[Speed], odds: Odds) -> Vec<Candidate> {
        let generators = PATTERNS[&stage.layout()].get(&self.pattern).filter(|_| is_normal(&stage));
        let generators = generators.map_or(&[][..], |it| it);
        let at_speeds = |carry| speeds.iter().map(move |&speed| Carry { speed, ..carry });
        let candidate = |carry: Carry| Candidate {
            clocks: 0..=MAX_SECONDS * u16::from(stage.number() - 1),
            replaces: Some(Vec::new()),
            ..Candidate::new(carry.into(), self.from)
        };
        guesses(stage, generators, odds).into_iter().flat_map(at_speeds).map(candidate).collect()
    }

    /// The starts that deal this board in place of the `predicted` ones, or some stages after them.
    pub fn replacing(
        &self,
        predicted: &[Candidate],
        presses: &Presses,
        odds: Odds,
    ) -> Vec<Candidate> {
        let mut all = Vec::new();
        for first in BTreeSet::from_iter(predicted.iter().map(|it| it.state.stage())) {
            let of_stage = || (0..).zip(predicted).filter(|(_, it)| it.state.stage() == first);
            let Some((_, best)) = of_stage().min_by_key(|(_, it)| it.cost) else { continue };
            let equals = || of_stage().filter(|(_, it)| it.cost == best.cost);
            let speeds =
                Vec::from_iter(equals().map(|(_, it)| speed_of(it.state)).collect::<BTreeSet<_>>());
            let replaces = Some(Vec::from_iter(equals().map(|(index, _)| index)));
            for (stage, distance) in stages_after(presses, first, best.from, self.from) {
                all.extend(self.candidates(stage, &speeds, odds).into_iter().map(|it| Candidate {
                    clocks: if stage == first { best.clocks.clone() } else { it.clocks },
                    cost: best.cost + OTHER_BOARD + distance,
                    replaces: replaces.clone(),
                    ..it
                }));
            }
        }
        all
    }
}
