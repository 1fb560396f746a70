//! The simulated runner, who hesitates and makes mistakes.

use std::ops::RangeInclusive;

/// A runner's median times and rate of mistakes. `simulation.rs` says how the times vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Runner {
    /// The median idle play frames before a shift.
    pub think: u16,
    /// The median play frames for one step of the cursor.
    pub walk: u16,
    /// Wrong shifts in 1,000.
    pub slips: u16,
}

impl Runner {
    pub const THINK: RangeInclusive<u16> = 1..=1_000;
    pub const WALK: RangeInclusive<u16> = 1..=60;
    pub const SLIPS: RangeInclusive<u16> = 0..=1_000;
}

impl Default for Runner {
    fn default() -> Self {
        Self { think: 20, walk: 7, slips: 15 }
    }
}
