//! A plan with its figures.

use super::objective::Objective;
use crate::game::{Outcome, Plan, Play};

/// A plan that clears a board, with what it took when the plain rules replayed it. A solver's
/// is replayed with no timers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TimedPlan {
    /// Its shifts.
    pub shifts: u32,
    /// Its frames.
    pub frames: u32,
    /// The plan.
    pub plan: Plan,
}

impl TimedPlan {
    /// `None` unless `plan` can be played from `start`, and clears it.
    pub(crate) fn replay(start: Play, plan: Plan) -> Option<Self> {
        let end = start.run(&plan).ok().filter(|end| end.outcome() == Outcome::Cleared)?;
        Some(Self { shifts: end.shifts(), frames: end.frames(), plan })
    }

    /// What `objective` counts of it, then what breaks ties.
    pub(crate) fn rank(&self, objective: Objective) -> (u32, u32) {
        objective.rank(self.shifts, self.frames)
    }
}
