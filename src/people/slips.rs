//! The wrong shifts that a runner makes, and what they do to a board.

use crate::game::{Action, Board, Cursor, Play, Shift};

/// The four equally likely wrong shifts in place of `shift`. One that would act like `shift` is
/// `None`.
pub fn wrong_shifts(board: &Board, shift: Shift) -> [Option<Shift>; 4] {
    let axis = shift.direction.axis();
    let lines = board.line_count(axis) as u8;
    let opposite = (board.line_length(axis) > 2).then(|| shift.undone());
    let beside = |by| (lines > 1).then(|| Shift { line: (shift.line + by) % lines, ..shift });
    [opposite, opposite, beside(1), beside(lines - 1)]
}

/// The boards that the wrong shifts leave, apart from empty ones. A smaller board ends the plan.
pub fn slipped_boards(board: Board, shift: Shift) -> impl Iterator<Item = Board> {
    let after = move |wrong| Play::bare(board, Cursor::start(&board)).after(Action::Shift(wrong));
    let plays = wrong_shifts(&board, shift).into_iter().flatten().filter_map(after);
    plays.map(|play| *play.board()).filter(|left| !left.is_empty())
}
