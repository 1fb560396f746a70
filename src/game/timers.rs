//! The two countdowns that bring new cookies.

use super::{Axis, Board, Stage};

/// Intervals that a line waits, by the size of the board across it, from 1 to 7.
const WAIT: [u16; 7] = [1, 1, 2, 2, 4, 8, 16];
/// What a shift's slide costs each timer, beyond its own play frame.
pub(crate) const SLIDE_CHARGE: u16 = 6;

pub(crate) fn wait_for(size: usize) -> u16 {
    WAIT[size - 1]
}

/// Play frames between two firings of a line. It shrinks as the game and the clock go on.
pub(crate) fn interval(stage: Stage, board: &Board, stage_seconds: u32, round_seconds: u32) -> u16 {
    let progress = 10 * u32::from(stage.round().level() - 1) + u32::from(stage.number());
    let base = (100 - progress).pow(2) / 326 + 10 + (board.width() * board.height()) as u32;
    base.saturating_sub(stage_seconds / 7 + round_seconds / 30).max(7) as u16
}

/// The row's timer and the column's, indexed by [`Axis`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Timers {
    pub left: [u16; 2],
    /// B acts once on each line until that line next fires.
    pub hurried: [bool; 2],
}

impl Timers {
    pub fn at_start(stage: Stage, board: &Board, round_seconds: u32) -> Self {
        let interval = interval(stage, board, 0, round_seconds);
        let row = (wait_for(board.height()) + 2) * interval;
        let column = (wait_for(board.width()) + 8) * interval;
        Self { left: [row, column], hurried: [false; 2] }
    }

    pub fn get(&self, axis: Axis) -> u16 {
        self.left[axis as usize]
    }

    /// Play frames that can go by before either line fires.
    pub fn lowest(&self) -> u16 {
        self.left[0].min(self.left[1])
    }

    /// The game subtracts from the low byte alone, and stops at 0.
    pub fn charge_slide(&mut self) {
        self.left = self.left.map(|left| left - (left & 0xFF).min(SLIDE_CHARGE));
    }

    /// Counts one play frame, and says which line fires on it.
    pub fn tick(&mut self) -> Option<Axis> {
        for axis in Axis::ALL {
            match &mut self.left[axis as usize] {
                0 => return Some(axis),
                left => *left -= 1,
            }
        }
        None
    }

    /// Counts `most` play frames at once, or those before a line fires, and says how many.
    pub fn skip(&mut self, most: u32) -> u32 {
        let frames = most.min(self.lowest().into());
        self.left = self.left.map(|left| left - frames as u16);
        frames
    }

    pub fn hurry(&mut self) {
        for (left, hurried) in self.left.iter_mut().zip(&mut self.hurried) {
            if !std::mem::replace(hurried, true) {
                *left /= 4;
            }
        }
    }

    pub fn restart(&mut self, axis: Axis, frames: u16) {
        self.left[axis as usize] = frames;
        self.hurried[axis as usize] = false;
    }
}
