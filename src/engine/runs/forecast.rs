//! How likely the simulated runner is to keep to a route, and which boards may come if they do not.

use super::stage::{Backup, RouteStage, SAMPLED_PLAYS};
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::game::{Board, Carry, State};
use crate::solver::{Cancelled, Control};
use crate::steer::StagePlan;
use crate::steer::safe::{Advisor, Belief, CostTable, CostTableKey, Predictor};

const MAX_BACKUPS: usize = 3;
/// A board with a lower chance than this is not listed.
pub const MIN_LISTED_CHANCE: f32 = 0.0005;

/// Sets the budget of the search for a dead board's plan. A less likely board gets less.
pub fn set_budget_for(chance: f32, control: &Control) {
    control.set_budget(1 + (chance * 1e6) as u64);
}

impl Search for CostTableKey {
    type Answer = CostTable;

    const IS_COST_TABLE: bool = true;

    fn run(&self, (): &(), control: &Control) -> Result<CostTable, Refusal> {
        Ok(CostTable::new(*self, control)?)
    }

    fn length(&self) -> Length {
        Length::Long
    }

    fn heap_bytes(table: &CostTable) -> usize {
        table.heap_bytes()
    }
}

/// Works out a route's chances, one stage at a time.
pub struct Forecast<'a> {
    predictor: &'a mut Predictor,
    /// The setups that a run which has kept to the route may be in.
    belief: Belief,
    chance_so_far: f32,
    /// The route is given up once the chance of keeping to it is below this.
    pub stops_below: f32,
    /// For each stage after the first, the other patterns that may come, the likeliest first.
    pub other_boards: Vec<Vec<(Board, Belief)>>,
}

impl<'a> Forecast<'a> {
    pub fn new(predictor: &'a mut Predictor, start: State) -> Self {
        let (belief, other_boards) = (start.into(), vec![Vec::new()]);
        Self { predictor, belief, chance_so_far: 1.0, stops_below: 0.0, other_boards }
    }

    pub fn has_stopped(&self) -> bool {
        self.chance_so_far < self.stops_below
    }

    /// Sets the chance of a cleared `stage`. With `uses_means`, it also replaces the frames of the
    /// one play that was replayed, and the clock after it, by the runner's means.
    pub fn add(&mut self, stage: &mut RouteStage, is_last: bool, uses_means: bool) {
        let outcome = match &stage.stage_plan {
            Some(StagePlan { cued, appearances: Some(_) }) => {
                self.predictor.predict(&self.belief, cued)
            }
            Some(StagePlan { cued, .. }) if stage.paced_plan.is_some() => {
                Some(self.predictor.sample(&self.belief, cued, SAMPLED_PLAYS))
            }
            // A stage that a kept shift clears has no plan to fail.
            _ => None,
        };
        let (mut chance, mut others) = (1.0, Vec::new());
        self.belief = stage.next.map(|next| State::from(next).into()).unwrap_or_default();
        if let Some(outcome) = outcome {
            chance = outcome.clear_chance;
            if let Some(next) = stage.next.filter(|_| !is_last) {
                others = self.predictor.by_pattern(&outcome.next);
                let pattern = next.pattern();
                let kept =
                    others.iter().position(|it| it.0 == pattern).map(|it| others.remove(it).1);
                chance = kept.as_ref().map_or(0.0, Belief::chance);
                self.belief = kept.map_or(std::mem::take(&mut self.belief), Belief::normalised);
                self.belief.seconds = outcome.next.seconds;
            }
            if uses_means {
                let round_seconds = outcome.next.seconds.round() as u16;
                stage.frames = stage.from.play().ready().frames() + outcome.frames.round() as u32;
                stage.next = stage.next.map(|next| Carry { round_seconds, ..next });
                stage.spare_frames = None;
            }
        }
        self.chance_so_far *= chance.min(1.0);
        (stage.chance, stage.chance_so_far) = (Some(chance.min(1.0)), Some(self.chance_so_far));
        self.other_boards.push(others);
    }
}

/// The likeliest of `other_boards`, each with its plan.
pub fn backups(
    advisor: &mut Advisor,
    other_boards: Vec<(Board, Belief)>,
    control: &Control,
) -> Result<Vec<Backup>, Cancelled> {
    let likely =
        other_boards.into_iter().filter(|(_, belief)| belief.chance() >= MIN_LISTED_CHANCE);
    let backup = |(pattern, belief): (Board, Belief)| {
        let chance = belief.chance();
        set_budget_for(chance, control);
        Ok(Backup { pattern, chance, cued: advisor.plan(&belief.normalised(), control)? })
    };
    likely.take(MAX_BACKUPS).map(backup).collect()
}
