//! The result of a search.

use super::objective::Objective;
use super::timed_plan::TimedPlan;
use crate::game::{Board, Cookie, Plan};

/// How much is known of a board, among plans of shifts alone with no line landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The plan is proved best.
    Optimal,
    /// The plan works, and a better one may exist.
    BestKnown,
    /// It is proved that there is no plan.
    Impossible,
    /// No plan was found, and one may exist.
    Unknown,
}

impl Verdict {
    /// `optimal`, `best_known`, `impossible` or `unknown`.
    pub fn name(self) -> &'static str {
        ["optimal", "best_known", "impossible", "unknown"][self as usize]
    }
}

/// Why there is no plan. `Display` writes it as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// This cookie is the only one of its kind, and no Yoshi cookie can join it.
    #[error(
        "the {} ({}) is the only one of its kind, so no line can clear it",
        .0.name(), .0.letter()
    )]
    LoneCookie(Cookie),
    /// The counts of each kind cannot be cut into whole lines.
    #[error("the counts of each kind cannot be cut into whole lines that empty the board")]
    UnevenCounts,
    /// The counts can be cut into whole lines, but no shifts lead to an empty board.
    #[error("every board that shifts can reach was tried, and each match strands some cookies")]
    NoWayThrough,
    /// The search reached its cap first.
    #[error("no plan was found within this effort; a greater one may find one")]
    OutOfEffort,
}

impl Reason {
    /// Why a dead board is dead.
    fn of_dead(board: &Board) -> Self {
        let counts = board.counts();
        let lone = Cookie::ALL.into_iter().find(|cookie| counts[cookie.number()] == 1);
        match lone {
            Some(cookie) if counts[Cookie::Yoshi.number()] == 0 => Self::LoneCookie(cookie),
            _ => Self::UnevenCounts,
        }
    }

    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::LoneCookie(_) => "lone_cookie",
            Self::UnevenCounts => "uneven_counts",
            Self::NoWayThrough => "no_way_through",
            Self::OutOfEffort => "out_of_effort",
        }
    }
}

/// The best plan found for a board, and what is proved about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// How much is known.
    pub verdict: Verdict,
    /// The plan, if there is one. It has been checked by a replay with the rules.
    pub plan: Option<Plan>,
    /// The plan's shifts.
    pub shifts: Option<u32>,
    /// The plan's frames.
    pub frames: Option<u32>,
    /// No plan takes fewer shifts or frames than this. `None` if the board is impossible.
    pub lower_bound: Option<u32>,
    /// Why there is no plan.
    pub reason: Option<Reason>,
}

impl Solution {
    /// A plan, and a bound that is proved for its board.
    ///
    /// # Panics
    ///
    /// If the plan beats the bound. Then some proof is wrong, and no verdict can be trusted.
    pub(crate) fn of_plan(timed: TimedPlan, objective: Objective, lower_bound: u32) -> Self {
        let TimedPlan { shifts, frames, plan } = timed;
        let (least, unit) = (objective.rank(shifts, frames).0, objective.name());
        assert!(lower_bound <= least, "{plan} beats its lower bound of {lower_bound} {unit}");
        Self {
            verdict: if least == lower_bound { Verdict::Optimal } else { Verdict::BestKnown },
            plan: Some(plan),
            shifts: Some(shifts),
            frames: Some(frames),
            lower_bound: Some(lower_bound),
            reason: None,
        }
    }

    /// No plan: impossible if there is no `lower_bound`, and otherwise unknown.
    pub(super) fn without_plan(reason: Reason, lower_bound: Option<u32>) -> Self {
        let verdict = if lower_bound.is_some() { Verdict::Unknown } else { Verdict::Impossible };
        Self { verdict, plan: None, shifts: None, frames: None, lower_bound, reason: Some(reason) }
    }

    pub(crate) fn dead(board: &Board) -> Self {
        Self::without_plan(Reason::of_dead(board), None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "R0 beats its lower bound of 97 frames")]
    fn a_bound_above_a_plan_is_a_fault() {
        let timed = TimedPlan { shifts: 1, frames: 96, plan: "R0".parse().unwrap() };
        Solution::of_plan(timed, Objective::Frames, 97);
    }
}
