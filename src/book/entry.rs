//! One board's plans and bounds in a book.

use super::variety;
use crate::game::Board;
use crate::solver::{Objective, TimedPlan};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub dead: bool,
    /// Proved lower bounds, by [`Objective`].
    pub bounds: [u32; 2],
    /// The largest budget, in millions of positions, that a search for fewer frames has spent.
    pub searched: u32,
    /// Sorted by shifts, then frames. Of plans that are equal in both, the first is the answer.
    pub plans: Vec<TimedPlan>,
}

impl Entry {
    pub fn best(&self, objective: Objective) -> Option<&TimedPlan> {
        self.plans.iter().min_by_key(|plan| plan.rank(objective))
    }

    pub fn least(&self, objective: Objective) -> Option<u32> {
        self.best(objective).map(|best| best.rank(objective).0)
    }

    pub fn is_proved(&self, objective: Objective) -> bool {
        self.dead || self.least(objective) == Some(self.bounds[objective as usize])
    }

    /// The frames by which the fastest plan exceeds its lower bound.
    pub fn frames_gap(&self) -> Option<u32> {
        Some(self.least(Objective::Frames)? - self.bounds[Objective::Frames as usize])
    }

    /// Whether every plan costs at least the proved lower bounds.
    pub fn is_consistent(&self) -> bool {
        let holds =
            |it: Objective| self.least(it).is_none_or(|least| least >= self.bounds[it as usize]);
        Objective::ALL.into_iter().all(holds)
    }

    /// Drops the bounds for `objectives`, so that a build searches again.
    pub fn forget(&mut self, objectives: &[Objective]) {
        objectives.iter().for_each(|&objective| self.bounds[objective as usize] = 0);
        if objectives.contains(&Objective::Frames) {
            self.searched = 0;
        }
    }

    pub fn sort_plans(&mut self) {
        self.plans.sort_by_key(|plan| plan.rank(Objective::Shifts));
    }

    /// Combines the best plans and bounds of two entries for `board`. On a tie, `self`'s plan wins.
    pub fn merged(&self, other: &Self, board: Board) -> Self {
        let mut best = [pareto_front(&self.plans), pareto_front(&other.plans)].concat();
        let mut all = [&self.plans[..], &other.plans[..]].concat();
        best.sort_by_key(|plan| plan.rank(Objective::Shifts));
        all.sort();
        let mut merged = Self {
            dead: self.dead,
            bounds: [0, 1].map(|objective| self.bounds[objective].max(other.bounds[objective])),
            searched: self.searched.max(other.searched),
            plans: variety::choose(board, pareto_front(&best), &all),
        };
        merged.sort_plans();
        merged
    }
}

/// The Pareto front of `plans`, which are sorted by shifts: each is faster than all before it.
fn pareto_front(plans: &[TimedPlan]) -> Vec<TimedPlan> {
    let mut kept: Vec<TimedPlan> = Vec::new();
    for plan in plans {
        if kept.last().is_none_or(|shorter| plan.frames < shorter.frames) {
            kept.push(plan.clone());
        }
    }
    kept
}
