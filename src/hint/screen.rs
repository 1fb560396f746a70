//! What a player can see of a stage.

use crate::game::incoming::landing_position;
use crate::game::{Axis, Board, Cookie, Cursor};

/// An incoming line's cookies: a row's from the left, a column's from the bottom. A cookie that is
/// hidden, or beyond the board's edge, is `None`.
pub(super) type SeenCookies = [Option<Cookie>; Board::MAX_SIDE];

/// The board, the cursor and the incoming lines that are in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen {
    pub(super) board: Board,
    pub(super) cursor: Cursor,
    /// How far each line has come, indexed by [`Axis`]. 0 is out of sight.
    pub(super) positions: [u8; 2],
    pub(super) cookies: [SeenCookies; 2],
}

/// Why an incoming line does not fit a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LineError {
    #[error(
        "a {} of this board holds {wanted}, but the incoming one holds {given}; write . for a \
         hidden cookie",
        axis.name()
    )]
    Length { axis: Axis, given: usize, wanted: usize },
    #[error(
        "on this board the {} lands at position {lands_at}; give a position from 0 to {}",
        axis.name(),
        lands_at - 1
    )]
    PastLanding { axis: Axis, lands_at: u8 },
}

impl Screen {
    /// A screen with no line in sight. A cursor from a larger board is brought onto this one.
    pub fn new(board: Board, cursor: Cursor) -> Self {
        Self { board, cursor, positions: [0; 2], cookies: Default::default() }
    }

    /// This screen with an incoming line at `position`: a row from the left, or a column from the
    /// top, with `None` for a hidden cookie. A clear may have pushed the line back to position 0.
    pub fn with_line(
        mut self,
        axis: Axis,
        position: u8,
        cookies: &[Option<Cookie>],
    ) -> Result<Self, LineError> {
        let (given, wanted) = (cookies.len(), self.board.line_length(axis));
        if given != wanted {
            return Err(LineError::Length { axis, given, wanted });
        }
        let lands_at = landing_position(self.board.line_count(axis));
        if position >= lands_at {
            return Err(LineError::PastLanding { axis, lands_at });
        }
        self.positions[axis as usize] = position;
        let line = &mut self.cookies[axis as usize][..given];
        line.copy_from_slice(cookies);
        if axis == Axis::Column {
            line.reverse();
        }
        Ok(self)
    }
}
