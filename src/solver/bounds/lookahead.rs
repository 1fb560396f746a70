//! The untouched-lines bound for all of a board's children at once.
//!
//! With few shifts left, only a few sets of lines hit every rectangle. A child's sets are among its
//! parent's: a shift changes only the rectangles on its own line, so a set with that line still
//! hits, and the set without it hits if the shifted line makes no rectangle with an untouched one.
//!
//! Each shift along an axis has a lane of 16 bits, with a bit for each pair of crossing lines:
//!
//! ```text
//! bit     14 13 12 | 11 10  9  8  7  6 |  5  4  3  2  1  0
//! first    2  1  0 |  5  4  3  2  1  0 |  5  4  3  2  1  0
//! second   5  4  3 |  1  0  5  4  3  2 |  0  5  4  3  2  1
//!          3 apart |      2 apart      |    neighbours
//! ```
//!
//! A bit is set where the shifted line and an unshifted one form, with that pair, a rectangle with
//! no matching side. On a board of two rows, with `DHF` unshifted and the other shifted to `HFD`:
//!
//! ```text
//! pair (0, 1)  H F    pair (1, 2)  F D    pair (0, 2)  H D    lane: bits 0, 1 and 6
//!              D H                 H F                 D F
//! ```
//!
//! A set that leaves columns 0 and 1 untouched has bit 0 in its mask of untouched pairs. The lane
//! and the mask then overlap, so the set must include the shifted row.

use super::rectangles::{LineSet, PAIRS, SEVENTH_LINES, SIDE, pair};
use crate::game::Axis;
use crate::solver::grid::{Grid, LOW_BITS, cells};
use crate::solver::kernel::{Kernel, Lanes};

/// Copies a 16-bit value to both halves of a `u32`, from which lanes are quickest to fill.
const TWICE: u32 = 0x1_0001;

/// The pairs of lines, a bit for each, that a set of lines leaves untouched.
static UNTOUCHED_PAIRS: [u32; 64] = table!(64, |set, number in PAIRS| 0, |= {
    ((pair(number) as usize & set == 0) as u32 * TWICE) << number
});

/// Maps a bit per cell of a line to a bit per pair: `[0]` from its first cell, `[1]` its second.
static ENDS: [[u32; 256]; 2] = [
    table!(256, |line, number in PAIRS| 0, |= {
        ((line >> (number % SIDE) & 1) as u32 * TWICE) << number
    }),
    table!(256, |line, number in PAIRS| 0, |= {
        ((line & pair(number) as usize & !(1 << (number % SIDE)) != 0) as u32 * TWICE) << number
    }),
];

/// What [`ENDS`] gives, for the line in each lane.
#[inline(always)]
fn ends<K: Kernel>(kernel: K, lines: K::Lanes) -> [K::Lanes; 2] {
    let first = lines.times(kernel.repeat(0x1041 * TWICE));
    let neighbours = first.shifted_down::<1>() & kernel.repeat(0x003F * TWICE);
    let two_apart = first.shifted_down::<2>() & kernel.repeat(0x0FC0 * TWICE);
    let three_apart = first.shifted_up::<3>() & kernel.repeat(0x7000 * TWICE);
    [first, neighbours | two_apart | three_apart]
}

/// The cookies at one end of each pair, as the three binary digits of their kinds.
type Kinds<L> = [L; 3];

#[inline(always)]
fn unlike<L: Lanes>(left: Kinds<L>, right: Kinds<L>) -> L {
    (left[0] ^ right[0]) | (left[1] ^ right[1]) | (left[2] ^ right[2])
}

/// The pairs of two different cookies, neither of them a Yoshi cookie.
#[inline(always)]
fn unmatched<L: Lanes>([first, second]: [Kinds<L>; 2]) -> L {
    unlike(first, second).without(first[1] & first[2] | second[1] & second[2])
}

/// A lane for each shift along one axis: the rectangles that the shifted line forms with the lines
/// that a set leaves untouched, as pairs of crossing lines. Each table covers three of six lines.
struct Conflicts<K: Kernel>([[K::Lanes; 8]; 2]);

impl<K: Kernel> Conflicts<K> {
    #[inline(always)]
    fn of(kernel: K, grid: &Grid, axis: Axis) -> Self {
        let length = grid.line_count(axis.other());
        let (window, last_cells) = (cells(7, length.min(SIDE)), LOW_BITS << (length - 1));
        let (words, none) = (grid.planes[axis as usize].digits(), kernel.repeat(0));
        let mut shifted = [[none; 3]; 2];
        for digit in 0..3 {
            let word = words[digit];
            let forward = (word & !last_cells) << 1 | (word & last_cells) >> (length - 1);
            let backward = (word & !LOW_BITS) >> 1 | (word & LOW_BITS) << (length - 1);
            let lines = kernel.interleave(forward & window, backward & window);
            [shifted[0][digit], shifted[1][digit]] = ends(kernel, lines);
        }
        let on_board = ENDS[0][usize::from(window as u8)] & ENDS[1][usize::from(window as u8)];
        let near_sides = unmatched(shifted) & kernel.repeat(on_board);

        let mut with = [none; SIDE];
        for line in 0..SIDE {
            let mut resting = shifted;
            for digit in 0..3 {
                let cells = usize::from((words[digit] >> (8 * line)) as u8);
                resting[0][digit] = kernel.repeat(ENDS[0][cells]);
                resting[1][digit] = kernel.repeat(ENDS[1][cells]);
            }
            let crossing_sides = unlike(shifted[0], resting[0]) & unlike(shifted[1], resting[1]);
            with[line] = near_sides & crossing_sides & unmatched(resting);
        }
        Self([by_set(none, with[0], with[1], with[2]), by_set(none, with[3], with[4], with[5])])
    }

    #[inline(always)]
    fn harmless(&self, kernel: K, along: u8, across: u8) -> u32 {
        let pairs = self.0[0][usize::from(along & 7)] | self.0[1][usize::from(along >> 3 & 7)];
        let untouched = pairs & kernel.repeat(UNTOUCHED_PAIRS[usize::from(across & 63)]);
        untouched.zeros().into()
    }
}

/// For each subset of three lines, the union of the values of the lines outside the subset.
#[inline(always)]
fn by_set<L: Lanes>(none: L, first: L, second: L, third: L) -> [L; 8] {
    let low = first | second;
    [low | third, second | third, first | third, third, low, second, first, none]
}

/// How each of a board's shifts changes its hitting sets.
pub struct Lookahead<K: Kernel>(K, [Conflicts<K>; 2]);

impl<K: Kernel> Lookahead<K> {
    #[inline(always)]
    pub fn of(kernel: K, grid: &Grid) -> Self {
        Self(
            kernel,
            [Conflicts::of(kernel, grid, Axis::Row), Conflicts::of(kernel, grid, Axis::Column)],
        )
    }

    /// The mask of shifts of lines in `set` after which `set` still hits without the shifted line.
    #[inline(always)]
    pub fn freeing(&self, set @ LineSet([rows, columns]): LineSet) -> u32 {
        let Self(kernel, [by_rows, by_columns]) = self;
        let harmless = by_rows.harmless(*kernel, rows, columns)
            | by_columns.harmless(*kernel, columns, rows) << 16;
        harmless & set.shift_mask() & !SEVENTH_LINES
    }
}
