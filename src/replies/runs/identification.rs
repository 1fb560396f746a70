//! The runs that fit what a runner saw.

use serde::Serialize;
use utoipa::ToSchema;

use super::totals::StageNumbers;
use crate::book::Book;
use crate::engine::runs::identify::{Identification, IdentifyQuestion, MatchingRun};
use crate::replies::solution::ReasonReply;
use crate::replies::words::{BoardText, PlanText, StateText};

/// A run that deals the boards given, described at the last of them.
#[derive(Serialize, ToSchema)]
#[schema(as = Candidate)]
struct CandidateReply {
    /// The counts that deal the run, lowest first; empty with `stage`.
    #[schema(value_type = Vec<u32>)]
    menu_counts: Vec<u8>,
    #[serde(flatten)]
    stage: StageNumbers,
    /// The last board given, with every cookie filled in.
    board: BoardText,
    /// The last board with its kinds renamed as in the book.
    pattern: BoardText,
    /// The start of the last board's stage, to route on from.
    state: StateText,
    /// What to play on the last board; null if nothing clears it.
    plan: Option<PlanText>,
    /// The board that the plan leads to, if the game goes on.
    next_board: Option<BoardText>,
    /// The fewest stages in which a line must have appeared; empty in `candidates`.
    lines_drawn: Vec<StageNumbers>,
}

impl From<MatchingRun> for CandidateReply {
    fn from(it: MatchingRun) -> Self {
        Self {
            menu_counts: it.menu_counts,
            stage: it.carry.stage.into(),
            board: BoardText(it.board),
            pattern: BoardText(it.board.canonical()),
            state: StateText(it.carry),
            plan: it.plan.map(PlanText),
            next_board: it.next_board.map(BoardText),
            lines_drawn: it.stages_with_lines.into_iter().map(Into::into).collect(),
        }
    }
}

/// The runs that deal the boards given.
#[derive(Serialize, ToSchema)]
#[schema(as = Identification)]
pub struct IdentificationReply {
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    /// The runs that fit if no line appeared from the first board on.
    candidates: Vec<CandidateReply>,
    /// The runs that fit if a line appeared, in a slow stage or at a cue.
    drawn_candidates: Vec<CandidateReply>,
    /// False if the boards left so much open that some places for a line to appear were not tried.
    exhaustive: bool,
    /// Why no run fits, if both lists are empty.
    reason: Option<ReasonReply>,
}

impl IdentificationReply {
    pub fn new(found: Identification, question: &IdentifyQuestion) -> Self {
        let is_empty = found.candidates.is_empty() && found.drawn_candidates.is_empty();
        Self {
            book: Book::shipped().digest(),
            candidates: found.candidates.into_iter().map(Into::into).collect(),
            drawn_candidates: found.drawn_candidates.into_iter().map(Into::into).collect(),
            exhaustive: found.is_exhaustive,
            reason: is_empty.then(|| question.obstacle().into()),
        }
    }
}
