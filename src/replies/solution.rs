//! The best plan.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::DealReply;
use super::outcome::OutcomeReply;
use super::words::{BoardText, ObjectiveWord, PlanText, VerdictWord};
use crate::engine::solve::{Answer, Clearing, Obstacle};
use crate::engine::start::Start;

/// Why there is no plan.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Reason)]
pub struct ReasonReply {
    /// A stable name for the cause.
    pub code: &'static str,
    /// The cause in words.
    pub detail: String,
}

impl From<Obstacle> for ReasonReply {
    fn from(Obstacle { code, detail }: Obstacle) -> Self {
        Self { code, detail }
    }
}

/// Shifts to play on a bare board that has no plan, while waiting for new cookies.
#[derive(Serialize, ToSchema)]
#[schema(as = Progress)]
struct ProgressReply {
    plan: PlanText,
    /// What they leave: as few cookies as were found possible.
    board: BoardText,
}

/// One of several plans.
#[derive(Serialize, ToSchema)]
struct Alternative {
    plan: PlanText,
    shifts: u32,
    frames: u32,
    /// The stage that it leads to; null for a bare board, or at the end of the game.
    next: Option<DealReply>,
}

impl From<&Clearing> for Alternative {
    fn from(Clearing { plan, transcript }: &Clearing) -> Self {
        let (plan, end) = (PlanText(plan.clone()), &transcript.end);
        let next = end.next().map(|carry| DealReply::of(carry.into()));
        Self { plan, shifts: end.shifts(), frames: end.frames(), next }
    }
}

/// The best plan, and its outcome: that of the empty plan, if there is none.
#[derive(Serialize, ToSchema)]
#[schema(as = Solution)]
pub struct SolutionReply {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    objective: ObjectiveWord,
    /// In the objective's unit. It equals the result exactly when the plan is `optimal`, and is
    /// null when the board is `impossible` or lines may land, where no bound is proved.
    lower_bound: Option<u32>,
    /// Given for `impossible` and `unknown`.
    reason: Option<ReasonReply>,
    /// The digest of the book of solved boards; null when the answer does not come from it.
    book: Option<&'static str>,
    #[serde(flatten)]
    outcome: OutcomeReply,
    /// Whether `known` clears the board; null if it was not given.
    known_clears: Option<bool>,
    /// The best plans found, best first, of which no two clear the same lines in the same order;
    /// null if they were not asked for.
    alternatives: Option<Vec<Alternative>>,
    /// With `incoming=use`, for a bare board with no plan; otherwise null.
    progress: Option<ProgressReply>,
}

impl SolutionReply {
    pub fn new(start: &Start, answer: &Answer, tap: u32) -> Self {
        let Answer { best, known_clears, alternatives, progress } = answer;
        Self {
            verdict: VerdictWord(best.verdict),
            plan: best.plan.clone().map(PlanText),
            objective: ObjectiveWord(best.objective),
            lower_bound: best.lower_bound,
            reason: best.reason.clone().map(Into::into),
            book: best.book,
            outcome: OutcomeReply::new(start, &best.transcript, tap),
            known_clears: *known_clears,
            alternatives: alternatives.as_ref().map(|all| all.iter().map(Into::into).collect()),
            progress: progress.as_ref().map(|progress| ProgressReply {
                plan: PlanText(progress.plan.clone()),
                board: BoardText(progress.board),
            }),
        }
    }
}
