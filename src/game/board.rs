//! The board, and how its lines shift, match and clear.

mod cells;
#[cfg(test)]
mod tests;

use std::fmt;

use cells::Cells;
pub(crate) use cells::transpose;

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
    /// Whether the lines are rows or columns.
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
    cells: Cells,
}

impl Board {
    /// The most cookies in a line.
    pub const MAX_SIDE: usize = 7;

    /// The board of a cleared stage.
    pub const EMPTY: Self = Self { width: 0, height: 0, cells: Cells::HEARTS };

    /// Builds a board by calling `cookie(x, y)` for each cell from the bottom left, row by row.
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
                    board.set(x, y, cookie(x, y));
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

    /// Whether every cookie has been cleared.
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
        self.cells.get(x, y)
    }

    pub(super) fn set(&mut self, x: usize, y: usize, cookie: Cookie) {
        self.cells.set(x, y, cookie);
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
        Cookie::ALL.map(|cookie| self.holding(cookie).count_ones() as u8)
    }

    /// The mask of all the board's cells, each as bit `8 * y + x`.
    pub(crate) fn area(&self) -> u64 {
        cells::area(self.width(), self.height())
    }

    /// The cells that hold `cookie`, as in [`Self::area`].
    pub(crate) fn holding(&self, cookie: Cookie) -> u64 {
        self.cells.holding(cookie) & self.area()
    }

    /// The board whose rows are this one's columns.
    pub(crate) fn transposed(&self) -> Self {
        Self { width: self.height, height: self.width, cells: self.cells.map(transpose) }
    }

    /// The board with its ordinary kinds renamed `H`, `F`, `D`, `C`, `O`, `S` in reading order. A
    /// plan plays alike on all boards with the same canonical form.
    pub fn canonical(&self) -> Self {
        use Cookie::{Check, Circle, Diamond, Flower, Heart, Shell, Yoshi};
        let names = [Heart, Flower, Diamond, Check, Circle, Shell];
        let mut kinds = names.map(|kind| self.holding(kind));
        kinds.sort_unstable_by_key(|&cells| cells::first_in_reading_order(cells));
        let wild = Cells::HEARTS.with(self.holding(Yoshi), Yoshi);
        let cells =
            kinds.into_iter().zip(names).fold(wild, |all, (kind, name)| all.with(kind, name));
        Self { cells, ..*self }
    }

    /// The board with each cookie replaced by the one that `names` has for its number.
    pub(crate) fn renamed(&self, names: &[Cookie; Cookie::ALL.len()]) -> Self {
        let rename = |all: Cells, (kind, &name)| all.with(self.holding(kind), name);
        Self { cells: Cookie::ALL.into_iter().zip(names).fold(Cells::HEARTS, rename), ..*self }
    }

    /// The board reduced to what an appearing line of `axis` depends on: the size, and the top row
    /// or rightmost column. The other cookies become hearts.
    pub(crate) fn edge(&self, axis: Axis) -> Self {
        let inner = match axis {
            Axis::Row => cells::area(self.width(), self.height() - 1),
            Axis::Column => cells::area(self.width() - 1, self.height()),
        };
        Self { cells: self.cells.map(|digits| digits & !inner), ..*self }
    }

    /// Rotates the cursor's row or column by one cell.
    pub(crate) fn shift(&mut self, cursor: Cursor, direction: Direction) {
        let axis = direction.axis();
        let (index, length) = (cursor.line(axis), self.line_length(axis));
        let (line, next) = match axis {
            Axis::Row => (cells::area(length, 1) << (8 * index), 1),
            Axis::Column => (cells::area(1, length) << index, 8),
        };
        let far_end = next * (length - 1);
        self.cells = match direction {
            Direction::Right | Direction::Up => self.cells.rotated(line, next, far_end),
            Direction::Left | Direction::Down => self.cells.rotated(line, far_end, next),
        };
    }

    /// The kind that a matched line counts as, or `None` if it does not match.
    pub(crate) fn line_kind(&self, axis: Axis, index: usize) -> Option<Cookie> {
        common_kind(self.line(axis, index))
    }

    /// The matched lines of one axis. Lines of one cookie are never checked.
    pub(crate) fn matched(&self, axis: Axis) -> Option<Lines> {
        let ordinary = self.area() & !self.cells.holding(Cookie::Yoshi);
        let mixed = match axis {
            Axis::Row => self.cells.mixed_lines(ordinary, cells::rows_with),
            Axis::Column => self.cells.mixed_lines(ordinary, cells::columns_with),
        };
        let bits = !mixed & ((1 << self.line_count(axis)) - 1);
        (bits != 0 && self.line_length(axis) >= 2).then_some(Lines { axis, bits })
    }

    /// The lines that the next pass removes: rows go first.
    pub(crate) fn next_pass(&self) -> Option<Lines> {
        self.matched(Axis::Row).or_else(|| self.matched(Axis::Column))
    }

    /// The board with `lines` removed, and the others closed up downward or leftward.
    pub(crate) fn without(&self, lines: Lines) -> Self {
        let mut left = *self;
        for index in lines.indices().rev() {
            left.cells = match lines.axis {
                Axis::Row => left.cells.without_row(index),
                Axis::Column => left.cells.without_column(index),
            };
        }
        match lines.axis {
            Axis::Row => left.height -= lines.count() as u8,
            Axis::Column => left.width -= lines.count() as u8,
        }
        if left.width == 0 || left.height == 0 { Self::EMPTY } else { left }
    }

    /// The board with a new top row (from the left) or rightmost column (from the bottom).
    pub(crate) fn with_line(&self, axis: Axis, line: &[Cookie]) -> Self {
        let mut grown = *self;
        for (along, &cookie) in line[..self.line_length(axis)].iter().enumerate() {
            match axis {
                Axis::Row => grown.set(along, self.height(), cookie),
                Axis::Column => grown.set(self.width(), along, cookie),
            }
        }
        match axis {
            Axis::Row => grown.height += 1,
            Axis::Column => grown.width += 1,
        }
        grown
    }

    /// Calls `take` with the board's notation. This avoids allocating, as a reply may hold dozens.
    pub(crate) fn with_text<T>(&self, take: impl FnOnce(&str) -> T) -> T {
        let (mut text, stride) = ([0; 64], self.width() + 1);
        for (row, y) in (0..self.height()).rev().enumerate() {
            for (place, number) in text[row * stride..].iter_mut().zip(self.cells.row_numbers(y)) {
                *place = Cookie::ALL[usize::from(number)].letter() as u8;
            }
            text[row * stride + self.width()] = b'/';
        }
        let text = str::from_utf8(&text).expect("the letters are ASCII");
        take(&text[..(self.height() * stride).saturating_sub(1)])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.pad(text))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
