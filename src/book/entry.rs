//! What is known of one board.

use crate::game::Plan;
use crate::solver::Objective;

/// A plan that was replayed, with what it took.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimedPlan {
    pub shifts: u32,
    pub frames: u32,
    pub plan: Plan,
}

impl TimedPlan {
    fn rank(&self, objective: Objective) -> (u32, u32) {
        objective.rank(self.shifts, self.frames)
    }

    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.shifts <= other.shifts && self.frames <= other.frames
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub dead: bool,
    /// Proved lower bounds, by [`Objective`].
    pub bounds: [u32; 2],
    /// The largest budget, in millions of positions, that a search for fewer frames has spent.
    pub searched: u32,
    /// Shortest first.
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

    /// How far the fastest plan is from its bound.
    pub fn frames_gap(&self) -> Option<u32> {
        Some(self.least(Objective::Frames)? - self.bounds[Objective::Frames as usize])
    }

    /// Whether no plan beats a bound.
    pub fn is_consistent(&self) -> bool {
        let holds =
            |it: Objective| self.least(it).is_none_or(|least| least >= self.bounds[it as usize]);
        Objective::ALL.into_iter().all(holds)
    }

    /// The better of the two in every respect. A plan goes only when another is as good in both
    /// shifts and frames, and the result does not depend on which entry came first.
    pub fn merged(&self, other: &Self) -> Self {
        let mut candidates = [&self.plans[..], &other.plans[..]].concat();
        candidates.sort();
        let mut plans: Vec<TimedPlan> = Vec::new();
        for plan in candidates {
            if !plans.iter().any(|kept| kept.is_no_worse_than(&plan)) {
                plans.push(plan);
            }
        }
        Self {
            dead: self.dead,
            bounds: [0, 1].map(|objective| self.bounds[objective].max(other.bounds[objective])),
            searched: self.searched.max(other.searched),
            plans,
        }
    }
}
