//! The checks that parsing a book leaves out: that it is complete, and that its bounds hold.

use super::{Book, dealable_boards};
use crate::game::{Board, Cursor};
use crate::solver::{self, Control, Objective, Request};

/// The dealable boards for which `book` has no answer.
pub fn missing(book: &Book) -> Vec<Board> {
    let is_missing =
        |board: &Board| book.solution(board, Cursor::start(board), Objective::Shifts).is_none();
    dealable_boards().into_iter().filter(is_missing).collect()
}

/// A lower bound that a book gives.
pub struct Claim {
    pub board: Board,
    pub objective: Objective,
    pub bound: u32,
    /// Whether the board's best plan equals the bound.
    pub is_met: bool,
}

/// The bounds that `book` gives, smallest board first.
pub fn claims(book: &Book) -> Vec<Claim> {
    let entries = book.entries.iter().filter(|(_, entry)| !entry.dead);
    let claims = entries.flat_map(|(&board, entry)| {
        Objective::ALL.map(|objective| Claim {
            board,
            objective,
            bound: entry.bounds[objective as usize],
            is_met: entry.is_proved(objective),
        })
    });
    claims.collect()
}

impl Claim {
    /// Whether the start of one book plan, joined to the end of another, beats the bound.
    pub fn is_beaten_by(&self, book: &Book) -> bool {
        let best = book.best_splice(&self.board, self.objective);
        best.is_some_and(|best| best.rank(self.objective).0 < self.bound)
    }

    /// Proves the bound again.
    pub fn holds(&self) -> bool {
        let request = Request::new(self.board, Cursor::start(&self.board), self.objective);
        solver::is_lower_bound(&request, self.bound, &Control::default()) == Ok(true)
    }
}
