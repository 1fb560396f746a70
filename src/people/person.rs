//! A player who is slow and uneven, but never errs and never exceeds their limits.

use fastrand::Rng;

use super::{CuedPlan, HumanPlay};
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
    /// Each wait and each step is uniformly random within the limits, from this seed.
    Random(u32),
}

impl Person {
    pub fn shift(self, play: &mut HumanPlay, shift: Shift, timing: Timing) -> Option<()> {
        let place = play.play().shifts();
        play.shift(shift, |steps| match timing {
            Timing::Slowest => self.pace + (self.tap - 1) * steps,
            Timing::Fastest => 0,
            Timing::Random(seed) => {
                // Nearby seeds give correlated numbers, so the seed is hashed first.
                let seed =
                    (u64::from(seed) << 32 | u64::from(place)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let mut rng = Rng::with_seed(seed);
                rng.u32(..=self.pace) + (0..steps).map(|_| rng.u32(..self.tap)).sum::<u32>()
            }
        })
    }

    pub fn play(self, start: HumanPlay, cued: &CuedPlan, timing: Timing) -> HumanPlay {
        start.run(cued, |play, shift, _| self.shift(play, shift, timing))
    }

    /// The slowest play of `cued`, as shifts and waits. `None` unless it clears the stage.
    pub fn paced_plan(self, start: &Play, cued: &CuedPlan) -> Option<Plan> {
        let end = self.play(HumanPlay::recorded(*start), cued, Timing::Slowest);
        end.is_cleared().then(|| end.timed_plan())
    }
}
