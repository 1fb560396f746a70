//! A board's cookies packed into three words, so that whole lines shift and match at once.
//!
//! Bit `8 * y + x` of each word is one binary digit of the number of the cookie at `x`, `y`.

use std::cmp::Ordering;

use crate::game::Cookie;

/// The cells with `x` = 0.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells of a board of that size.
pub fn area(width: usize, height: usize) -> u64 {
    (FIRST_COLUMN & ((1 << (8 * height)) - 1)) * ((1 << width) - 1)
}

/// A bit for each row that has one of `cells`.
pub fn rows_with(cells: u64) -> u8 {
    let carries = (cells + 0x7F * FIRST_COLUMN) >> 7 & FIRST_COLUMN;
    (carries.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A bit for each column that has one of `cells`.
pub fn columns_with(cells: u64) -> u8 {
    [32, 16, 8].into_iter().fold(cells, |cells, distance| cells | cells >> distance) as u8
}

/// A sort key for the position of the first of `cells` in reading order: by rows from the top.
pub fn first_in_reading_order(cells: u64) -> u32 {
    cells.swap_bytes().trailing_zeros()
}

/// Exchanges `x` and `y`, by swapping the corners of squares of side 2, then 4, then 8.
#[inline(always)]
pub fn transpose(mut cells: u64) -> u64 {
    for (distance, corners) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let swapped = (cells ^ cells >> distance) & corners;
        cells ^= swapped ^ swapped << distance;
    }
    cells
}

/// Cells off the board are hearts, whose number is 0, so that equal boards compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells([u64; 3]);

impl Cells {
    pub const HEARTS: Self = Self([0; 3]);

    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        let [ones, twos, fours] = self.0;
        Self([change(ones), change(twos), change(fours)])
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Cookie {
        let [ones, twos, fours] = self.map(|digits| digits >> (8 * y + x) & 1).0;
        Cookie::ALL[(ones | twos << 1 | fours << 2) as usize]
    }

    pub fn set(&mut self, x: usize, y: usize, cookie: Cookie) {
        let cell = 1 << (8 * y + x);
        *self = self.map(|digits| digits & !cell).with(cell, cookie);
    }

    /// The numbers of the cookies of row `y`, from the left.
    pub fn row_numbers(&self, y: usize) -> [u8; 8] {
        // The product moves each of seven bits to the bottom of its own byte.
        let spread = |digits: u64| ((digits >> (8 * y) & 0x7F) * 0x0408_1020_4081) & FIRST_COLUMN;
        let [ones, twos, fours] = self.map(spread).0;
        (ones | twos << 1 | fours << 2).to_le_bytes()
    }

    /// Puts `cookie` in `cells`, which must hold hearts.
    #[inline]
    pub fn with(mut self, cells: u64, cookie: Cookie) -> Self {
        for (digit, digits) in self.0.iter_mut().enumerate() {
            *digits |= cells * (cookie.number() as u64 >> digit & 1);
        }
        self
    }

    /// The cells that hold `cookie`, on the board or off it.
    pub fn holding(&self, cookie: Cookie) -> u64 {
        let differing =
            |digit: usize| self.0[digit] ^ (cookie.number() as u64 >> digit & 1).wrapping_neg();
        !(differing(0) | differing(1) | differing(2))
    }

    /// A bit for each line in which two of the cookies at `cells` differ.
    #[inline]
    pub fn mixed_lines(&self, cells: u64, lines_with: impl Fn(u64) -> u8) -> u8 {
        let mixed = |digits: u64| lines_with(cells & digits) & lines_with(cells & !digits);
        mixed(self.0[0]) | mixed(self.0[1]) | mixed(self.0[2])
    }

    /// Moves the cookies of `line` up by `up` bits, and those that would leave it down by `down`.
    pub fn rotated(self, line: u64, up: usize, down: usize) -> Self {
        self.map(|digits| {
            let moving = digits & line;
            digits & !line | (moving << up | moving >> down) & line
        })
    }

    pub fn without_row(self, y: usize) -> Self {
        let below = (1 << (8 * y)) - 1;
        self.map(|digits| digits & below | digits >> 8 & !below)
    }

    pub fn without_column(self, x: usize) -> Self {
        let left = FIRST_COLUMN * ((1 << x) - 1);
        let right = (FIRST_COLUMN * 0x7F) & !left;
        self.map(|digits| digits & left | digits >> 1 & right)
    }
}

/// Compares the first cookie that differs, from the bottom left, row by row. The book uses this
/// order.
impl Ord for Cells {
    fn cmp(&self, other: &Self) -> Ordering {
        let differing = (0..3).fold(0, |cells, digit| cells | self.0[digit] ^ other.0[digit]);
        let place = differing.trailing_zeros() as usize % 64;
        let (x, y) = (place % 8, place / 8);
        self.get(x, y).cmp(&other.get(x, y))
    }
}

impl PartialOrd for Cells {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
