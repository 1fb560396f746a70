//! What a player can see of a stage, and what a shift or a landing does to that.

use crate::game::incoming::landing_position;
use crate::game::{Axis, Board, Cookie, Cursor, Lines, Play, Position, Shift, cursor, frames};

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

/// What cleared while a board settled.
#[derive(Clone, Copy, Default)]
pub(super) struct Clears {
    /// How many lines push the incoming ones back.
    pub lines: u8,
    pub frames: u32,
}

impl Screen {
    /// A screen with no line in sight. A cursor from a larger board is brought onto this one.
    pub fn new(board: Board, cursor: Cursor) -> Self {
        let cursor = Play::bare(board, cursor).cursor().unwrap_or(Cursor::start(&board));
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

    /// What a player sees of `position`, unless the stage has ended or the board is bare.
    pub fn of(position: &Position) -> Option<Self> {
        let parts = position.parts()?;
        Axis::ALL.into_iter().try_fold(Self::new(parts.board, parts.cursor), |screen, axis| {
            match parts.lines[axis as usize].position {
                0 => Some(screen),
                place => {
                    let cookies = Vec::from_iter(parts.cookies(axis)?.map(Some));
                    screen.with_line(axis, place, &cookies).ok()
                }
            }
        })
    }

    /// The incoming line of `axis`: a row from the left, or a column from the bottom.
    pub(super) fn line(&self, axis: Axis) -> &[Option<Cookie>] {
        &self.cookies[axis as usize][..self.board.line_length(axis)]
    }

    /// The cursor's steps to the line of `shift`, and the screen just after the shift, before any
    /// clear. `None` if the line is not on the board.
    #[inline]
    pub(super) fn shifted(mut self, shift: Shift) -> Option<(usize, Self)> {
        let (axis, to) = (shift.direction.axis(), shift.index_on(&self.board)?);
        let steps = cursor::walk(axis, self.cursor.line(axis), to, self.board.line_count(axis)).1;
        self.cursor = self.cursor.on_line(axis, to);
        self.board.shift(self.cursor, shift.direction);
        Some((steps, self))
    }

    /// Clears lines until none matches. The positions are left as they were.
    pub(super) fn settle(&mut self) -> Clears {
        let mut clears = Clears::default();
        while let Some(lines) = self.board.next_pass() {
            clears.lines += lines.count() as u8;
            clears.frames += frames::pass(self.board.width(), self.board.height(), lines);
            self.remove(lines);
            // The incoming line that lies across the cleared ones loses its cookies beside them.
            let crossing = &mut self.cookies[lines.axis.other() as usize];
            for index in lines.indices().rev() {
                crossing.copy_within(index + 1.., index);
                crossing[Board::MAX_SIDE - 1] = None;
            }
        }
        clears
    }

    fn remove(&mut self, lines: Lines) {
        self.cursor = self.cursor.after_pass(lines, self.board.line_count(lines.axis));
        self.board = self.board.without(lines);
    }

    /// The board with the line of `axis` on it, before any clear. `None` if any of the line's
    /// cookies is hidden, or it has no room.
    pub(super) fn with_landing(&self, axis: Axis) -> Option<Board> {
        let has_room = self.board.line_count(axis) < Board::MAX_SIDE;
        let line = self.cookies[axis as usize].map(|it| it.unwrap_or(Cookie::Heart));
        (has_room && !self.line(axis).contains(&None)).then(|| self.board.with_line(axis, &line))
    }

    /// The settled screen after [`Self::with_landing`]. The other line gains the corner cookie,
    /// which is hidden.
    pub(super) fn landed(mut self, axis: Axis) -> Option<(Self, Clears)> {
        self.board = self.with_landing(axis)?;
        self.cookies[axis as usize] = Default::default();
        let mut cross = Clears::default();
        if let Some((landed, crossing)) =
            self.board.matched(axis).zip(self.board.matched(axis.other()))
        {
            let cookies = self.board.line_length(axis) + crossing.count();
            self.board = self.board.without(landed);
            self.remove(crossing);
            // After a cross clear the other line's cookies no longer lie beside the same lines.
            self.cookies = Default::default();
            cross = Clears {
                lines: 1,
                frames: frames::cross_clear(axis, cookies, self.board.is_empty()),
            };
        }
        let rest = self.settle();
        Some((self, Clears { lines: cross.lines + rest.lines, frames: cross.frames + rest.frames }))
    }
}
