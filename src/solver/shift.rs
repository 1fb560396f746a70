//! Shifts as small numbers, and sets of them as bit masks.

use std::array::from_fn;
use std::sync::LazyLock;

use super::grid::{Grid, Planes, cells};
use crate::game::{Action, Axis, Cursor, Direction, Plan, Shift, cursor, frames};

/// A shift as a number: 16 for a column, plus twice the line's `y` or `x`, plus 1 for left or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShiftCode(pub u8);

impl ShiftCode {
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

    /// The mask of both shifts of this shift's line.
    #[inline(always)]
    pub fn line(self) -> u32 {
        3 << (self.0 & !1)
    }

    /// Walks `cursor` to the line, and returns the frames of the walk and the shift.
    #[inline(always)]
    pub fn walk(self, grid: &Grid, cursor: &mut Cursor) -> u32 {
        /// Indexed by axis, number of lines, the cursor's line and the wanted line.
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

    fn decode(self, grid: &Grid) -> Shift {
        let from_top = || grid.line_count(Axis::Row) - 1 - self.index();
        let (direction, line) = match (self.axis(), self.is_forward()) {
            (Axis::Row, true) => (Direction::Right, from_top()),
            (Axis::Row, false) => (Direction::Left, from_top()),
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
    /// How `shift` moves the planes in which its line is a byte.
    #[inline(always)]
    fn rotation_along(&self, shift: ShiftCode) -> Rotation {
        let length = self.line_count(shift.axis().other());
        Rotation::new(((1 << length) - 1) << (8 * shift.index()), 1, length, shift.is_forward())
    }

    /// How `shift` moves the planes of the lines that cross its line.
    #[inline(always)]
    fn rotation_across(&self, shift: ShiftCode) -> Rotation {
        let length = self.line_count(shift.axis().other());
        Rotation::new(cells(length, 1) << shift.index(), 8, length, shift.is_forward())
    }

    /// The planes of the crossing lines after `shift`. Only crossing lines change their counts.
    #[inline(always)]
    pub fn crossing_after(&self, shift: ShiftCode) -> Planes {
        self.rotation_across(shift).apply(&self.planes[shift.axis().other() as usize])
    }

    /// The board after `shift`, before any pass.
    #[inline(always)]
    pub fn shifted(&self, shift: ShiftCode) -> Self {
        let along = self.rotation_along(shift).apply(&self.planes[shift.axis() as usize]);
        let across = self.crossing_after(shift);
        let planes = if shift.axis() == Axis::Row { [along, across] } else { [across, along] };
        Self { planes, lines: self.lines }
    }

    /// The board after `shift` and its passes.
    #[inline(always)]
    pub fn after(&self, shift: ShiftCode) -> Self {
        let mut child = self.shifted(shift);
        child.settle(|_, _| ());
        child
    }

    /// Whether the line of `shift` is on the board.
    pub fn has_line(&self, shift: ShiftCode) -> bool {
        !self.is_empty() && shift.index() < self.line_count(shift.axis())
    }

    /// Whether `shift` sets off a pass on this settled board.
    #[inline(always)]
    pub fn is_cleared_by(&self, shift: ShiftCode) -> bool {
        self.crossing_after(shift).matched(self.line_count(shift.axis())) != 0
    }
}

/// The shifts in a mask, lowest first.
#[inline(always)]
pub fn each(mut mask: u32) -> impl Iterator<Item = ShiftCode> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| ShiftCode(mask.trailing_zeros() as u8));
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Indexed by number of cursor moves, 0 to 4: the mask of shifts along `axis` that are that far
/// away.
#[inline(always)]
pub fn by_walk(grid: &Grid, cursor: Cursor, axis: Axis) -> [u32; 5] {
    /// Indexed by axis, number of lines and the cursor's line.
    static MASKS: LazyLock<[[[[u32; 5]; 8]; 8]; 2]> = LazyLock::new(|| {
        let mask = |axis: Axis, count: usize, from: usize| {
            let mut mask = [0; 5];
            for to in (0..count).filter(|_| from < count) {
                mask[cursor::walk(axis, from, to, count).1] |= 3 << (16 * axis as usize + 2 * to);
            }
            mask
        };
        Axis::ALL.map(|axis| from_fn(|count| from_fn(|from| mask(axis, count, from))))
    });
    MASKS[axis as usize][grid.line_count(axis) & 7][cursor.line(axis) & 7]
}

/// The mask of every shift along `axis`.
#[inline(always)]
pub fn of_axis(axis: Axis) -> u32 {
    0xFFFF << (16 * axis as u32)
}

/// The mask of every shift that can change `grid`.
#[inline(always)]
pub fn all(grid: &Grid) -> u32 {
    of_size([grid.line_count(Axis::Row), grid.line_count(Axis::Column)])
}

/// [`all`] for `counts` rows and columns. A line of two has one shift, as both give one result.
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

/// Converts shifts from a settled `grid` to a [`Plan`], which counts rows from the top.
pub fn plan(mut grid: Grid, codes: &[ShiftCode]) -> Plan {
    let action = |&shift: &ShiftCode| {
        let decoded = shift.decode(&grid);
        grid = grid.after(shift);
        Action::Shift(decoded)
    };
    codes.iter().map(action).collect()
}

/// Converts a plan from a settled `grid`. `None` unless it is all shifts and each can be played.
pub fn read(mut grid: Grid, plan: &Plan) -> Option<Vec<ShiftCode>> {
    let shift = |&action: &Action| {
        let is_action =
            |it: &ShiftCode| grid.has_line(*it) && Action::Shift(it.decode(&grid)) == action;
        let shift = each(u32::MAX).find(is_action)?;
        grid = grid.after(shift);
        Some(shift)
    };
    plan.actions().iter().map(shift).collect()
}
