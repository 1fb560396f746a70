//! The board as bit planes.

use crate::game::stock::Stock;
use crate::game::{Axis, Board, Cookie, Cursor, Lines, frames, transpose};

/// The low bit of every byte.
pub const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each ordinary kind, the cells that match it: a byte to a line, a bit to a cell. A Yoshi
/// cookie is in every kind's plane. Two unused planes fill the rest of a 512-bit vector.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(64))]
pub struct Planes(pub [u64; 8]);

impl Planes {
    #[inline(always)]
    pub fn map(&self, change: impl Fn(u64) -> u64) -> Self {
        let mut planes = self.0;
        for kind in 0..8 {
            planes[kind] = change(planes[kind]);
        }
        Self(planes)
    }

    /// Each cell's kind in binary, one digit to a word. A Yoshi cookie comes out as 7.
    #[inline(always)]
    pub fn digits(&self) -> [u64; 3] {
        let kinds = &self.0;
        [kinds[1] | kinds[3] | kinds[5], kinds[2] | kinds[3], kinds[4] | kinds[5]]
    }

    #[inline(always)]
    fn from_digits([ones, twos, fours]: [u64; 3], cells: u64) -> Self {
        let wild = twos & fours;
        let small = cells & !twos & !fours;
        let pair = |pair: u64| (pair & !ones | wild, pair & ones);
        let (low, middle, high) = (pair(small), pair(twos), pair(fours));
        Self([low.0, low.1 | wild, middle.0, middle.1, high.0, high.1, 0, 0])
    }

    /// A bit for each line of `length` that matches.
    #[inline(always)]
    pub fn matched(&self, length: usize) -> u8 {
        let mut carries = 0;
        for kind in 0..8 {
            carries |= self.0[kind] + LOW_BITS;
        }
        ((carries >> length & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }
}

/// A lossless 24-byte key for a board. The top bytes of its first two words hold the size.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct PackedGrid([u64; 3]);

impl PackedGrid {
    #[inline(always)]
    pub fn line_count(self, axis: Axis) -> usize {
        (self.0[axis as usize] >> 56) as usize
    }

    /// A hash that is the same on every machine, so that capped searches agree everywhere.
    #[inline(always)]
    pub fn stable_hash(self) -> u64 {
        self.0.iter().fold(0u64, |hash, &word| {
            let product = u128::from(hash ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        })
    }
}

/// A board, held twice so that the lines of either axis are bytes.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Indexed by [`Axis`].
    pub planes: [Planes; 2],
    /// The number of rows and of columns.
    pub lines: [u8; 2],
}

/// The cells of `count` lines of `length`.
#[inline(always)]
pub fn cells(count: usize, length: usize) -> u64 {
    (LOW_BITS & ((1 << (8 * count)) - 1)) * ((1 << length) - 1)
}

impl Grid {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let [flower, diamond, check, circle, shell, wild] = [
            Cookie::Flower,
            Cookie::Diamond,
            Cookie::Check,
            Cookie::Circle,
            Cookie::Shell,
            Cookie::Yoshi,
        ]
        .map(|cookie| board.holding(cookie));
        let words = [
            flower | check | shell | wild | (board.height() as u64) << 56,
            diamond | check | wild | (board.width() as u64) << 56,
            circle | shell | wild,
        ];
        Self::from_key(PackedGrid(words))
    }

    #[inline(always)]
    pub fn from_key(PackedGrid(words): PackedGrid) -> Self {
        let lines = [(words[0] >> 56) as u8, (words[1] >> 56) as u8];
        let (height, width) = (lines[0].into(), lines[1].into());
        let digits = [words[0] << 8 >> 8, words[1] << 8 >> 8, words[2] << 8 >> 8];
        let shifted = [transpose(digits[0]), transpose(digits[1]), transpose(digits[2])];
        let planes = [
            Planes::from_digits(digits, cells(height, width)),
            Planes::from_digits(shifted, cells(width, height)),
        ];
        Self { planes, lines }
    }

    #[inline(always)]
    pub fn key(&self) -> PackedGrid {
        let [ones, twos, fours] = self.planes[0].digits();
        PackedGrid([
            ones | u64::from(self.lines[0]) << 56,
            twos | u64::from(self.lines[1]) << 56,
            fours,
        ])
    }

    #[inline(always)]
    pub fn line_count(&self, axis: Axis) -> usize {
        self.lines[axis as usize].into()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lines.contains(&0)
    }

    #[inline(always)]
    pub fn stock(&self) -> Stock {
        let planes = &self.planes[0].0;
        let wild = (planes[0] & planes[1]).count_ones() as u8;
        let mut kinds = [0; Stock::KINDS];
        for kind in 0..Stock::KINDS {
            kinds[kind] = planes[kind].count_ones() as u8 - wild;
        }
        Stock { width: self.lines[1], height: self.lines[0], wild, kinds }
    }

    #[inline(always)]
    fn matched(&self, axis: Axis) -> Option<Lines> {
        let length = self.line_count(axis.other());
        let bits = self.planes[axis as usize].matched(length);
        (bits != 0 && length >= 2).then_some(Lines { axis, bits })
    }

    #[inline(always)]
    fn remove_line(&mut self, axis: Axis, index: usize) {
        let (along, across) = (axis as usize, axis.other() as usize);
        let lower_bytes = (1 << (8 * index)) - 1;
        self.planes[along] = self.planes[along].map(|it| it & lower_bytes | it >> 8 & !lower_bytes);
        let lower_bits = LOW_BITS * ((1 << index) - 1);
        let higher_bits = (LOW_BITS * 0x7F) & !lower_bits;
        self.planes[across] = self.planes[across].map(|it| it & lower_bits | it >> 1 & higher_bits);
        self.lines[along] -= 1;
    }

    /// Runs passes until nothing matches. Calls `each` with each pass's prior size and its lines.
    #[inline(always)]
    pub fn settle(&mut self, mut each: impl FnMut([u8; 2], Lines)) {
        while let Some(lines) = self.matched(Axis::Row).or(self.matched(Axis::Column)) {
            each(self.lines, lines);
            let mut left = lines.bits;
            while let Some(highest) = left.checked_ilog2() {
                self.remove_line(lines.axis, highest as usize);
                left ^= 1 << highest;
            }
        }
    }

    /// Settles the board, updates `cursor`, and returns the passes' frames.
    #[inline(always)]
    pub fn settle_timed(&mut self, cursor: &mut Cursor) -> u32 {
        let mut total = 0;
        self.settle(|size, lines| {
            total += frames::pass(size[1].into(), size[0].into(), lines);
            *cursor = cursor.after_pass(lines, size[lines.axis as usize].into());
        });
        total
    }
}
