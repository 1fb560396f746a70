//! A plan with its figures.

use super::objective::Objective;
use crate::game::{Plan, Play, Position};

/// A plan that clears a board, with the shifts and frames that it took when the rules replayed it.
/// The solver's plans are replayed with no timers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct TimedPlan {
    /// The number of shifts.
    pub shifts: u32,
    /// The number of frames.
    pub frames: u32,
    /// The plan.
    pub plan: Plan,
}

impl TimedPlan {
    /// `None` unless `plan` can be played from `start`, and clears it.
    pub(crate) fn replay(start: Play, plan: Plan) -> Option<Self> {
        let end = start.cleared_by(&plan)?;
        Some(Self { shifts: end.shifts(), frames: end.frames(), plan })
    }

    /// The last frame with a button down, when the plan is played from `start`.
    pub(crate) fn last_press(&self, start: Position) -> Option<u32> {
        Play::from(start).run(&self.plan).ok()?.last_press()
    }

    /// A sort key: the objective's unit, and then the other unit.
    pub(crate) fn rank(&self, objective: Objective) -> (u32, u32) {
        objective.rank(self.shifts, self.frames)
    }
}
