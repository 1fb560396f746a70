//! Shifts as small numbers, and sets of them as bit masks.

use std::array::from_fn;
use std::sync::LazyLock;

use super::grid::{Grid, Planes, cells};
use crate::game::{Action, Axis, Cursor, Direction, Plan, Shift, cursor, frames};

/// A shift: 16 for a column, plus twice the line's `y` or `x`, plus 1 for left or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub u8);

impl Turn {
    #[inline(always)]
    pub fn axis(self) -> Axis {
        if self.0 < 16 { Axis::Row } else { Axis::Column }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 >> 1 & 7)
    }

    #[inline(always)]
    pub fn is_forward(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn bit(self) -> u32 {
        1 << self.0
    }

    /// Both turns of this line.
    #[inline(always)]
    pub fn line(self) -> u32 {
        3 << (self.0 & !1)
    }

    /// Walks `cursor` to the line, and gives the frames of the walk and the shift.
    #[inline(always)]
    pub fn walk(self, grid: &Grid, cursor: &mut Cursor) -> u32 {
        /// By axis, number of lines, the cursor's line and the wanted line.
        static MOVES: LazyLock<[[[[u8; 8]; 8]; 8]; 2]> = LazyLock::new(|| {
            let moves = |axis, count: usize, from: usize, to: usize| {
                if from.max(to) < count { cursor::walk(axis, from, to, count).1 as u8 } else { 0 }
            };
            Axis::ALL
                .map(|axis| from_fn(|n| from_fn(|from| from_fn(|to| moves(axis, n, from, to)))))
        });
        let axis = self.axis();
        let moves = MOVES[axis as usize][grid.line_count(axis) & 7][cursor.line(axis) & 7];
        *cursor = cursor.on_line(axis, self.index());
        u32::from(moves[self.index()]) + frames::SHIFT
    }

    fn shift(self, grid: &Grid) -> Shift {
        let (direction, line) = match (self.axis(), self.is_forward()) {
            (Axis::Row, forward) => (
                if forward { Direction::Right } else { Direction::Left },
                grid.line_count(Axis::Row) - 1 - self.index(),
            ),
            (Axis::Column, true) => (Direction::Up, self.index()),
            (Axis::Column, false) => (Direction::Down, self.index()),
        };
        Shift { direction, line: line as u8 }
    }
}

/// How one shift moves the bits of a plane.
#[derive(Clone, Copy)]
struct Rotation {
    line: u64,
    up: u32,
    down: u32,
}

impl Rotation {
    #[inline(always)]
    fn new(line: u64, stride: usize, length: usize, forward: bool) -> Self {
        let (near, far) = (stride as u32, (stride * (length - 1)) as u32);
        if forward {
            Self { line, up: near, down: far }
        } else {
            Self { line, up: far, down: near }
        }
    }

    #[inline(always)]
    fn apply(self, planes: &Planes) -> Planes {
        planes.map(|plane| {
            let line = plane & self.line;
            (plane ^ line) | (line << self.up | line >> self.down) & self.line
        })
    }
}

impl Grid {
    /// How `turn` moves the planes in which its line is a byte.
    #[inline(always)]
    fn rotation_along(&self, turn: Turn) -> Rotation {
        let length = self.line_count(turn.axis().other());
        Rotation::new(((1 << length) - 1) << (8 * turn.index()), 1, length, turn.is_forward())
    }

    /// How `turn` moves the planes of the lines that cross its line.
    #[inline(always)]
    fn rotation_across(&self, turn: Turn) -> Rotation {
        let length = self.line_count(turn.axis().other());
        Rotation::new(cells(length, 1) << turn.index(), 8, length, turn.is_forward())
    }

    /// The planes of the lines that cross `turn`'s line, after it. Only their counts change.
    #[inline(always)]
    pub fn crossing_after(&self, turn: Turn) -> Planes {
        self.rotation_across(turn).apply(&self.planes[turn.axis().other() as usize])
    }

    /// The board after `turn`, before any pass.
    #[inline(always)]
    pub fn turned(&self, turn: Turn) -> Self {
        let along = self.rotation_along(turn).apply(&self.planes[turn.axis() as usize]);
        let across = self.crossing_after(turn);
        let planes = if turn.axis() == Axis::Row { [along, across] } else { [across, along] };
        Self { planes, lines: self.lines }
    }

    /// Whether `turn` sets off a pass on this settled board.
    #[inline(always)]
    pub fn is_cleared_by(&self, turn: Turn) -> bool {
        self.crossing_after(turn).matched(self.line_count(turn.axis())) != 0
    }
}

/// The turns in a mask, lowest first.
#[inline(always)]
pub fn each(mut turns: u32) -> impl Iterator<Item = Turn> {
    std::iter::from_fn(move || {
        let lowest = (turns != 0).then(|| Turn(turns.trailing_zeros() as u8));
        turns &= turns.wrapping_sub(1);
        lowest
    })
}

/// The turns along `axis` whose lines are 0 to 4 moves from `cursor`.
#[inline(always)]
pub fn by_walk(grid: &Grid, cursor: Cursor, axis: Axis) -> [u32; 5] {
    /// By axis, number of lines and the cursor's line.
    static TURNS: LazyLock<[[[[u32; 5]; 8]; 8]; 2]> = LazyLock::new(|| {
        let turns = |axis: Axis, count: usize, from: usize| {
            let mut turns = [0; 5];
            for to in (0..count).filter(|_| from < count) {
                turns[cursor::walk(axis, from, to, count).1] |= 3 << (16 * axis as usize + 2 * to);
            }
            turns
        };
        Axis::ALL.map(|axis| from_fn(|count| from_fn(|from| turns(axis, count, from))))
    });
    TURNS[axis as usize][grid.line_count(axis) & 7][cursor.line(axis) & 7]
}

/// Every turn of one axis.
#[inline(always)]
pub fn of_axis(axis: Axis) -> u32 {
    0xFFFF << (16 * axis as u32)
}

/// Every turn that can change `grid`.
#[inline(always)]
pub fn all(grid: &Grid) -> u32 {
    of_size([grid.line_count(Axis::Row), grid.line_count(Axis::Column)])
}

/// The same for so many rows and columns. A line of two turns the same way in both directions.
#[inline(always)]
pub fn of_size(counts: [usize; 2]) -> u32 {
    let of = |axis: Axis| {
        let directions = match counts[axis.other() as usize] {
            ..2 => 0,
            2 => 0x5555,
            _ => 0xFFFF,
        };
        directions & ((1 << (2 * counts[axis as usize])) - 1)
    };
    of(Axis::Row) | of(Axis::Column) << 16
}

/// Writes turns from a settled `grid` in the notation, which counts rows from the top.
pub fn plan(mut grid: Grid, turns: &[Turn]) -> Plan {
    let action = |&turn: &Turn| {
        let shift = turn.shift(&grid);
        grid = grid.turned(turn);
        grid.settle(|_, _| ());
        Action::Shift(shift)
    };
    turns.iter().map(action).collect()
}

/// The turns of a plan from a settled `grid`, if it is all shifts and each can be played.
pub fn read(mut grid: Grid, plan: &Plan) -> Option<Vec<Turn>> {
    let turn = |&action: &Action| {
        let exists = |turn: &Turn| !grid.is_empty() && turn.index() < grid.line_count(turn.axis());
        let turn = each(u32::MAX)
            .filter(exists)
            .find(|turn| Action::Shift(turn.shift(&grid)) == action)?;
        grid = grid.turned(turn);
        grid.settle(|_, _| ());
        Some(turn)
    };
    plan.actions().iter().map(turn).collect()
}
