//! A player who is slow and uneven, but never errs and never passes their limits.

use fastrand::Rng;

use super::{CuedPlan, Performance};
use crate::game::{Plan, Play, Shift};

/// The limits of a person's timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Person {
    /// The most idle play frames before each shift.
    pub pace: u32,
    /// The most play frames for one step of the cursor; at least 1.
    pub tap: u32,
}

/// How a person uses the frames that their limits allow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Slowest,
    Fastest,
    /// Each idle and each step is drawn evenly, from this seed.
    Uneven(u32),
}

impl Person {
    pub fn shift(self, performance: &mut Performance, shift: Shift, timing: Timing) -> Option<()> {
        let place = performance.play().shifts();
        performance.shift(shift, |steps| match timing {
            Timing::Slowest => self.pace + (self.tap - 1) * steps,
            Timing::Fastest => 0,
            Timing::Uneven(seed) => {
                // Seeds that are close give numbers that are related, so they are spread out first.
                let seed =
                    (u64::from(seed) << 32 | u64::from(place)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let mut rng = Rng::with_seed(seed);
                rng.u32(..=self.pace) + (0..steps).map(|_| rng.u32(..self.tap)).sum::<u32>()
            }
        })
    }

    pub fn perform(self, start: Performance, cued: &CuedPlan, timing: Timing) -> Performance {
        start.through(cued, |performance, shift, _| self.shift(performance, shift, timing))
    }

    /// The slowest play of `cued`, spelt with waits, if that clears the stage.
    pub fn paced_plan(self, start: &Play, cued: &CuedPlan) -> Option<Plan> {
        let end = self.perform(Performance::recorded(*start), cued, Timing::Slowest);
        end.actions().filter(|_| end.is_cleared())
    }
}
