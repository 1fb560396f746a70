//! The boards that may come now in a run.

use serde::Serialize;
use utoipa::ToSchema;

use crate::book::Book;
use crate::engine::runs::follow::{NextBoard, NextBoards};
use crate::replies::cues::{Chance, CuesReply};
use crate::replies::solution::{ProgressReply, ReasonReply};
use crate::replies::words::{BoardText, EvidenceWord, PlanText};

/// A board that may come, and what to play if it does.
#[derive(Serialize, ToSchema)]
#[schema(as = ComingBoard)]
struct NextBoardReply {
    board: BoardText,
    /// The board with its kinds renamed as in the book.
    pattern: BoardText,
    /// The chance that this is the board, given what was seen.
    chance: Chance,
    dead: bool,
    evidence: EvidenceWord,
    /// The best plan, over all the setups that may have dealt the board. Null if none was found.
    plan: Option<PlanText>,
    #[serde(flatten)]
    cues: CuesReply,
    /// The chance that the plan clears the board.
    holds: Chance,
    /// One likely start that deals the board, for `simulate`. Null, like `paced_plan`, with no plan.
    state: Option<String>,
    /// The plan from `state`, with its cues waited for, at `think` and `walk`. It is quicker or
    /// slower if it must be, to clear the board.
    paced_plan: Option<PlanText>,
    /// For a dead board: shifts to fall back on, if other cookies come than the plan expects.
    progress: Option<ProgressReply>,
    /// Ask with this for the next stage. It is opaque, safe in a URL, and read by every later
    /// release. Null after the last stage.
    trail: Option<String>,
}

/// The boards that one stage of a run may have.
#[derive(Serialize, ToSchema)]
#[schema(as = Following)]
pub struct FollowingReply {
    round: u8,
    stage: u8,
    /// The round that the run ends with. The best plans depend on it.
    last_round: u8,
    /// The boards, the likeliest first.
    boards: Vec<NextBoardReply>,
    /// Why no board is listed.
    reason: Option<ReasonReply>,
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
}

impl FollowingReply {
    /// A line for each of the likeliest boards, such as `1-2 HCH/CHC/HCH 99.2% U2 (row appears) D1 R0`.
    pub fn lines(NextBoards { stage, boards, reason, .. }: &NextBoards) -> String {
        /// More lines might not fit in one message.
        const MAX_BOARDS: usize = 10;

        let name = stage.short_name();
        let line = |it: &NextBoard| {
            // Rounded down, so that a chance of 0.9996 is not 100%.
            let percent = match (Chance(it.chance).rounded() * 10_000.0).round() as u32 / 10 {
                0 => "<0.1".to_owned(),
                tenths => format!("{}.{}", tenths / 10, tenths % 10),
            };
            let plan = it.cued.as_ref().map_or("-".to_owned(), ToString::to_string);
            format!("{name} {} {percent}% {plan}\n", it.board)
        };
        let last = match (reason, boards.len().saturating_sub(MAX_BOARDS)) {
            (Some(reason), _) => format!("{name} no board: {}\n", reason.detail),
            (None, 0) => String::new(),
            (None, more) => format!("and {more} more; give the top two rows to find yours\n"),
        };
        boards.iter().take(MAX_BOARDS).map(line).chain([last]).collect()
    }
}

impl From<&NextBoards> for FollowingReply {
    fn from(NextBoards { stage, last_round, boards, reason }: &NextBoards) -> Self {
        let board = |it: &NextBoard| NextBoardReply {
            board: BoardText(it.board),
            pattern: BoardText(it.board.canonical()),
            chance: Chance(it.chance),
            dead: it.board.is_dead(),
            evidence: EvidenceWord(it.evidence),
            plan: it.cued.as_ref().map(|cued| PlanText(cued.plan.clone())),
            cues: it.cued.as_ref().into(),
            holds: Chance(it.clear_chance),
            state: it.example.as_ref().map(|(state, _)| state.to_string()),
            paced_plan: it.example.as_ref().map(|(_, plan)| PlanText(plan.clone())),
            progress: it.progress.as_ref().map(Into::into),
            trail: it.trail.as_ref().map(ToString::to_string),
        };
        Self {
            round: stage.round().number(),
            stage: stage.number(),
            last_round: last_round.number(),
            boards: boards.iter().map(board).collect(),
            reason: reason.clone().map(Into::into),
            book: Book::shipped().digest(),
        }
    }
}
