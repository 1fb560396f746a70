//! What the rest of a run costs one runner from every setup, worked out backward from its end.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::durations::Durations;
use super::shortlist::{Shortlisted, shortlist};
use super::{MIN_CHANCE, risk_penalty};
use crate::game::supply::{Slots, Supply};
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Board, Carry, Cookie, Generator, Odds, Round, Speed, Stage};
use crate::people::{CuedPlan, Runner};
use crate::solver::{Cancelled, Control};
use crate::steer::appearances::Appearances;
use crate::steer::clock::LineTimers;
use crate::steer::setup::Setup;
use crate::steer::setups::{SetupId, Setups};
use crate::steer::style::Strategy;

/// The cost of each stage that a blocked run misses. It is more than any stage costs to play.
const MISSED_STAGE: u32 = 200_000;
/// A round's clock within this many seconds of the typical one is treated as typical, so that the
/// table's shortlists can be reused.
const TYPICAL_RANGE: u32 = 40;

type Shortlists = FxHashMap<(Board, LineTimers), Arc<[Shortlisted]>>;

/// The cost table's cache key: all that a [`CostTable`] depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CostTableKey {
    pub runner: Runner,
    pub speed: Speed,
    pub odds: Odds,
    pub last_round: Round,
}

impl CostTableKey {
    pub fn stage_after(&self, stage: Stage) -> Option<Stage> {
        stage.next().filter(|next| next.round() <= self.last_round)
    }
}

/// The parts of a setup that can change the stages after it, if no line lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SetupKey(Stage, Board, Generator, [Cookie; Cookie::DEALT_KINDS], Slots);

impl SetupKey {
    fn of(setup: &Setup) -> Self {
        let Supply { stage, dealer, column_slots, .. } = setup.supply;
        Self(stage, setup.board, dealer.generator, dealer.kinds, column_slots)
    }
}

/// The cost of the rest of a run from each setup. All of one runner's routes share it.
pub struct CostTable {
    pub key: CostTableKey,
    /// The mean frames to the end of the run, plus the penalty for risk.
    costs: FxHashMap<SetupKey, u32>,
    /// The strategies that are worth trying at the start of a stage, by pattern and timers.
    shortlists: Shortlists,
}

impl CostTable {
    /// Works out the cost from every generator byte in every stage, and from each setup they lead to.
    pub fn new(key: CostTableKey, control: &Control) -> Result<Self, Cancelled> {
        let (costs, shortlists) = Default::default();
        let mut cache = CostCache::new(Arc::new(Self { key, costs, shortlists }));
        let mut setups = Setups::default();
        let stages = std::iter::successors(Some(Stage::FIRST), |&stage| key.stage_after(stage));
        for stage in Vec::from_iter(stages).into_iter().rev() {
            for generator in (0..=u8::MAX).map(Generator) {
                control.check()?;
                let id = setups.dealt(Carry::new(stage, key.speed, generator).with_odds(key.odds));
                cache.cost(&mut setups, id);
            }
        }
        let by_board = |((pattern, timers), list)| ((setups.patterns[pattern].board, timers), list);
        let shortlists = cache.shortlists.into_iter().map(by_board).collect();
        Ok(Self { key, costs: cache.costs, shortlists })
    }

    pub fn heap_bytes(&self) -> usize {
        let candidates = self.shortlists.values().flat_map(|list| list.iter());
        size_of::<(SetupKey, u32)>() * self.costs.capacity()
            + candidates.map(|it| size_of_val(it) + size_of_val(&*it.outcomes)).sum::<usize>()
    }
}

/// A shortlisted strategy, with its results on one setup.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The plan, with the places where the runner is told to wait. Its cost includes the risk
    /// penalty.
    pub strategy: Strategy,
    pub frames: u32,
    /// The likeliest next stage. `None` if the run ends.
    pub next: Option<SetupId>,
    /// Where lines most likely do appear, with or without a wait.
    pub appearances: Appearances,
    /// The chance of reaching `next`, or of clearing the board if the run ends.
    pub chance: f32,
}

impl Choice {
    pub fn is_feasible(&self) -> bool {
        self.chance >= MIN_CHANCE
    }

    pub fn cued(&self, setups: &Setups, id: SetupId) -> CuedPlan {
        let mut cues = self.strategy.appearances.cues(&setups[id].clock.timers);
        // A wait for the second line is also a wait for the first.
        if matches!(cues[..], [first, second] if first.place == second.place) {
            cues.remove(0);
        }
        CuedPlan { plan: setups.trace(id, self.strategy).plan(), cues }
    }
}

/// A shared cost table, and the costs that one request adds to it.
pub struct CostCache {
    table: Arc<CostTable>,
    durations: Durations,
    shortlists: FxHashMap<(usize, LineTimers), Arc<[Shortlisted]>>,
    costs: FxHashMap<SetupKey, u32>,
    /// The results of [`Self::choices`] that steering has asked for, by setup and period.
    pub(super) steered: FxHashMap<(SetupId, u32), Vec<Choice>>,
}

impl CostCache {
    pub fn new(table: Arc<CostTable>) -> Self {
        let (shortlists, costs, steered) = Default::default();
        Self { durations: Durations::new(table.key.runner), table, shortlists, costs, steered }
    }

    pub fn key(&self) -> CostTableKey {
        self.table.key
    }

    /// A guess at the round's clock when `stage` begins, for runs whose past is not known.
    pub fn typical_seconds(&self, stage: Stage) -> u32 {
        let earlier = stage.round().stages().take_while(|&it| it < stage).map(Stage::layout);
        let cells: usize = earlier.map(|it| it.width * it.height).sum();
        // Each cookie takes about 15 frames to clear, and every four cookies need about one shift.
        (cells as f32 * (15.0 + self.durations.mean_shift() / 4.0) / 60.0) as u32
    }

    /// Rounds `seconds` to two thirds of the way through a `ROUND_PERIOD`. That is cautious,
    /// because lines come sooner as the round's clock rises.
    pub fn planning_seconds(&self, stage: Stage, seconds: u32) -> u32 {
        let typical = self.typical_seconds(stage);
        let seconds = if seconds.abs_diff(typical) < TYPICAL_RANGE { typical } else { seconds };
        seconds - seconds % ROUND_PERIOD + ROUND_PERIOD * 2 / 3
    }

    fn candidates(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Arc<[Shortlisted]> {
        let (setup, pattern) = (&setups[id], setups.pattern(id));
        let clock = setup.clock_at(self.planning_seconds(setup.clock.stage, seconds));
        let uses_book = !setups.patterns.has_custom_plans(clock.stage);
        let shared =
            self.table.shortlists.get(&(pattern.board, clock.timers)).filter(|_| uses_book);
        let make = || shortlist(&mut self.durations, pattern.traces(), &clock).into();
        let own = self.shortlists.entry((setup.pattern, clock.timers));
        Arc::clone(shared.unwrap_or_else(|| own.or_insert_with(make)))
    }

    /// The choices for `id`, if the run ends with its stage.
    pub fn last_choices(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        let candidates = self.candidates(setups, id, seconds);
        candidates.iter().map(|it| it.choice(None, it.clear_chance)).collect()
    }

    /// The choices for `id`, if the earlier stages took about `seconds`. All setups of one pattern and
    /// stage have the same strategies, in the same order.
    pub fn choices(&mut self, setups: &mut Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        if self.key().stage_after(setups[id].clock.stage).is_none() {
            return self.last_choices(setups, id, seconds);
        }
        let candidates = self.candidates(setups, id, seconds);
        let mut dealt = FxHashMap::default();
        let choice = |candidate: &Shortlisted| {
            let Shortlisted { strategy, outcomes, .. } = candidate;
            let mut after = |appearances: Appearances| {
                *dealt.entry((strategy.trace, appearances)).or_insert_with(|| {
                    let carry = setups[id].next_stage(setups.trace(id, *strategy), appearances);
                    setups.dealt(carry.expect("the run goes on"))
                })
            };
            let next = after(candidate.appearances());
            let chance = outcomes.iter().filter(|it| after(it.0) == next).map(|it| it.1).sum();
            candidate.choice(Some(next), chance)
        };
        candidates.iter().map(choice).collect()
    }

    /// The cost of the rest of the run, if `choice` is played on `id`.
    pub fn cost_with(&mut self, setups: &mut Setups, id: SetupId, choice: &Choice) -> u32 {
        if !choice.is_feasible() {
            return self.cost_if_blocked(setups[id].clock.stage);
        }
        choice.strategy.cost + choice.next.map_or(0, |next| self.cost(setups, next))
    }

    fn cost_if_blocked(&self, stage: Stage) -> u32 {
        let missed = std::iter::successors(Some(stage), |&it| self.key().stage_after(it));
        MISSED_STAGE * missed.count() as u32
    }

    /// The cost of the rest of the run from `id`, at the typical time on the round's clock.
    pub fn cost(&mut self, setups: &mut Setups, id: SetupId) -> u32 {
        let (key, stage) = (SetupKey::of(&setups[id]), setups[id].clock.stage);
        if let Some(&known) = self.table.costs.get(&key).or_else(|| self.costs.get(&key)) {
            return known;
        }
        let choices = self.choices(setups, id, self.typical_seconds(stage));
        let cheapest = choices.iter().map(|choice| self.cost_with(setups, id, choice)).min();
        let cost = cheapest.unwrap_or_else(|| self.cost_if_blocked(stage));
        self.costs.insert(key, cost);
        cost
    }
}

impl Shortlisted {
    fn choice(&self, next: Option<SetupId>, chance: f32) -> Choice {
        let (cost, appearances) = (self.strategy.cost + risk_penalty(chance), self.appearances());
        let strategy = Strategy { cost, ..self.strategy };
        Choice { strategy, frames: self.frames.into(), next, appearances, chance }
    }
}
