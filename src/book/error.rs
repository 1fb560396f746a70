//! The errors of reading and merging books.

use crate::game::Board;

/// A book file's first line.
pub(super) const HEADER: &str = "yoshis-cookie book 1";

/// Why a book cannot be read or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BookError {
    #[error("this is not a book in a known format: it does not start with \"{HEADER}\"")]
    UnknownFormat,
    #[error("line {line}: {problem}")]
    Line { line: usize, problem: String },
    #[error("a plan for {board} beats a lower bound given for it, so that bound is wrong")]
    Contradiction { board: Board },
}
