//! The best plan.

use serde::Serialize;
use utoipa::ToSchema;

use super::cues::{Chance, CuesReply};
use super::deal::DealReply;
use super::outcome::OutcomeReply;
use super::words::{BoardText, ObjectiveWord, PlanText, SpeedWord, VerdictWord};
use crate::engine::remedy::Remedy;
use crate::engine::solve::{Answer, ByHand, Obstacle};
use crate::engine::start::Start;
use crate::game::Transcript;
use crate::incoming::Progress;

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
        Self { code: code.name(), detail }
    }
}

/// Shifts to play on a bare board that has no plan, while waiting for new cookies.
#[derive(Serialize, ToSchema)]
#[schema(as = Progress)]
pub struct ProgressReply {
    plan: PlanText,
    /// The board that the shifts leave, with as few cookies as the search could reach.
    board: BoardText,
}

impl From<&Progress> for ProgressReply {
    fn from(Progress { plan, board }: &Progress) -> Self {
        Self { plan: PlanText(plan.clone()), board: BoardText(*board) }
    }
}

/// What would work for a person who is too slow. Each key is null if none was found, or none is
/// needed.
#[derive(Serialize, ToSchema)]
#[schema(as = Remedy)]
pub struct RemedyReply {
    /// A pace that works, while one frame more does not.
    workable_pace: Option<u32>,
    /// A slower speed at which the pace that was asked for works, or with `steer=safe` at which
    /// `chance` is at least one half.
    workable_speed: Option<SpeedWord>,
}

impl From<Remedy> for RemedyReply {
    fn from(remedy: Remedy) -> Self {
        Self { workable_pace: remedy.pace, workable_speed: remedy.speed.map(SpeedWord) }
    }
}

/// One of several plans.
#[derive(Serialize, ToSchema)]
pub struct Alternative {
    plan: PlanText,
    shifts: u32,
    frames: u32,
    /// The stage that the plan leads to; null for a bare board, or at the end of the game.
    next: Option<DealReply>,
}

impl From<&Transcript> for Alternative {
    fn from(transcript: &Transcript) -> Self {
        let (plan, end) = (PlanText(transcript.plan()), &transcript.end);
        let next = end.next().map(Into::into);
        Self { plan, shifts: end.shifts(), frames: end.frames(), next }
    }
}

/// The best plan, and its outcome. If there is no plan, the outcome is the empty plan's.
#[derive(Serialize, ToSchema)]
#[schema(as = Solution)]
pub struct SolutionReply {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    objective: ObjectiveWord,
    /// A proved lower bound, in the objective's unit. It equals the result exactly when the plan is
    /// `optimal`. Null if the board is `impossible`, if lines may land, or with `until=last_press`.
    lower_bound: Option<u32>,
    /// Why there is no plan, for `impossible` and `unknown`.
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
    /// With `incoming=use`, for a bare board with no plan: shifts to play meanwhile. Otherwise null.
    progress: Option<ProgressReply>,
    #[serde(flatten)]
    cues: CuesReply,
    /// With `pace`: the share of 1,000 random timings at which the plan clears the stage.
    holds: Option<Chance>,
    /// With `pace`: the slowest play, for `simulate`. The outcome's keys describe this play.
    paced_plan: Option<PlanText>,
    #[serde(flatten)]
    remedy: RemedyReply,
}

impl SolutionReply {
    pub fn new(start: &Start, answer: &Answer, tap: u32) -> Self {
        let Answer { best, known_clears, alternatives, progress, by_hand } = answer;
        let (found, remedy) = match by_hand {
            Some(ByHand::Found(found)) => (Some(found), Remedy::default()),
            Some(ByHand::TooSlow(remedy)) => (None, *remedy),
            None => Default::default(),
        };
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
            progress: progress.as_ref().map(Into::into),
            cues: found.map(|it| &it.cued).into(),
            holds: found.map(|it| Chance(it.clear_chance)),
            paced_plan: found.map(|_| PlanText(best.transcript.plan())),
            remedy: remedy.into(),
        }
    }
}
