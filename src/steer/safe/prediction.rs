//! The boards that may come after a plan, over all the setups that a run may be in.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::durations::Durations;
use super::effects::PlanEffects;
use super::outcomes::Outcomes;
use super::timeline::{Accuracy, Timeline, frames_without_waits};
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Board, Carry, Plan, Play, Stage, State};
use crate::people::{CuedPlan, HumanPlay, Runner};
use crate::steer::appearances::Appearances;
use crate::steer::setups::{SetupId, Setups};
use crate::steer::trace::Trace;

/// A setup with a lower chance than this is dropped.
const NEGLIGIBLE: f32 = 1e-5;
/// Three equally likely points that have a normal distribution's mean and variance.
const DEVIATIONS: [f32; 3] = [-1.225, 0.0, 1.225];

/// A probability distribution over the starts of one stage, the likeliest first.
#[derive(Clone, Default)]
pub struct Belief {
    pub starts: Vec<(State, f32)>,
    /// The mean time on the round's clock.
    pub seconds: f32,
}

impl From<State> for Belief {
    fn from(state: State) -> Self {
        let seconds = state.position().incoming.map_or(0, |it| it.earlier_seconds);
        Self { starts: vec![(state, 1.0)], seconds: seconds.into() }
    }
}

impl Belief {
    pub fn chance(&self) -> f32 {
        self.starts.iter().map(|(_, chance)| chance).sum()
    }

    /// This belief with its chances scaled to add up to 1.
    pub fn normalised(mut self) -> Self {
        let whole = self.chance().max(f32::MIN_POSITIVE);
        self.starts.iter_mut().for_each(|(_, chance)| *chance /= whole);
        self
    }
}

/// The predicted result of one plan.
#[derive(Clone, Default)]
pub struct PlanOutcome {
    /// The chance that the plan clears the board.
    pub clear_chance: f32,
    pub frames: f32,
    /// The next stage. Its chances leave out failed plays, after which any board may come.
    pub next: Belief,
}

/// Predicts the results of plans for one runner, at one speed, and from at most one mid-stage moment.
pub struct Predictor {
    pub(super) setups: Setups,
    durations: Durations,
    accuracy: Accuracy,
    /// Cached outcomes by pattern, stage, the round's seconds and plan.
    outcomes: FxHashMap<(usize, Stage, u32, CuedPlan), Outcomes>,
}

impl Predictor {
    pub fn new(runner: Runner) -> Self {
        let (setups, outcomes) = Default::default();
        Self { setups, durations: Durations::new(runner), accuracy: Accuracy::PRECISE, outcomes }
    }

    pub fn runner(&self) -> Runner {
        self.durations.runner
    }

    /// Makes all later predictions quicker, and a little less accurate.
    pub fn coarsen(&mut self) {
        self.accuracy = Accuracy::COARSE;
    }

    /// Splits `belief` by the patterns of its boards, the likeliest first.
    pub fn by_pattern(&mut self, belief: &Belief) -> Vec<(Board, Belief)> {
        let mut groups = BTreeMap::<Board, Belief>::new();
        for (id, chance) in self.distinct_setups(belief) {
            let group = groups.entry(self.setups[id].board.canonical()).or_default();
            group.seconds = belief.seconds;
            group.starts.push((self.setups[id].state, chance));
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by(|one, other| other.1.chance().total_cmp(&one.1.chance()));
        groups
    }

    /// The setups of `belief`, each listed once with its chance, the likeliest first.
    pub(super) fn distinct_setups(&mut self, belief: &Belief) -> Vec<(SetupId, f32)> {
        let with_id = |&(state, chance): &(State, f32)| Some((self.setups.of(state)?, chance));
        merged(belief.starts.iter().filter_map(with_id))
    }

    /// The belief about the next stage, if this one takes `frames` and leads to one of `nexts`.
    fn belief_after(
        &mut self,
        before: &Belief,
        frames: f32,
        nexts: impl IntoIterator<Item = (Carry, f32)>,
    ) -> Belief {
        let ids =
            merged(nexts.into_iter().map(|(carry, chance)| (self.setups.dealt(carry), chance)));
        let likely = ids.into_iter().filter(|&(_, chance)| chance >= NEGLIGIBLE);
        let starts = Vec::from_iter(likely.map(|(id, chance)| (self.setups[id].state, chance)));
        let is_new_round = starts.first().is_some_and(|(state, _)| state.stage().number() == 1);
        // The clock rounds each stage down to whole seconds, which loses half a second on average.
        let seconds = if is_new_round { 0.0 } else { before.seconds + frames / 60.0 - 0.5 };
        Belief { starts, seconds }
    }

    /// The runner's mean frames for `plan` with no cue. `None` unless its shifts clear `ready`'s board.
    pub fn mean_frames(&self, ready: &Play, plan: &Plan) -> Option<u32> {
        let trace = Trace::new(*ready.board(), ready.cursor()?, plan)?;
        Some(ready.frames() + frames_without_waits(&self.durations, &trace).round() as u32)
    }

    /// The result of any `cued`, even one that lets lines land, measured by about this many seeded
    /// `plays`.
    pub fn sample(&mut self, belief: &Belief, cued: &CuedPlan, plays: u16) -> PlanOutcome {
        let (mut rng, mut outcome) = (fastrand::Rng::with_seed(0), PlanOutcome::default());
        let mut nexts = Vec::<(Carry, f32)>::new();
        for (id, likelihood) in self.distinct_setups(belief) {
            let start = self.setups[id].play(belief.seconds.round() as u32);
            let (plays, ready) = ((likelihood * f32::from(plays)).ceil(), start.ready().frames());
            for _ in 0..plays as u32 {
                let end = self.runner().play(HumanPlay::new(start), cued, &mut rng);
                if end.is_cleared() {
                    let chance = likelihood / plays;
                    outcome.clear_chance += chance;
                    outcome.frames += chance * (end.play().frames() - ready) as f32;
                    nexts.extend(end.play().next().map(|carry| (carry, chance)));
                }
            }
        }
        outcome.frames /= outcome.clear_chance.max(f32::MIN_POSITIVE);
        outcome.next = self.belief_after(belief, outcome.frames, nexts);
        outcome
    }

    /// The result of `cued`. `None` unless it is shifts that clear the pattern of `belief`'s boards.
    pub fn predict(&mut self, belief: &Belief, cued: &CuedPlan) -> Option<PlanOutcome> {
        let setups = self.distinct_setups(belief);
        let first = setups.first()?.0;
        let (setup, runner) = (&self.setups[first], self.durations.runner);
        let pattern = self.setups.pattern(first);
        let trace = Trace::new(pattern.board, pattern.cursor, &cued.plan)?;

        // A stage has about eight shifts, each of which varies by about 0.6 of `think`.
        let variance = 8.0 * (f32::from(runner.think) / 100.0).powi(2) + 0.1;
        let scatter = (variance * f32::from(setup.clock.stage.number() - 1)).sqrt();
        let scatter = if self.accuracy == Accuracy::COARSE { 0.0 } else { scatter };
        let seconds = DEVIATIONS.map(|it| (belief.seconds + it * scatter + 0.5) as u32);
        // Only the clock's period matters: at the start, and about 12 seconds later, when lines fire.
        let periods = |seconds: &u32| [0, 12].map(|later| (seconds + later) / ROUND_PERIOD);
        let (mut outcome, mut nexts) = (PlanOutcome::default(), Vec::new());
        for alike in seconds.chunk_by(|one, other| periods(one) == periods(other)) {
            // Rounded, so that the routes of many counts share their outcomes.
            let (seconds, share) = (alike[alike.len() / 2] / 2 * 2, alike.len() as f32 / 3.0);
            let key = (setup.pattern, setup.clock.stage, seconds, cued.clone());
            let outcomes = self.outcomes.entry(key).or_insert_with(|| {
                let (effects, clock) = (PlanEffects::of(&trace, runner), setup.clock_at(seconds));
                let mut timeline =
                    Timeline::new(&mut self.durations, &trace, &effects, &clock, self.accuracy);
                timeline.outcomes(Appearances::awaited(&cued.cues, &setup.clock.timers))
            });
            outcome.clear_chance += share * outcomes.clear_chance;
            outcome.frames += share * outcomes.frames;
            for &(id, likelihood) in &setups {
                for &(appearances, chance) in &outcomes.by_appearances {
                    let chance = likelihood * share * chance;
                    if chance >= NEGLIGIBLE / 4.0 {
                        let next = self.setups[id].next_stage(&trace, appearances);
                        nexts.extend(next.map(|carry| (carry, chance)));
                    }
                }
            }
        }
        outcome.next = self.belief_after(belief, outcome.frames, nexts);
        Some(outcome)
    }
}

/// Adds up the chances of equal setups, and sorts the likeliest first.
fn merged(chances: impl Iterator<Item = (SetupId, f32)>) -> Vec<(SetupId, f32)> {
    let mut merged: Vec<(SetupId, f32)> = Vec::new();
    for (id, chance) in chances {
        match merged.iter_mut().find(|it| it.0 == id) {
            Some(known) => known.1 += chance,
            None => merged.push((id, chance)),
        }
    }
    merged.sort_by(|one, other| other.1.total_cmp(&one.1));
    merged
}
