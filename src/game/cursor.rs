//! The cursor, and how it walks to a line.

use super::{Axis, Board, Lines};

/// A direction on the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward higher `x`.
    Right,
    /// Toward lower `x`.
    Left,
    /// Toward higher `y`.
    Up,
    /// Toward lower `y`.
    Down,
}

impl Direction {
    /// The axis of the line that a shift in this direction rotates.
    pub fn axis(self) -> Axis {
        match self {
            Self::Right | Self::Left => Axis::Row,
            Self::Up | Self::Down => Axis::Column,
        }
    }

    /// The next index after `from` in a line of `length`, wrapping round.
    pub(super) fn step(self, from: usize, length: usize) -> usize {
        match self {
            Self::Right | Self::Up if from + 1 == length => 0,
            Self::Right | Self::Up => from + 1,
            Self::Left | Self::Down => from.checked_sub(1).unwrap_or(length - 1),
        }
    }
}

/// The cursor's cell: `x` from the left and `y` from the bottom, as the game counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub(crate) x: u8,
    pub(crate) y: u8,
}

impl Cursor {
    /// Where a stage starts the cursor, kept on the board.
    pub fn start(board: &Board) -> Self {
        let middle = |size: usize| size.div_ceil(2).min(size.saturating_sub(1)) as u8;
        Self { x: middle(board.width()), y: middle(board.height()) }
    }

    /// The cursor on `row`, counted from the top, and `column`, if that cell is on `board`.
    pub fn at(board: &Board, row: usize, column: usize) -> Option<Self> {
        (row < board.height() && column < board.width())
            .then(|| Self { x: column as u8, y: (board.height() - 1 - row) as u8 })
    }

    /// The cursor's row on `board`, counted from the top.
    pub fn row(self, board: &Board) -> usize {
        board.height().saturating_sub(1 + usize::from(self.y))
    }

    /// The cursor's column, counted from the left.
    pub fn column(self) -> usize {
        self.x.into()
    }

    /// The `y` of the cursor's row or the `x` of its column.
    pub(crate) fn line(self, axis: Axis) -> usize {
        match axis {
            Axis::Row => self.y.into(),
            Axis::Column => self.x.into(),
        }
    }

    pub(crate) fn on_line(self, axis: Axis, index: usize) -> Self {
        match axis {
            Axis::Row => Self { y: index as u8, ..self },
            Axis::Column => Self { x: index as u8, ..self },
        }
    }

    pub(super) fn moved(self, direction: Direction, board: &Board) -> Self {
        let axis = direction.axis().other();
        self.on_line(axis, direction.step(self.line(axis), board.line_count(axis)))
    }

    /// The cursor after a pass removes the lines `removed` from `count` parallel lines.
    pub(crate) fn after_pass(self, removed: Lines, count: usize) -> Self {
        let index = self.line(removed.axis);
        let below = (removed.bits & ((1 << index) - 1)).count_ones() as usize;
        let last = (count - removed.count()).saturating_sub(1);
        self.on_line(removed.axis, (index - below).min(last))
    }
}

/// The direction and the number of moves from one of `count` parallel lines to another.
pub(crate) fn walk(axis: Axis, from: usize, to: usize, count: usize) -> (Direction, usize) {
    let forward = (to + count - from) % count;
    let back = count - forward;
    match axis {
        Axis::Column if forward <= count / 2 => (Direction::Right, forward),
        Axis::Column => (Direction::Left, back),
        // The pad cannot give three new presses of Up on consecutive frames.
        Axis::Row if forward <= 2 && forward < back => (Direction::Up, forward),
        Axis::Row => (Direction::Down, back),
    }
}
