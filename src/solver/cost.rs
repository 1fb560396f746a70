//! Both objectives as one number, in which the other unit breaks ties.

use super::Objective;

/// The most of each unit that fits below one of the other. No board that has a plan comes near.
pub const MOST_SHIFTS: u32 = (1 << 8) - 1;
pub const MOST_FRAMES: u32 = (1 << 12) - 1;

/// What a shift and a frame cost, as powers of two.
#[derive(Clone, Copy)]
pub struct Prices {
    shift_bits: u32,
    frame_bits: u32,
}

impl Prices {
    pub fn new(objective: Objective) -> Self {
        match objective {
            Objective::Shifts => Self { shift_bits: MOST_FRAMES.count_ones(), frame_bits: 0 },
            Objective::Frames => Self { shift_bits: 0, frame_bits: MOST_SHIFTS.count_ones() },
        }
    }

    #[inline(always)]
    pub fn of(self, shifts: u32, frames: u32) -> u32 {
        (shifts << self.shift_bits) + (frames << self.frame_bits)
    }

    pub fn puts_frames_first(self) -> bool {
        self.shift_bits == 0
    }

    /// The frames that `budget` buys.
    #[inline(always)]
    pub fn frames_for(self, budget: u32) -> u32 {
        budget >> self.frame_bits
    }
}
