//! The board, and how its lines turn, match and go.

use std::fmt;

use super::cookie::common_kind;
use super::{Cookie, Cursor, Direction};

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Lines numbered by `y`.
    Row,
    /// Lines numbered by `x`.
    Column,
}

impl Axis {
    /// Both axes, in the order that the game checks them.
    pub const ALL: [Self; 2] = [Self::Row, Self::Column];

    /// The axis that crosses this one.
    pub fn other(self) -> Self {
        match self {
            Self::Row => Self::Column,
            Self::Column => Self::Row,
        }
    }

    /// `row` or `column`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
        }
    }
}

/// A set of parallel lines, by their `y` or `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// Whether they are rows or columns.
    pub axis: Axis,
    pub(crate) bits: u8,
}

impl Lines {
    /// Each line's `y` or `x`, lowest first.
    pub fn indices(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..Board::MAX_SIDE).filter(move |index| self.bits >> index & 1 == 1)
    }

    /// How many lines there are.
    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }
}

/// A rectangle of cookies from 1x1 to 7x7, or the empty board.
///
/// ```
/// let board: yoshis_cookie::game::Board = "hf, fh".parse()?;
/// assert_eq!(board.to_string(), "HF/FH");
/// # Ok::<(), yoshis_cookie::game::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    width: u8,
    height: u8,
    /// By `y`, then `x`. Cells off the board are hearts, so that equal boards compare equal.
    cells: [[Cookie; Self::MAX_SIDE]; Self::MAX_SIDE],
}

impl Board {
    /// The most cookies in a line.
    pub const MAX_SIDE: usize = 7;

    /// The board of a cleared stage.
    pub const EMPTY: Self =
        Self { width: 0, height: 0, cells: [[Cookie::Heart; Self::MAX_SIDE]; Self::MAX_SIDE] };

    /// Asks `cookie(x, y)` for each cell from the bottom left, row by row.
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        mut cookie: impl FnMut(usize, usize) -> Cookie,
    ) -> Self {
        let mut board = Self::EMPTY;
        if width > 0 && height > 0 {
            (board.width, board.height) = (width as u8, height as u8);
            for y in 0..height {
                for x in 0..width {
                    board.cells[y][x] = cookie(x, y);
                }
            }
        }
        board
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whether every cookie has gone.
    pub fn is_empty(&self) -> bool {
        self.width == 0
    }

    /// How many rows or columns there are.
    pub fn line_count(&self, axis: Axis) -> usize {
        match axis {
            Axis::Row => self.height(),
            Axis::Column => self.width(),
        }
    }

    /// How many cookies a row or a column holds.
    pub(crate) fn line_length(&self, axis: Axis) -> usize {
        self.line_count(axis.other())
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> Cookie {
        self.cells[y][x]
    }

    pub(super) fn set(&mut self, x: usize, y: usize, cookie: Cookie) {
        self.cells[y][x] = cookie;
    }

    /// The cookies in reading order: rows from the top, each from the left.
    pub fn cookies(&self) -> impl Iterator<Item = Cookie> + '_ {
        (0..self.height()).rev().flat_map(|y| self.line(Axis::Row, y))
    }

    /// A row from the left, or a column from the bottom.
    pub(super) fn line(&self, axis: Axis, index: usize) -> impl Iterator<Item = Cookie> + '_ {
        (0..self.line_length(axis)).map(move |along| match axis {
            Axis::Row => self.at(along, index),
            Axis::Column => self.at(index, along),
        })
    }

    /// How many there are of each cookie, by its number.
    pub fn counts(&self) -> [u8; Cookie::ALL.len()] {
        let mut counts = [0; Cookie::ALL.len()];
        self.cookies().for_each(|cookie| counts[cookie.number()] += 1);
        counts
    }

    /// The same board with its ordinary kinds renamed `H`, `F`, `D`, `C`, `O`, `S` in reading
    /// order. A plan plays alike on all boards that give the same result.
    pub fn canonical(&self) -> Self {
        let mut names = [None; Cookie::ALL.len()];
        names[Cookie::Yoshi.number()] = Some(Cookie::Yoshi);
        let mut unused = Cookie::ALL.into_iter().filter(|&it| it != Cookie::Yoshi);
        let mut renamed = *self;
        for row in renamed.cells[..self.height()].iter_mut().rev() {
            for cell in &mut row[..self.width()] {
                let name = &mut names[cell.number()];
                *name = name.or_else(|| unused.next());
                *cell = name.unwrap_or(*cell);
            }
        }
        renamed
    }

    /// Turns the cursor's row or column by one cell, wrapping round.
    pub(super) fn shift(&mut self, cursor: Cursor, direction: Direction) {
        let (axis, before) = (direction.axis(), *self);
        let (index, length) = (cursor.line(axis), self.line_length(axis));
        for (from, cookie) in before.line(axis, index).enumerate() {
            let to = direction.step(from, length);
            match axis {
                Axis::Row => self.set(to, index, cookie),
                Axis::Column => self.set(index, to, cookie),
            }
        }
    }

    /// The kind that a matched line counts as, or `None` if it does not match.
    pub(super) fn line_kind(&self, axis: Axis, index: usize) -> Option<Cookie> {
        common_kind(self.line(axis, index))
    }

    /// The matched lines of one axis. Lines of one cookie are never checked.
    pub(super) fn matched(&self, axis: Axis) -> Option<Lines> {
        let bits = (0..self.line_count(axis))
            .filter(|&index| self.line_kind(axis, index).is_some())
            .fold(0, |bits, index| bits | 1 << index);
        (bits != 0 && self.line_length(axis) >= 2).then_some(Lines { axis, bits })
    }

    /// The lines that the next pass removes: rows go first.
    pub(crate) fn next_pass(&self) -> Option<Lines> {
        self.matched(Axis::Row).or_else(|| self.matched(Axis::Column))
    }

    /// The board after rows above have dropped, or columns to the right have closed up.
    pub(crate) fn without(&self, lines: Lines) -> Self {
        let mut kept = [0; Self::MAX_SIDE];
        let remaining = (0..Self::MAX_SIDE).filter(|index| lines.bits >> index & 1 == 0);
        kept.iter_mut().zip(remaining).for_each(|(slot, index)| *slot = index);
        let left = self.line_count(lines.axis) - lines.count();
        match lines.axis {
            Axis::Row => Self::from_fn(self.width(), left, |x, y| self.at(x, kept[y])),
            Axis::Column => Self::from_fn(left, self.height(), |x, y| self.at(kept[x], y)),
        }
    }

    /// The board with a new top row (from the left) or rightmost column (from the bottom).
    pub(super) fn with_line(&self, axis: Axis, line: &[Cookie]) -> Self {
        let (width, height) = (self.width(), self.height());
        match axis {
            Axis::Row => {
                Self::from_fn(
                    width,
                    height + 1,
                    |x, y| {
                        if y == height { line[x] } else { self.at(x, y) }
                    },
                )
            }
            Axis::Column => {
                Self::from_fn(
                    width + 1,
                    height,
                    |x, y| {
                        if x == width { line[y] } else { self.at(x, y) }
                    },
                )
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write, because replies hold dozens of boards.
        let mut text = [b'/'; Self::MAX_SIDE * (Self::MAX_SIDE + 1)];
        let stride = self.width() + 1;
        for (row, y) in (0..self.height()).rev().enumerate() {
            for x in 0..self.width() {
                text[row * stride + x] = self.at(x, y).letter() as u8;
            }
        }
        let text = &text[..(self.height() * stride).saturating_sub(1)];
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
