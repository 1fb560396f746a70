//! What each thing costs in frames.

use super::{Axis, Lines};

/// A shift's play frame, its slide and the closing frame.
pub const SHIFT: u32 = 8;

/// The frames that `count` matched lines of `length` blink for.
fn blink(length: usize, count: usize) -> usize {
    const LINES_AT_ONCE: [usize; 6] = [7, 5, 4, 3, 2, 2];
    10 + 4 * (count.div_ceil(LINES_AT_ONCE[length - 2]) - 1)
}

/// The frames of a pass that removes `lines` from a board of that size.
pub fn pass(width: usize, height: usize, lines: Lines) -> u32 {
    let (count, places) = (lines.count(), lines.indices().sum::<usize>());
    let (clearing, closing_up, empties) = match lines.axis {
        Axis::Row => (
            blink(width, count) + count * (8 * width + 28) + 2 * places,
            height + 1,
            count == height,
        ),
        Axis::Column => (
            blink(height, count) + count * (8 * height + 24) - 2 * places,
            (2 * width - 2) / 3 + 2,
            count == width,
        ),
    };
    (clearing + if empties { 0 } else { closing_up }) as u32
}

/// The frames of a cross clear of `cookies`, not counting the frame on which the line lands.
pub fn cross_clear(landed: Axis, cookies: usize, empties: bool) -> u32 {
    let overhead = match landed {
        Axis::Row => 32,
        Axis::Column => 24,
    };
    8 * cookies as u32 + overhead - u32::from(empties)
}
