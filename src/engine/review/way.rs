//! A known way to clear a stage from some position.

use crate::engine::solve::{Until, Verified};
use crate::game::{Outcome, Plan, Play, Position};

#[derive(Clone, Debug)]
pub struct Way {
    pub plan: Plan,
    /// Counted from that position.
    pub end: Play,
}

impl Way {
    /// `None` unless `plan` can be played from `start`, and clears it.
    pub fn replay(start: Position, plan: Plan) -> Option<Self> {
        let end = Play::from(start).run(&plan).ok()?;
        (end.outcome() == Outcome::Cleared).then_some(Self { plan, end })
    }

    pub fn of(best: &Verified) -> Option<Self> {
        Some(Self { plan: best.plan.clone()?, end: best.transcript.end })
    }

    /// The first of the best of `ways`.
    pub fn best(ways: impl IntoIterator<Item = Self>, until: Until) -> Option<Self> {
        ways.into_iter().min_by_key(|way| until.rank(&way.end).0)
    }
}
