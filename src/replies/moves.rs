//! Every first shift, rated by the best plan that begins with it.

use serde::Serialize;
use utoipa::ToSchema;

use super::solution::ReasonReply;
use super::words::{ActionText, BoardText, ObjectiveWord, PlanText, VerdictWord};
use crate::book::Book;
use crate::engine::moves::RatedMove;
use crate::game::Action;
use crate::solver::Objective;

/// A first shift, and the best plan found that begins with it. The figures are the whole plan's.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
struct MoveReply {
    action: ActionText,
    /// The board after the shift and its clears.
    board: BoardText,
    /// Whether no shifts can empty that board.
    dead: bool,
    /// The verdict among the plans that begin with this shift.
    verdict: VerdictWord,
    plan: Option<PlanText>,
    shifts: Option<u32>,
    frames: Option<u32>,
    /// A proved lower bound, in the objective's unit; null when the move is `impossible`.
    lower_bound: Option<u32>,
    /// How many more shifts or frames its plan takes than the best move's; null with no plan.
    loss: Option<u32>,
    /// Why there is no plan, for `impossible` and `unknown`.
    reason: Option<ReasonReply>,
}

impl From<&RatedMove> for MoveReply {
    fn from(RatedMove { shift, board, best, loss }: &RatedMove) -> Self {
        let end = best.plan.as_ref().map(|_| &best.transcript.end);
        Self {
            action: ActionText(Action::Shift(*shift)),
            board: BoardText(*board),
            dead: board.is_dead(),
            verdict: VerdictWord(best.verdict),
            plan: best.plan.clone().map(PlanText),
            shifts: end.map(|end| end.shifts()),
            frames: end.map(|end| end.frames()),
            lower_bound: best.lower_bound,
            loss: *loss,
            reason: best.reason.clone().map(Into::into),
        }
    }
}

/// Every shift of a line of two or more, best first, and those with no plan last.
#[derive(Serialize, ToSchema)]
#[schema(as = Moves)]
pub struct MovesReply {
    objective: ObjectiveWord,
    /// The digest of the book of solved boards that the search started from.
    book: Option<&'static str>,
    moves: Vec<MoveReply>,
}

impl MovesReply {
    pub fn new(objective: Objective, book: Option<&'static Book>, moves: &[RatedMove]) -> Self {
        let (book, moves) = (book.map(Book::digest), moves.iter().map(Into::into).collect());
        Self { objective: ObjectiveWord(objective), book, moves }
    }
}

/// A line for each move, such as `R1 +0 optimal R1 R3`, with `-` for no loss or no plan.
pub fn lines(moves: &[RatedMove]) -> String {
    let line = |RatedMove { shift, best, loss, .. }: &RatedMove| {
        let loss = loss.map_or("-".to_owned(), |it| format!("+{it}"));
        let plan = best.plan.as_ref().map_or("-".to_owned(), ToString::to_string);
        format!("{} {loss} {} {plan}\n", Action::Shift(*shift), best.verdict.name())
    };
    moves.iter().map(line).collect()
}
