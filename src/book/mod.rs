//! The solved boards: every board that the game can deal, with its best plans and proved bounds.
//!
//! ```
//! use yoshis_cookie::book::Book;
//! use yoshis_cookie::game::{Board, Cursor};
//! use yoshis_cookie::solver::{Objective, Verdict};
//!
//! let board: Board = "FCFC/CFCF/FCFC/CFCF".parse()?;
//! let solution = Book::shipped().solution(&board, Cursor::start(&board), Objective::Frames);
//! assert_eq!(solution.map(|it| it.verdict), Some(Verdict::Optimal));
//! # Ok::<(), yoshis_cookie::game::BoardError>(())
//! ```

mod advice;
#[cfg(feature = "program")]
pub(crate) mod build;
mod dealable;
mod entry;
mod error;
#[cfg(feature = "program")]
pub(crate) mod file;
mod positions;
pub(crate) mod summary;
mod text;
mod variety;
pub(crate) mod verify;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

pub use dealable::dealable_boards;
pub(crate) use dealable::patterns_of;
use entry::Entry;
pub use error::BookError;
use positions::Positions;
use sha2::{Digest, Sha256};

use crate::game::{Board, Cursor, Plan};
use crate::solver::{Objective, Solution};

/// Plans and bounds by board. A book's text form, through [`Display`](std::fmt::Display) and
/// [`FromStr`](std::str::FromStr), is the book file. Parsing replays every plan in it.
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// Indexed by canonical board.
    entries: BTreeMap<Board, Entry>,
    positions: OnceLock<Positions>,
    digest: OnceLock<String>,
}

fn digest_of(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Book {
    /// The book that is compiled into the program.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Book> = LazyLock::new(|| {
            let text = include_str!("book.txt");
            let book: Book = text.parse().expect("the tests read the shipped book");
            // A test shows that `text` equals `book.to_string()`, so the digests agree.
            Book { digest: digest_of(text).into(), ..book }
        });
        &SHIPPED
    }

    /// Sixteen hex digits that change whenever the book does.
    pub fn digest(&self) -> &str {
        self.digest.get_or_init(|| digest_of(&self.to_string()))
    }

    /// The boards, smallest first, with their kinds renamed as [`Board::canonical`] does.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.entries.keys()
    }

    /// Every plan kept for `board`, whatever its kinds are called, shortest first: the best, and
    /// the near-best that give a route other choices.
    pub fn plans(&self, board: &Board) -> impl Iterator<Item = &Plan> + use<'_> {
        let entry = self.entries.get(&board.canonical());
        entry.into_iter().flat_map(|entry| &entry.plans).map(|timed| &timed.plan)
    }

    /// The answer for `board`, whatever its kinds are called, if it is in the book and `cursor` is
    /// where a stage starts it. [`Self::advice`] answers for the positions along its plans.
    pub fn solution(
        &self,
        board: &Board,
        cursor: Cursor,
        objective: Objective,
    ) -> Option<Solution> {
        let entry =
            self.entries.get(&board.canonical()).filter(|_| cursor == Cursor::start(board))?;
        if entry.dead {
            return Some(Solution::dead(board));
        }
        let best = entry.best(objective)?;
        let lower_bound = entry.bounds[objective as usize];
        Some(Solution::of_plan(best.clone(), objective, lower_bound))
    }

    /// Adds the better plans and higher bounds of `other`. No entry gets worse.
    pub fn merge(&mut self, other: &Self) -> Result<(), BookError> {
        other.entries.iter().try_for_each(|(board, entry)| self.improve(*board, entry.clone()))
    }

    fn improve(&mut self, board: Board, update: Entry) -> Result<(), BookError> {
        let merged =
            self.entries.get(&board).map(|entry| entry.merged(&update, board)).unwrap_or(update);
        if !merged.is_consistent() {
            return Err(BookError::Contradiction { board });
        }
        self.entries.insert(board, merged);
        self.digest.take();
        self.positions.take();
        Ok(())
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| {
            let mut positions = Positions::default();
            for (&board, entry) in &self.entries {
                positions.add(board, entry).expect("a book's plans have been replayed");
            }
            positions
        })
    }
}
