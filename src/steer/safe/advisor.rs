//! The best plan for a board when the setup behind it, with its hidden slots, is uncertain.

use std::sync::Arc;

use super::RISK_PENALTY;
use super::cost_table::{CostCache, CostTable};
use super::prediction::{Belief, PlanOutcome, Predictor};
use crate::game::{Board, Cursor, Stage};
use crate::incoming::{self, Progress, by_hand};
use crate::people::{CuedPlan, Person};
use crate::solver::{Cancelled, Control, Effort, Objective};
use crate::steer::setups::SetupId;

/// A plan is chosen for at most this many of the likeliest setups.
const MAX_SETUPS: usize = 6;
/// A setup is ignored if its chance is below this share of the likeliest one's.
const MIN_WEIGHT: f32 = 0.02;
/// The limits to try for a dead board's plan, in standard deviations above the runner's medians.
const MARGINS: [f32; 3] = [2.8, 1.4, 0.0];
/// The simulated plays that measure the chance of a dead board's plan.
const PLAYS: u16 = 200;

/// How a sheet plays one stage.
pub struct SheetStage {
    pub pattern: Board,
    pub cued: CuedPlan,
    /// The next stage's pattern, and the chance of it.
    pub next: Option<(Board, f32)>,
}

pub struct Advice {
    /// The plan, or `None` if none was found.
    pub cued: Option<CuedPlan>,
    pub outcome: PlanOutcome,
    /// For a dead board: shifts to play while waiting for new cookies.
    pub progress: Option<Progress>,
}

pub struct Advisor {
    pub predictor: Predictor,
    costs: CostCache,
}

impl Advisor {
    /// The plans are chosen for the tuning of `table`, and their outcomes are for `predictor`'s runner.
    pub fn new(predictor: Predictor, table: Arc<CostTable>) -> Self {
        Self { costs: CostCache::new(table, predictor.runner()), predictor }
    }

    pub fn typical_seconds(&self, stage: Stage) -> f32 {
        self.costs.typical_seconds(stage) as f32
    }

    /// The best plan for `belief`, which must be normalised and of one pattern. The sheet's plan is
    /// preferred while it is likely to lead to the sheet's next board.
    pub fn advise(
        &mut self,
        belief: &Belief,
        sheet: Option<&SheetStage>,
        control: &Control,
    ) -> Result<Advice, Cancelled> {
        control.check()?;
        let likely = self.likeliest(belief);
        let found = sheet.and_then(|sheet| self.by_sheet(belief, sheet)).or_else(|| {
            let cued = self.by_shifts(belief, &likely)?;
            Some((cued.clone(), self.predictor.predict(belief, &cued)?))
        });
        match found {
            Some((cued, outcome)) => Ok(Advice { cued: Some(cued), outcome, progress: None }),
            None => self.through_incoming(belief, &likely, control),
        }
    }

    /// The best plan without its outcome, which is quicker than [`Self::advise`].
    pub fn plan(
        &mut self,
        belief: &Belief,
        control: &Control,
    ) -> Result<Option<CuedPlan>, Cancelled> {
        let likely = self.likeliest(belief);
        match self.by_shifts(belief, &likely) {
            None => Ok(self.through_incoming(belief, &likely, control)?.cued),
            found => Ok(found),
        }
    }

    fn likeliest(&mut self, belief: &Belief) -> Vec<(SetupId, f32)> {
        let likely = self.predictor.distinct_setups(belief);
        let least = MIN_WEIGHT * likely.first().map_or(0.0, |it| it.1);
        likely.into_iter().take(MAX_SETUPS).filter(|it| it.1 >= least).collect()
    }

    fn by_sheet(&mut self, belief: &Belief, sheet: &SheetStage) -> Option<(CuedPlan, PlanOutcome)> {
        let pattern = belief.starts.first()?.0.position().board().canonical();
        let outcome =
            (pattern == sheet.pattern).then(|| self.predictor.predict(belief, &sheet.cued))??;
        let keeps_to_it = sheet.next.is_none_or(|(next, chance)| {
            let parts = self.predictor.by_pattern(&outcome.next);
            parts.iter().any(|(pattern, part)| *pattern == next && part.chance() >= chance / 2.0)
        });
        keeps_to_it.then(|| (sheet.cued.clone(), outcome))
    }

    /// The plan of shifts with the least expected regret: its cost above the best for each setup.
    fn by_shifts(&mut self, belief: &Belief, likely: &[(SetupId, f32)]) -> Option<CuedPlan> {
        let (setups, first) = (&mut self.predictor.setups, likely.first()?.0);
        let (mut strategies, mut regrets) = (Vec::new(), Vec::new());
        for &(id, likelihood) in likely {
            strategies = self.costs.choices(setups, id, belief.seconds.round() as u32);
            let costs =
                Vec::from_iter(strategies.iter().map(|it| self.costs.cost_with(setups, id, it)));
            let least = *costs.iter().min()?;
            regrets.resize(strategies.len(), 0.0);
            // A dead board blocks a sheet, but only delays a run that is followed.
            for (regret, cost) in regrets.iter_mut().zip(costs) {
                *regret += likelihood * ((cost - least) as f32).min(RISK_PENALTY);
            }
        }
        let (best, _) =
            strategies.iter().zip(regrets).min_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(setups.cued_plan(first, best.strategy))
    }

    fn through_incoming(
        &mut self,
        belief: &Belief,
        likely: &[(SetupId, f32)],
        control: &Control,
    ) -> Result<Advice, Cancelled> {
        let runner = self.costs.runner;
        let mut best = Advice { cued: None, outcome: PlanOutcome::default(), progress: None };
        for &(id, likelihood) in likely {
            // A plan for one setup seldom works on another, so a less likely setup seldom does better.
            if best.outcome.clear_chance > likelihood / 2.0
                || best.cued.is_some() && control.is_over_budget()
            {
                break;
            }
            let start = self.predictor.setups[id].play(belief.seconds.round() as u32);
            for margin in MARGINS {
                let [pace, tap] = [runner.thinking(), runner.stepping()].map(|it| it.at(margin));
                let person = Person { pace, tap };
                let (objective, effort) = (Objective::Shifts, Effort::Quick);
                let request = by_hand::Request { start, person, objective, effort, trials: 6 };
                let Some(found) = request.solve([], control)? else { continue };
                let outcome = self.predictor.sample(belief, &found.cued, PLAYS);
                if outcome.clear_chance > best.outcome.clear_chance {
                    best = Advice { cued: Some(found.cued), outcome, progress: None };
                }
                break;
            }
        }
        let board = belief.starts.first().map(|(state, _)| *state.position().board());
        let progress =
            |board| incoming::progress(board, Cursor::start(&board), Effort::Quick, control);
        Ok(Advice { progress: board.map(progress).transpose()?, ..best })
    }
}
