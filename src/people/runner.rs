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
    /// How many percent slower than usual a sheet may be asked to allow for.
    pub const MARGIN: RangeInclusive<u8> = 0..=50;
    pub const DEFAULT_MARGIN: u8 = 20;

    /// This runner, with each figure that is worse than `other`'s replaced by `other`'s.
    pub fn at_least_as_good_as(self, other: Self) -> Self {
        let Self { think, walk, slips } = other;
        Self {
            think: self.think.min(think),
            walk: self.walk.min(walk),
            slips: self.slips.min(slips),
        }
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self { think: 20, walk: 7, slips: 15 }
    }
}
