//! A board as one number for each line, which is quick to shift, to grow and to classify.
//!
//! Two boards are in one *class* along an axis if each line of one is a rotation of the other's, so
//! that shifts along the axis link them. A class is a hash of each line's smallest rotation.

use crate::game::Axis;
use crate::solver::grid::Grid;
use crate::solver::shift::ShiftCode;

/// The mask of a line's first cell. A line is three bytes, one for each binary digit of its kinds.
const FIRST_CELL: u32 = 0x01_0101;

/// Each line's multiplier in a hash: arbitrary odd numbers.
const WEIGHTS: [u64; 8] = [
    0x9E37_79B9_7F4A_7C15,
    0xC2B2_AE3D_27D4_EB4F,
    0x6A09_E667_F3BC_C909,
    0xBB67_AE85_84CA_A73B,
    0x3C6E_F372_FE94_F82B,
    0xA54F_F53A_5F1D_36F1,
    0x510E_527F_ADE6_82D1,
    0x1F83_D9AB_FB41_BD6B,
];

/// A hash of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(pub u64);

#[inline(always)]
fn forward(line: u32, length: usize) -> u32 {
    let last = FIRST_CELL << (length - 1);
    (line & !last) << 1 | (line & last) >> (length - 1)
}

#[inline(always)]
fn backward(line: u32, length: usize) -> u32 {
    (line & !FIRST_CELL) >> 1 | (line & FIRST_CELL) << (length - 1)
}

/// A board with no Yoshi cookie, which may be empty. Lines past its edge are 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CodedBoard {
    /// Indexed by [`Axis`].
    lines: [[u32; 8]; 2],
    counts: [u8; 2],
}

/// What each shift along one axis does to the crossing lines, indexed by the code's low four bits.
pub struct Crossings {
    hashes: [u64; 16],
    /// The mask of shifts that complete a crossing line.
    pub clearing: u16,
}

impl Crossings {
    /// The class, along the crossing axis, of the board after `shift`.
    #[inline(always)]
    pub fn after(&self, shift: ShiftCode) -> Class {
        Class(self.hashes[usize::from(shift.0 & 15)])
    }

    /// The crossing class with no shift. Index 15 shifts an eighth line, which no board has.
    #[inline(always)]
    pub fn before(&self) -> Class {
        Class(self.hashes[15])
    }
}

impl CodedBoard {
    /// The board after the last pass. One of `counts` (rows, columns) is 0.
    pub fn empty(counts: [u8; 2]) -> Self {
        Self { lines: [[0; 8]; 2], counts }
    }

    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        let mut lines = [[0; 8]; 2];
        for axis in 0..2 {
            let [ones, twos, fours] = grid.planes[axis].digits();
            let (ones, twos, fours) = (ones.to_le_bytes(), twos.to_le_bytes(), fours.to_le_bytes());
            for line in 0..8 {
                lines[axis][line] = u32::from(ones[line])
                    | u32::from(twos[line]) << 8
                    | u32::from(fours[line]) << 16;
            }
        }
        Self { lines, counts: grid.lines }
    }

    #[inline(always)]
    pub fn line_count(&self, axis: Axis) -> usize {
        self.counts[axis as usize].into()
    }

    /// Whether a line along `axis` matches.
    #[inline(always)]
    pub fn has_match(&self, axis: Axis) -> bool {
        let (lines, length) = (&self.lines[axis as usize], self.line_count(axis.other()));
        if length < 2 {
            return false;
        }
        let mut matched = 0;
        for line in 0..8 {
            matched |= u32::from(forward(lines[line], length) == lines[line]) << line;
        }
        matched & ((1 << self.line_count(axis)) - 1) != 0
    }

    #[inline(always)]
    pub fn shifted(&self, shift: ShiftCode) -> Self {
        let (axis, index, mut board) = (shift.axis(), shift.index(), *self);
        let (old, length) = (self.lines[axis as usize][index], self.line_count(axis.other()));
        let new = if shift.is_forward() { forward(old, length) } else { backward(old, length) };
        for line in 0..8 {
            board.lines[axis as usize][line] ^= if line == index { old ^ new } else { 0 };
            board.lines[axis.other() as usize][line] ^= ((old ^ new) >> line & FIRST_CELL) << index;
        }
        board
    }

    /// Undoes a clear, by inserting a line of `kind` at `index`.
    #[inline(always)]
    pub fn insert_line(&mut self, axis: Axis, index: usize, kind: u8) {
        let (along, across) = (axis as usize, axis.other() as usize);
        let cell = (u32::from(kind) * 0x4081) & FIRST_CELL;
        let (length, lower) = (self.line_count(axis.other()), FIRST_CELL * ((1 << index) - 1));
        let (old, whole) = (self.lines[along], cell * ((1 << length) - 1));
        for line in 0..8 {
            let moved = if line == index { whole } else { old[(line + 7) % 8] };
            self.lines[along][line] = if line < index { old[line] } else { moved };
            let (crossing, added) = (self.lines[across][line], u32::from(line < length) * cell);
            self.lines[across][line] = crossing & lower | added << index | (crossing & !lower) << 1;
        }
        self.counts[along] += 1;
    }

    /// Tells apart the classes of different sizes and axes.
    #[inline(always)]
    fn salt(&self, axis: Axis) -> u64 {
        let size = 8 * self.line_count(Axis::Row) + self.line_count(Axis::Column);
        WEIGHTS[7].wrapping_mul(2 * size as u64 + axis as u64)
    }

    #[inline(always)]
    pub fn class(&self, axis: Axis) -> Class {
        let length = self.line_count(axis.other());
        let least = least_rotations(self.lines[axis as usize], length);
        let mut hash = self.salt(axis);
        for line in 0..8 {
            hash = hash.wrapping_add(u64::from(least[line]).wrapping_mul(WEIGHTS[line]));
        }
        Class(hash)
    }

    /// Evaluates all the shifts along `axis` at once. The board must be 2x2 or larger.
    #[inline(always)]
    pub fn crossings(&self, axis: Axis) -> Crossings {
        let (count, length) = (self.line_count(axis), self.line_count(axis.other()));
        let mut changes = [0; 16];
        for line in 0..8 {
            let old = self.lines[axis as usize][line];
            changes[2 * line] = old ^ forward(old, length);
            changes[2 * line + 1] = old ^ backward(old, length);
        }
        let (mut hashes, mut unevenness) = ([self.salt(axis.other()); 16], [u32::MAX; 16]);
        for line in 0..length.min(7) {
            let mut crossing = [self.lines[axis.other() as usize][line]; 16];
            for shift in 0..16 {
                crossing[shift] ^= (changes[shift] >> line & FIRST_CELL) << (shift / 2);
                let uneven = crossing[shift] ^ forward(crossing[shift], count);
                unevenness[shift] = unevenness[shift].min(uneven);
            }
            let least = least_rotations(crossing, count);
            for shift in 0..16 {
                let weighted = u64::from(least[shift]).wrapping_mul(WEIGHTS[line]);
                hashes[shift] = hashes[shift].wrapping_add(weighted);
            }
        }
        let mut clearing = 0;
        for shift in 0..16 {
            clearing |= u16::from(unevenness[shift] == 0) << shift;
        }
        Crossings { hashes, clearing }
    }
}

#[inline(always)]
fn least_rotations<const N: usize>(mut lines: [u32; N], length: usize) -> [u32; N] {
    let mut least = lines;
    for _ in 1..length {
        for line in 0..N {
            lines[line] = forward(lines[line], length);
            least[line] = least[line].min(lines[line]);
        }
    }
    least
}
