//! What the rest of a run costs from every setup, worked out backward from its end.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::durations::Durations;
use super::shortlist::{Branches, Shortlist, Shortlisted};
use super::shortlister::{RankedPlan, Shortlister};
use super::tuning::Tuning;
use super::{MIN_CHANCE, risk_penalty};
use crate::game::supply::Supply;
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Board, Carry, Generator, Odds, Round, Speed, Stage};
use crate::people::Runner;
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

type Shortlists = FxHashMap<(Board, LineTimers), Arc<Shortlist>>;

/// The cost table's cache key: all that a [`CostTable`] depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CostTableKey {
    pub tuning: Tuning,
    pub speed: Speed,
    pub odds: Odds,
    pub last_round: Round,
}

impl CostTableKey {
    /// The key for rounds 1 to 10 with every default, which the site's first page needs.
    pub fn of_default_runner(odds: Odds) -> Self {
        let tuning = Tuning::new(Runner::default(), Runner::DEFAULT_MARGIN);
        Self { tuning, speed: Speed::default(), odds, last_round: Round::LAST_NORMAL }
    }

    pub fn stage_after(&self, stage: Stage) -> Option<Stage> {
        stage.through(self.last_round).nth(1)
    }
}

/// A 64-bit hash of the parts of a setup that can change the stages after it, if no line lands. It
/// takes a sixth of their memory. A collision is very unlikely, and could only give a slower route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SetupKey(u64);

impl SetupKey {
    fn of(setup: &Setup) -> Self {
        let Supply { stage, dealer, column_slots, .. } = setup.supply;
        let slots = column_slots.map(|slot| slot.map_or(u8::MAX, |cookie| cookie as u8));
        let kinds = dealer.kinds.map(|cookie| cookie as u8);
        let parts = (stage, setup.board, dealer.generator, kinds, slots);
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(parts))
    }
}

/// The cost of the rest of a run from each setup. All routes with one tuning share it.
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
        let mut table = Arc::new(Self { key, costs, shortlists });
        let stages = Vec::from_iter(Stage::FIRST.through(key.last_round));
        // Setups and traced plans take far more memory than the table, so they are dropped between
        // rounds, unless the same boards go on.
        let go_together =
            |one: &Stage, next: &Stage| next.number() > 1 || one.layout() == next.layout();
        for round in stages.chunk_by(go_together).rev() {
            let mut cache = CostCache::new(Arc::clone(&table), key.tuning.runner());
            let mut setups = Setups::default();
            for &stage in round.iter().rev() {
                for generator in (0..=u8::MAX).map(Generator) {
                    control.check()?;
                    let carry = Carry::new(stage, key.speed, generator).with_odds(key.odds);
                    let id = setups.dealt(carry);
                    cache.cost(&mut setups, id);
                }
            }
            let CostCache { costs, shortlists, table: shared, .. } = cache;
            drop(shared);
            let own = Arc::get_mut(&mut table).expect("the round's cache is gone");
            let by_board =
                |((pattern, timers), list)| ((setups.patterns[pattern].board, timers), list);
            own.shortlists.extend(shortlists.into_iter().map(by_board));
            own.costs.extend(costs);
        }
        Ok(Arc::into_inner(table).expect("every round's cache is gone"))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<(SetupKey, u32)>() * self.costs.capacity()
            + size_of::<((Board, LineTimers), Arc<Shortlist>)>() * self.shortlists.capacity()
            + self.shortlists.values().map(|it| it.heap_bytes()).sum::<usize>()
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
}

/// A shared cost table, and the costs that one request adds to it.
pub struct CostCache {
    table: Arc<CostTable>,
    shortlister: Shortlister,
    /// The runner as the request gives them, who plays any plan that is taken as written.
    pub(super) runner: Runner,
    own_durations: Option<Durations>,
    plans: FxHashMap<usize, Vec<RankedPlan>>,
    shortlists: FxHashMap<(usize, LineTimers), Arc<Shortlist>>,
    costs: FxHashMap<SetupKey, u32>,
    /// The results of [`Self::choices`] that steering has asked for, by setup and period.
    pub(super) steered: FxHashMap<(SetupId, u32), Vec<Choice>>,
}

impl CostCache {
    pub fn new(table: Arc<CostTable>, runner: Runner) -> Self {
        let (own_durations, plans, shortlists, costs, steered) = Default::default();
        let shortlister = Shortlister::new(table.key.tuning);
        Self { table, shortlister, runner, own_durations, plans, shortlists, costs, steered }
    }

    pub fn key(&self) -> CostTableKey {
        self.table.key
    }

    /// A guess at the round's clock when `stage` begins, for runs whose past is not known.
    pub fn typical_seconds(&self, stage: Stage) -> u32 {
        let earlier = stage.round().stages().take_while(|&it| it < stage).map(Stage::layout);
        let cells: usize = earlier.map(|it| it.width * it.height).sum();
        // Each cookie takes about 15 frames to clear, and every four cookies need about one shift.
        (cells as f32 * (15.0 + self.shortlister.durations.mean_shift() / 4.0) / 60.0) as u32
    }

    /// Rounds `seconds` to two thirds of the way through a `ROUND_PERIOD`. That is cautious,
    /// because lines come sooner as the round's clock rises.
    pub fn planning_seconds(&self, stage: Stage, seconds: u32) -> u32 {
        let typical = self.typical_seconds(stage);
        let seconds = if seconds.abs_diff(typical) < TYPICAL_RANGE { typical } else { seconds };
        seconds - seconds % ROUND_PERIOD + ROUND_PERIOD * 2 / 3
    }

    fn candidates(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Arc<Shortlist> {
        let (setup, pattern) = (&setups[id], setups.pattern(id));
        let clock = &setup.clock_at(self.planning_seconds(setup.clock.stage, seconds));
        let uses_book = !setups.patterns.has_custom_plans(clock.stage);
        let shared =
            self.table.shortlists.get(&(pattern.board, clock.timers)).filter(|_| uses_book);
        let make = || {
            let (traces, shortlister) = (pattern.traces(), &mut self.shortlister);
            let Some((given, trace)) = setups.given_cues(id).zip(traces.first()) else {
                let plans = self.plans.entry(setup.pattern);
                let plans = plans.or_insert_with(|| shortlister.ranked_plans(traces));
                return shortlister.best(traces, plans, clock).into();
            };
            // The route follows an unlikely outcome only to reach the board of the caller's next plan.
            let next = clock.stage.next().and_then(|it| setups.patterns.given_cues.get(&it));
            let own = self.own_durations.get_or_insert_with(|| Durations::new(self.runner));
            shortlister.of_given(trace, given, clock, own, next.map_or(1, |_| u8::MAX)).into()
        };
        let own = self.shortlists.entry((setup.pattern, clock.timers));
        Arc::clone(shared.unwrap_or_else(|| own.or_insert_with(make)))
    }

    /// The choices for `id`, if the run ends with its stage.
    pub fn last_choices(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        let candidates = self.candidates(setups, id, seconds);
        let choice =
            |(it, branches): (&Shortlisted, Branches)| it.choice(branches, None, it.clear_chance);
        candidates.iter().map(choice).collect()
    }

    /// The choices for `id`, if the earlier stages took about `seconds`. All setups of one pattern and
    /// stage have the same strategies, in the same order.
    pub fn choices(&mut self, setups: &mut Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        if self.key().stage_after(setups[id].clock.stage).is_none() {
            return self.last_choices(setups, id, seconds);
        }
        let candidates = self.candidates(setups, id, seconds);
        let choice = |(candidate, branches): (&Shortlisted, Branches)| {
            let strategy = &candidate.strategy;
            let mut after = |appearances: Appearances| {
                let carry = setups[id].next_stage(setups.trace(id, *strategy), appearances);
                setups.dealt(carry.expect("the run goes on"))
            };
            let next = after(branches[0].0);
            let others = branches[1..].iter().filter(|it| after(it.0) == next);
            let chance = others.fold(branches[0].1, |chance, it| chance + it.1);
            candidate.choice(branches, Some(next), chance)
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
        MISSED_STAGE * stage.through(self.key().last_round).count() as u32
    }

    /// The cost of the rest of the run from `id`, at the typical time on the round's clock.
    pub fn cost(&mut self, setups: &mut Setups, id: SetupId) -> u32 {
        let (key, stage) = (SetupKey::of(&setups[id]), setups[id].clock.stage);
        let shared = self.table.costs.get(&key).filter(|_| setups.given_cues(id).is_none());
        if let Some(&known) = shared.or_else(|| self.costs.get(&key)) {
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
    fn choice(&self, branches: Branches, next: Option<SetupId>, chance: f32) -> Choice {
        let (cost, appearances) = (self.strategy.cost + risk_penalty(chance), branches[0].0);
        let strategy = Strategy { cost, ..self.strategy };
        Choice { strategy, frames: self.frames.into(), next, appearances, chance }
    }
}
