//! The best plan.

use serde::Serialize;
use utoipa::ToSchema;

use super::outcome::OutcomeReply;
use super::words::{ObjectiveWord, PlanText, VerdictWord};
use crate::engine::solve::{Obstacle, Verified};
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

/// The best plan, and its outcome: that of the empty plan, if there is none.
#[derive(Serialize, ToSchema)]
#[schema(as = Solution)]
pub struct SolutionReply {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    objective: ObjectiveWord,
    /// In the objective's unit. It equals the result exactly when the plan is `optimal`, and is
    /// null when the board is `impossible`.
    lower_bound: Option<u32>,
    /// Given for `impossible` and `unknown`.
    reason: Option<ReasonReply>,
    /// The digest of the book of solved boards; null when the answer does not come from it.
    book: Option<&'static str>,
    #[serde(flatten)]
    outcome: OutcomeReply,
}

impl SolutionReply {
    pub fn new(start: &Start, verified: Verified) -> Self {
        Self {
            verdict: VerdictWord(verified.verdict),
            plan: verified.plan.map(PlanText),
            objective: ObjectiveWord(verified.objective),
            lower_bound: verified.lower_bound,
            reason: verified.reason.map(Into::into),
            book: verified.book,
            outcome: OutcomeReply::new(start, &verified.transcript),
        }
    }
}
