//! The boards to measure on.

use yoshis_cookie::book::Book;
use yoshis_cookie::game::{Board, Cursor};
use yoshis_cookie::solver::{Objective, Request};

pub fn request(board: Board, objective: Objective) -> Request {
    Request::new(board, Cursor::start(&board), objective)
}

/// Each dealt board that is not dead, with its fewest shifts.
pub fn dealt() -> impl Iterator<Item = (Board, u32)> {
    let book = Book::shipped();
    book.boards().filter_map(|board| {
        Some((*board, book.solution(board, Cursor::start(board), Objective::Shifts)?.shifts?))
    })
}

pub fn kinds(board: &Board) -> usize {
    board.counts().iter().filter(|&&count| count > 0).count()
}

/// The 38 that are 6x6 with five kinds.
pub fn largest() -> Vec<(Board, u32)> {
    dealt().filter(|(board, _)| board.cookies().count() == 36 && kinds(board) == 5).collect()
}

/// Seeded 7x7 boards that are not dead: of four, five and six kinds, and with Yoshi cookies too.
pub fn random_7x7(count: usize) -> Vec<Board> {
    let mut rng = fastrand::Rng::with_seed(7);
    let board = |case: usize| {
        let letters = &b"HFDCOSY"[..4 + case % 4];
        let mut cookie = |_| char::from(letters[rng.usize(..letters.len())]);
        let rows: Vec<String> = (0..7).map(|_| (0..7).map(&mut cookie).collect()).collect();
        rows.join("/").parse().expect("seven rows of seven letters")
    };
    (0..).map(board).filter(|board: &Board| !board.is_dead()).take(count).collect()
}
