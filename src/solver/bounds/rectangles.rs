//! The untouched-lines bound: which lines a plan with few shifts can afford to shift.
//!
//! Of any two rows and two columns that are never shifted, the first to clear has two matching
//! corners. So a rectangle none of whose sides match has a shifted line among its four. This file
//! finds the sets of lines that hit every such rectangle in the lowest and leftmost six lines;
//! leaving out a seventh only weakens the bound.

use crate::game::Axis;
use crate::solver::grid::{Grid, LOW_BITS, cells};
use crate::solver::kernel::Kernel;
use crate::solver::shift::ShiftCode;

pub const SIDE: usize = 6;
pub const PAIRS: usize = 15;

/// Two of six lines: first the neighbours, then those two apart, then three, wrapping round.
#[inline(always)]
pub const fn pair(number: usize) -> u8 {
    let (first, distance) = (number % SIDE, number / SIDE + 1);
    1 << first | 1 << ((first + distance) % SIDE)
}

#[inline(always)]
const fn pair_number(first: usize, second: usize) -> usize {
    match second - first {
        distance @ ..=3 => SIDE * (distance - 1) + first,
        distance => SIDE * (SIDE - distance - 1) + second,
    }
}

// Each `u64` below is a family of sets of lines, with a bit for each of the 64 sets.

/// Indexed by line: the sets that contain it.
const HOLDING: [u64; 8] = table!(8, |x, set in 64| 0, |= ((set >> x & 1) as u64) << set);
/// Indexed by size: the sets of exactly that size.
const OF_SIZE: [u64; 8] =
    table!(8, |size, set in 64u32| 0, |= ((set.count_ones() as usize == size) as u64) << set);
/// Indexed by size: the sets of at most that size.
const UP_TO_SIZE: [u64; 8] =
    table!(8, |size, set in 64u32| 0, |= ((set.count_ones() as usize <= size) as u64) << set);
/// Indexed by `n`: the sets that contain only the first `n` lines.
const WITHIN: [u64; 8] = table!(8, |lines, set in 64| 0, |= ((set >> lines == 0) as u64) << set);
/// Indexed by pair of columns: the sets that contain either.
const HITTING: [u64; PAIRS] = table!(PAIRS, |number, x in SIDE| 0, |= {
    if pair(number) >> x & 1 == 1 { HOLDING[x] } else { 0 }
});
/// By a mask of pairs (`LOW`: the first eight, `HIGH`: the last seven): the sets that hit them all.
static HITTING_LOW: [u64; 256] = table!(256, |pairs, bit in 8| u64::MAX, &= {
    if pairs >> bit & 1 == 1 { HITTING[bit] } else { u64::MAX }
});
static HITTING_HIGH: [u64; 256] = table!(256, |pairs, bit in 7| u64::MAX, &= {
    if pairs >> bit & 1 == 1 { HITTING[8 + bit] } else { u64::MAX }
});
/// Indexed by set: the mask of both shifts of each of its lines.
const MASKS: [u32; 64] =
    table!(64, |set, line in SIDE| 0, |= ((set >> line & 1) as u32 * 3) << (2 * line));

const ALL: u64 = u64::MAX;
/// Indexed by low row: the words of a vector whose subset of the three low rows contains that row.
const SHIFTED: [[u64; 8]; 3] = [
    [0, ALL, 0, ALL, 0, ALL, 0, ALL],
    [0, 0, ALL, ALL, 0, 0, ALL, ALL],
    [0, 0, 0, 0, ALL, ALL, ALL, ALL],
];
/// Indexed by size: the words of a vector whose subset of the three low rows has that size.
const SHIFTING: [[u64; 8]; 4] = [
    [ALL, 0, 0, 0, 0, 0, 0, 0],
    [0, ALL, ALL, 0, ALL, 0, 0, 0],
    [0, 0, 0, ALL, 0, ALL, ALL, 0],
    [0, 0, 0, 0, 0, 0, 0, ALL],
];

/// The mask of shifts of the seventh row and column, which this bound always allows.
pub const SEVENTH_LINES: u32 = 0x3000_3000;

/// Some of the lowest six rows and leftmost six columns: a bit for each, by [`Axis`].
#[derive(Clone, Copy, Default)]
pub struct LineSet(pub [u8; 2]);

impl LineSet {
    #[inline(always)]
    pub fn size(self) -> usize {
        u16::from_le_bytes(self.0).count_ones() as usize
    }

    /// The mask of shifts of the set's lines, and of the seventh lines.
    #[inline(always)]
    pub fn shift_mask(self) -> u32 {
        MASKS[usize::from(self.0[0] & 63)]
            | MASKS[usize::from(self.0[1] & 63)] << 16
            | SEVENTH_LINES
    }

    #[inline(always)]
    pub fn without(self, shift: ShiftCode) -> Self {
        let line = 1 << (8 * shift.axis() as usize + shift.index());
        Self((u16::from_le_bytes(self.0) & !line).to_le_bytes())
    }
}

/// Brings each cell's neighbour `distance` rows up to its place, wrapping at six.
#[inline(always)]
fn from_above(bits: u64, distance: usize) -> u64 {
    bits >> (8 * distance) | bits << (8 * (SIDE - distance))
}

/// Brings each cell's neighbour `distance` columns right to its place, wrapping at six.
#[inline(always)]
fn from_right(bits: u64, distance: usize) -> u64 {
    let near = LOW_BITS * ((1 << (SIDE - distance)) - 1);
    bits >> distance & near | (bits << (SIDE - distance)) & !near
}

/// For each pair of rows, the sets of columns that hit all its rectangles with no matching side.
pub struct Rectangles([u64; PAIRS]);

impl Rectangles {
    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        let size = |axis| grid.line_count(axis).min(SIDE);
        let [ones, twos, fours] = grid.planes[Axis::Row as usize].digits();
        let ordinary = cells(size(Axis::Row), size(Axis::Column)) & !(twos & fours);
        let digits = [ones & ordinary, twos & ordinary, fours & ordinary];

        let mut sideways = [0; 3];
        for width in 1..4 {
            sideways[width - 1] = unlike(digits, ordinary, |bits| from_right(bits, width));
        }
        let mut sets = [0; PAIRS];
        for height in 1..4 {
            let upward = unlike(digits, ordinary, |bits| from_above(bits, height));
            let mut corners = sideways;
            for width in 1..4 {
                let top = from_above(sideways[width - 1], height);
                corners[width - 1] &= top & upward & from_right(upward, width);
            }
            // Each byte's bits now follow the order of `pair`.
            let [narrow, middle, wide] = corners;
            let low = narrow | (middle & (LOW_BITS * 3)) << 6;
            let high = middle >> 2 & (LOW_BITS * 15) | (wide & (LOW_BITS * 7)) << 4;
            for y in 0..if height == 3 { 3 } else { SIDE } {
                let byte = |word: u64| usize::from((word >> (8 * y)) as u8);
                sets[SIDE * (height - 1) + y] = HITTING_LOW[byte(low)] & HITTING_HIGH[byte(high)];
            }
        }
        Self(sets)
    }

    /// Tries all 4,096 sets of lines at once: a vector for each choice among the three high rows,
    /// a word for each among the three low rows, and a bit for each set of columns.
    #[inline(always)]
    fn hitting<K: Kernel>(&self, kernel: K) -> [K::Vector; 8] {
        let pair = |first, second| kernel.splat(self.0[pair_number(first, second)]);
        let shifted = |low_row: usize| kernel.load(&SHIFTED[low_row]);
        let and = |left, right| kernel.and(left, right);
        let or = |left, right| kernel.or(left, right);

        let among_low =
            |first, second| or(pair(first, second), or(shifted(first), shifted(second)));
        let low = and(among_low(0, 1), and(among_low(0, 2), among_low(1, 2)));
        let with_low = |high| {
            let with = |low_row| or(pair(low_row, high), shifted(low_row));
            and(and(low, with(0)), and(with(1), with(2)))
        };
        let (third, fourth, fifth) = (with_low(3), with_low(4), with_low(5));
        let without_third = and(and(fourth, fifth), pair(4, 5));
        let without_fourth = and(and(third, fifth), pair(3, 5));
        let without_fifth = and(and(third, fourth), pair(3, 4));
        let with_all = and(without_third, and(without_fourth, without_fifth));
        [with_all, without_third, without_fourth, fifth, without_fifth, fourth, third, low]
    }

    /// Calls `each` with every hitting set of `grid`'s lines that `columns` has room for.
    #[inline(always)]
    pub fn sets<K: Kernel>(
        &self,
        kernel: K,
        grid: &Grid,
        columns: &ColumnsByRows,
        mut each: impl FnMut(LineSet),
    ) {
        let hitting = self.hitting(kernel);
        let allowed = columns.or_fewer(grid).by_high_rows(kernel);
        let (mut words, mut row_sets) = ([[0; 8]; 8], 0);
        for high in 0..8usize {
            let allowed = allowed[high.count_ones() as usize];
            row_sets |= u64::from(kernel.overlaps(hitting[high], allowed)) << (8 * high);
            words[high] = kernel.store(kernel.and(hitting[high], allowed));
        }
        row_sets &= WITHIN[grid.line_count(Axis::Row)];
        while row_sets != 0 {
            let rows = row_sets.trailing_zeros() as usize;
            row_sets &= row_sets - 1;
            let mut column_sets = words[rows >> 3 & 7][rows & 7];
            while column_sets != 0 {
                each(LineSet([rows as u8, column_sets.trailing_zeros() as u8]));
                column_sets &= column_sets - 1;
            }
        }
    }

    /// The mask of shifts of the lines in any hitting set with as many columns as `columns` allows
    /// for its number of rows. A smaller hitting set can be padded with any line.
    #[inline(always)]
    pub fn shift_mask<K: Kernel>(&self, kernel: K, columns: &ColumnsByRows) -> u32 {
        let (hitting, allowed) = (self.hitting(kernel), columns.by_high_rows(kernel));
        let (mut row_sets, mut column_sets) = (0, kernel.splat(0));
        for high in 0..8usize {
            let allowed = allowed[high.count_ones() as usize];
            row_sets |= u64::from(kernel.overlaps(hitting[high], allowed)) << (8 * high);
            column_sets = kernel.or(column_sets, kernel.and(hitting[high], allowed));
        }
        if row_sets == 0 {
            return 0;
        }
        let words = kernel.store(column_sets);
        let mut column_sets = 0;
        for low in 0..8 {
            column_sets |= words[low];
        }
        let lines = |sets| usize::from(kernel.overlaps(kernel.splat(sets), kernel.load(&HOLDING)));
        MASKS[lines(row_sets) & 63] | MASKS[lines(column_sets) & 63] << 16 | SEVENTH_LINES
    }
}

/// For each number of shifted rows, the sets of columns that a plan can afford to shift too.
pub struct ColumnsByRows([u64; 8]);

impl ColumnsByRows {
    pub const NONE: Self = Self([0; 8]);

    #[inline(always)]
    pub fn allow(&mut self, row_shifts: usize, column_shifts: usize) {
        self.0[row_shifts.min(SIDE)] |= OF_SIZE[column_shifts.min(SIDE)];
    }

    /// Adds every smaller set, and drops the sets with a column that `grid` lacks.
    #[inline(always)]
    fn or_fewer(&self, grid: &Grid) -> Self {
        let (mut sets, mut so_far) = ([0; 8], 0u64);
        for rows in (0..=SIDE).rev() {
            so_far |= self.0[rows];
            // The highest set of a family is one of its largest.
            sets[rows] =
                so_far.checked_ilog2().map_or(0, |set| UP_TO_SIZE[set.count_ones() as usize]);
            sets[rows] &= WITHIN[grid.line_count(Axis::Column)];
        }
        Self(sets)
    }

    /// For each number of high rows, the allowed sets in the layout of [`Rectangles::hitting`].
    #[inline(always)]
    fn by_high_rows<K: Kernel>(&self, kernel: K) -> [K::Vector; 4] {
        let mut allowed = [kernel.splat(0); 4];
        for high_rows in 0..4 {
            for low_rows in 0..4 {
                let sets = kernel.splat(self.0[high_rows + low_rows]);
                let sets = kernel.and(sets, kernel.load(&SHIFTING[low_rows]));
                allowed[high_rows] = kernel.or(allowed[high_rows], sets);
            }
        }
        allowed
    }
}

/// The ordinary cookies whose `neighbour` is an ordinary cookie of another kind.
#[inline(always)]
fn unlike([ones, twos, fours]: [u64; 3], ordinary: u64, neighbour: impl Fn(u64) -> u64) -> u64 {
    let differs = (ones ^ neighbour(ones)) | (twos ^ neighbour(twos)) | (fours ^ neighbour(fours));
    differs & ordinary & neighbour(ordinary)
}
