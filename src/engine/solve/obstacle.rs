//! Why there is no plan, no route or no run.

use crate::solver::Reason;

#[derive(Clone, Debug)]
pub struct Obstacle {
    pub code: Cause,
    /// The cause in words.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The solver's own reason.
    Search(Reason),
    /// The bare board has a plan, but a line lands before it ends.
    SpoiltByLanding,
    PlanDoesNotClear,
    TooSlow,
    WrongSize,
    NoRunFits,
}

impl Cause {
    /// A stable name for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Search(reason) => reason.code(),
            Self::SpoiltByLanding => "spoilt_by_landing",
            Self::PlanDoesNotClear => "plan_does_not_clear",
            Self::TooSlow => "too_slow",
            Self::WrongSize => "wrong_size",
            Self::NoRunFits => "no_run_fits",
        }
    }
}

impl From<Reason> for Obstacle {
    fn from(reason: Reason) -> Self {
        Self { code: Cause::Search(reason), detail: reason.to_string() }
    }
}
