//! The best plan and the lower bound found so far for one position.

use crate::solver::cost::Prices;
use crate::solver::objective::Objective;
use crate::solver::path::{Path, Settled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    /// The best plan is proved best.
    Proved,
    Impossible,
}

#[derive(Clone)]
pub struct Progress {
    pub start: Settled,
    pub best: Option<Path>,
    /// The lower bound from `start`, in the objective's unit.
    pub bound: u32,
    pub status: Status,
}

impl Progress {
    /// Takes `path` if it is strictly better than the best.
    pub fn offer(&mut self, path: Path, objective: Objective) {
        let rank = |path: &Path| objective.rank(path.shifts(), path.frames);
        if self.best.as_ref().is_none_or(|best| rank(&path) < rank(best)) {
            self.best = Some(path);
        }
    }

    pub fn cost(&self, prices: Prices) -> Option<u32> {
        self.best.as_ref().map(|best| best.cost(prices))
    }

    /// Whether there is a plan of at most two shifts per line. A longer plan is likely to be far
    /// from the best.
    pub fn has_reasonable_plan(&self) -> bool {
        let lines: u32 = self.start.grid.lines.map(u32::from).iter().sum();
        self.best.as_ref().is_some_and(|best| best.shifts() <= 2 * lines)
    }

    pub fn raise_bound(&mut self, bound: u32) {
        self.bound = self.bound.max(bound);
    }

    pub fn meets_bound(&self, objective: Objective) -> bool {
        let least = |best: &Path| objective.rank(best.shifts(), best.frames).0;
        self.best.as_ref().map(least) == Some(self.bound)
    }
}
