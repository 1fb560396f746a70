//! The solver's view of a start: a board and a cursor, with no timers.

use crate::book::Book;
use crate::game::{Cursor, Play};
use crate::solver::{self, Cancelled, Control, Effort, Objective, Request, Solution};

/// A solution, and the digest of the book if it came from there.
#[derive(Clone)]
pub struct Sourced {
    pub solution: Solution,
    pub book: Option<&'static str>,
}

/// What the solver is asked about `ready`, a stage at the first frame that reads the pad.
pub fn request(ready: &Play, objective: Objective, effort: Effort) -> Request {
    let board = *ready.board();
    let cursor = ready.cursor().unwrap_or(Cursor::start(&board));
    let mut request = Request::new(board, cursor, objective);
    request.effort = effort;
    request
}

impl Sourced {
    /// The solution if it takes only microseconds: the book has it, or no shift can matter.
    pub fn without_search(request: &Request) -> Option<Self> {
        let book = Book::shipped();
        if let Some(solution) = book.answer(request) {
            return Some(Self { solution, book: Some(book.digest()) });
        }
        let is_trivial = request.board.is_empty() || request.board.is_dead();
        is_trivial.then(|| Self::without_book(request, &Control::default()).ok()).flatten()
    }

    /// The book's answer, or else that of a search which starts from what the book knows.
    pub fn find(request: &Request, control: &Control) -> Result<Self, Cancelled> {
        Self::without_search(request).map_or_else(|| Self::search(request, control), Ok)
    }

    pub fn search(request: &Request, control: &Control) -> Result<Self, Cancelled> {
        let mut request = request.clone();
        Book::shipped().inform(&mut request);
        let (book, solution) = (Book::shipped(), solver::solve(&request, control)?);
        // The solution counts as the book's if the search did not improve on the book's plan.
        let advice = book.advice(&request.board, request.cursor, request.objective);
        let is_advised = advice.is_some_and(|it| it.plan == solution.plan);
        Ok(Self { solution, book: is_advised.then(|| book.digest()) })
    }

    pub fn without_book(request: &Request, control: &Control) -> Result<Self, Cancelled> {
        Ok(Self { solution: solver::solve(request, control)?, book: None })
    }
}
