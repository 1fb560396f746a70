//! What may come after a plan, over all the setups that a run may be in.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::durations::Durations;
use super::endings::{Endings, Timeline};
use super::hazards::Hazards;
use crate::game::{Board, Carry, Stage, State};
use crate::people::{CuedPlan, Runner};
use crate::steer::clock::PERIOD;
use crate::steer::patterns::Patterns;
use crate::steer::setups::{SetupId, Setups};
use crate::steer::track::Draws;

/// A less likely setup is forgotten.
const NEGLIGIBLE: f32 = 1e-5;
/// Three equally likely points that have a normal distribution's mean and variance.
const DEVIATIONS: [f32; 3] = [-1.225, 0.0, 1.225];

/// The starts that one stage may have, the likeliest first, and their chances.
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

    /// The same, given that it is one of these.
    pub fn certain(mut self) -> Self {
        let whole = self.chance().max(f32::MIN_POSITIVE);
        self.starts.iter_mut().for_each(|(_, chance)| *chance /= whole);
        self
    }
}

/// What one plan does.
#[derive(Clone, Default)]
pub struct Prospect {
    /// The chance that it clears the board.
    pub holds: f32,
    pub frames: f32,
    /// Its chances leave out the plays that go astray, after which anything may come.
    pub next: Belief,
}

pub struct Forecaster {
    pub(super) setups: Setups,
    durations: Durations,
    /// By pattern, stage and the round's seconds. A forecaster serves one speed, and one start of
    /// a stage that has begun.
    endings: FxHashMap<(usize, Stage, u32, CuedPlan), Endings>,
}

impl Forecaster {
    pub fn new(runner: Runner) -> Self {
        let (setups, durations) = (Setups::new(Patterns::default()), Durations::new(runner));
        Self { setups, durations, endings: FxHashMap::default() }
    }

    /// The parts of `belief` whose boards look alike through `look`, the likeliest first.
    pub fn parts(
        &mut self,
        belief: &Belief,
        look: impl Fn(&Board) -> Board,
    ) -> Vec<(Board, Belief)> {
        let mut parts = BTreeMap::<Board, Belief>::new();
        for (id, chance) in self.members(belief) {
            let part = parts.entry(look(&self.setups[id].board)).or_default();
            part.seconds = belief.seconds;
            part.starts.push((self.setups[id].state, chance));
        }
        let mut parts = Vec::from_iter(parts);
        parts.sort_by(|one, other| other.1.chance().total_cmp(&one.1.chance()));
        parts
    }

    /// `belief` with each setup once.
    pub(super) fn members(&mut self, belief: &Belief) -> Vec<(SetupId, f32)> {
        let ids = belief
            .starts
            .iter()
            .filter_map(|&(state, chance)| Some((self.setups.of(state)?, chance)));
        merged(ids)
    }

    /// The belief that a stage of these `frames` leads to one of `nexts`.
    pub(super) fn belief_after(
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
        // The clock drops each stage's part of a second.
        Belief {
            starts,
            seconds: if is_new_round { 0.0 } else { before.seconds + frames / 60.0 - 0.5 },
        }
    }

    /// `None` unless `cued` is shifts that clear the pattern of `belief`'s boards.
    pub fn prospect(&mut self, belief: &Belief, cued: &CuedPlan) -> Option<Prospect> {
        let members = self.members(belief);
        let first = members.first()?.0;
        let (setup, runner) = (&self.setups[first], self.durations.runner);
        let (track, timers) =
            (self.setups.pattern(first).track_of(&cued.plan)?, setup.clock.timers);

        // A stage is some eight shifts, each of which varies by about 0.6 of `think`.
        let variance = 8.0 * (f32::from(runner.think) / 100.0).powi(2) + 0.1;
        let scatter = (variance * f32::from(setup.clock.stage.number() - 1)).sqrt();
        let seconds = DEVIATIONS.map(|it| (belief.seconds + it * scatter + 0.5) as u32);
        // The clock counts in periods, at the start and when lines come some 12 seconds later.
        let periods = |seconds: &u32| [0, 12].map(|later| (seconds + later) / PERIOD);
        let (mut prospect, mut nexts) = (Prospect::default(), Vec::new());
        for alike in seconds.chunk_by(|one, other| periods(one) == periods(other)) {
            // Rounded, so that the routes of many counts share their endings.
            let (seconds, share) = (alike[alike.len() / 2] / 2 * 2, alike.len() as f32 / 3.0);
            let key = (setup.pattern, setup.clock.stage, seconds, cued.clone());
            let endings = self.endings.entry(key).or_insert_with(|| {
                let (hazards, clock) = (Hazards::of(&track, runner), setup.clock_at(seconds));
                let timeline = Timeline::new(&mut self.durations, &track, &hazards, &clock);
                timeline.careful().endings(Draws::awaited(&cued.cues, &timers))
            });
            prospect.holds += share * endings.holds;
            prospect.frames += share * endings.frames;
            for (&(id, likelihood), &(draws, chance)) in members
                .iter()
                .flat_map(|member| endings.by_draws.iter().map(move |it| (member, it)))
            {
                let chance = likelihood * share * chance;
                let next = (chance >= NEGLIGIBLE / 4.0)
                    .then(|| self.setups[id].after(&track, draws, &timers));
                nexts.extend(next.flatten().map(|carry| (carry, chance)));
            }
        }
        prospect.next = self.belief_after(belief, prospect.frames, nexts);
        Some(prospect)
    }
}

/// Each setup once, the likeliest first.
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
