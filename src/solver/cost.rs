//! Both objectives as one number, in which the other unit breaks ties.

use super::Objective;

/// The largest tie-break values that fit their bits in a cost. No solvable board comes near them.
pub const MAX_SHIFTS: u32 = (1 << 8) - 1;
pub const MAX_FRAMES: u32 = (1 << 12) - 1;

/// What a shift and a frame cost, as powers of two.
#[derive(Clone, Copy)]
pub struct Prices {
    shift_bits: u32,
    frame_bits: u32,
}

impl Prices {
    pub fn new(objective: Objective) -> Self {
        match objective {
            Objective::Shifts => Self { shift_bits: MAX_FRAMES.count_ones(), frame_bits: 0 },
            Objective::Frames => Self { shift_bits: 0, frame_bits: MAX_SHIFTS.count_ones() },
        }
    }

    #[inline(always)]
    pub fn of(self, shifts: u32, frames: u32) -> u32 {
        (shifts << self.shift_bits) + (frames << self.frame_bits)
    }

    pub fn puts_frames_first(self) -> bool {
        self.shift_bits == 0
    }

    /// The most frames that fit in `budget`.
    #[inline(always)]
    pub fn frames_for(self, budget: u32) -> u32 {
        budget >> self.frame_bits
    }
}
