//! How near a board's lines are to matching.

use crate::game::{Axis, Board, Cookie};

/// The low bit of every byte.
const LOW_BITS: u64 = u64::MAX / 0xFF;

/// The lines along one axis, as the bytes of a word.
pub struct Lanes {
    /// The board, transposed if needed so that the axis's lines are its rows.
    board: Board,
    area: u64,
    wild: u64,
}

/// How near each line is to matching in one kind.
pub struct LineGaps {
    /// A byte for each line: 8 for each matching cookie, and 1 for each hole that one shift fills.
    ranks: u64,
    best: u8,
    length: u8,
}

impl LineGaps {
    /// The number of *holes* in the fullest line: cells that hold another kind.
    pub fn holes(&self) -> usize {
        (self.length - self.best / 8).into()
    }

    /// The number of the fullest line's holes that no single shift fills.
    pub fn far_holes(&self) -> usize {
        self.holes() - usize::from(self.best % 8)
    }

    /// The approximate number of shifts that complete the fullest line.
    pub fn shifts(&self) -> usize {
        self.holes() + self.far_holes()
    }

    /// The holes of the next fullest line.
    pub fn next_holes(&self) -> usize {
        let fuller_than = |cookies: u8| {
            (self.ranks + u64::from(0x78 - 8 * cookies) * LOW_BITS) & (0x80 * LOW_BITS)
        };
        let mut cookies = self.best / 8;
        while cookies > 0 && fuller_than(cookies - 1).is_power_of_two() {
            cookies -= 1;
        }
        (self.length - cookies).into()
    }
}

/// The number of set bits in each byte.
fn count_by_byte(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & (0x55 * LOW_BITS));
    let nibbles = (pairs & (0x33 * LOW_BITS)) + (pairs >> 2 & (0x33 * LOW_BITS));
    (nibbles + (nibbles >> 4)) & (0x0F * LOW_BITS)
}

impl Lanes {
    /// The rows or columns of a board that is not empty.
    pub fn new(board: &Board, axis: Axis) -> Self {
        let board = if axis == Axis::Row { *board } else { board.transposed() };
        Self { board, area: board.area(), wild: board.holding(Cookie::Yoshi) }
    }

    #[inline(always)]
    pub fn gaps(&self, kind: Cookie) -> LineGaps {
        let fitting = self.board.holding(kind) | self.wild;
        let far_side = 8 * (self.board.height() - 1);
        let beside = fitting << 8 | fitting >> 8 | fitting << far_side | fitting >> far_side;
        let ranks = count_by_byte(fitting) << 3 | count_by_byte(beside & self.area & !fitting);
        let best = ranks.to_le_bytes().into_iter().fold(0, u8::max);
        LineGaps { ranks, best, length: self.board.width() as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_are_near_when_one_shift_fills_them_round_the_edge_too() {
        let board = "HHFDC/FDCFD/DCDCH/CFYFD".parse().unwrap();
        let holes = |axis, kind| {
            let line = Lanes::new(&board, axis).gaps(kind);
            (line.holes(), line.far_holes(), line.next_holes())
        };
        assert_eq!(holes(Axis::Row, Cookie::Heart), (3, 2, 4));
        assert_eq!(holes(Axis::Column, Cookie::Flower), (2, 1, 2));
    }
}
