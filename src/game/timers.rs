//! The two countdowns that bring new cookies.

use super::{Axis, Board, Stage};

/// How many intervals a line waits out of sight, by the board's thickness, from 1 to 7.
const WAIT: [u16; 7] = [1, 1, 2, 2, 4, 8, 16];
/// The timers stand still during a slide. The next play frame then *charges* each this much.
pub(crate) const SLIDE_CHARGE: u32 = 6;
/// The round's clock shortens the interval by one frame for each whole period of this many seconds.
pub(crate) const ROUND_PERIOD: u32 = 30;
/// Holding B divides each timer by this.
pub(crate) const HURRY_DIVISOR: u32 = 4;

pub(crate) fn wait_for(size: usize) -> u16 {
    WAIT[size - 1]
}

/// The play frames between two firings of a line. Later stages and later seconds have fewer.
pub(crate) fn interval(
    stage: Stage,
    board: &Board,
    stage_frames: u32,
    earlier_seconds: u32,
) -> u16 {
    let (stage_seconds, round_seconds) = (stage_frames / 60, stage_frames / 60 + earlier_seconds);
    let progress = 10 * u32::from(stage.round().level() - 1) + u32::from(stage.number());
    let base = (100 - progress).pow(2) / 326 + 10 + (board.width() * board.height()) as u32;
    base.saturating_sub(stage_seconds / 7 + round_seconds / ROUND_PERIOD).max(7) as u16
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

    /// Takes a slide off both timers. The game subtracts from the low byte alone, and stops at 0.
    pub fn charge_slide(&mut self) {
        self.left = self.left.map(|left| left - (left & 0xFF).min(SLIDE_CHARGE as u16));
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

    /// The timers after the next play frame, which first charges any slide and then applies any B.
    /// `None` if a line fires on that frame.
    pub fn after_quiet_frame(mut self, slide_uncharged: bool, hurry_due: bool) -> Option<Self> {
        if slide_uncharged {
            self.charge_slide();
        }
        let is_quiet = self.tick().is_none();
        if hurry_due {
            self.hurry();
        }
        is_quiet.then_some(self)
    }

    /// Counts up to `most` play frames at once, stopping before a line fires. Returns how many.
    pub fn skip(&mut self, most: u32) -> u32 {
        let frames = most.min(self.lowest().into());
        self.left = self.left.map(|left| left - frames as u16);
        frames
    }

    pub fn hurry(&mut self) {
        for (left, hurried) in self.left.iter_mut().zip(&mut self.hurried) {
            if !std::mem::replace(hurried, true) {
                *left /= HURRY_DIVISOR as u16;
            }
        }
    }

    pub fn restart(&mut self, axis: Axis, frames: u16) {
        self.left[axis as usize] = frames;
        self.hurried[axis as usize] = false;
    }
}
