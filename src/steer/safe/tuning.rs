//! Whom a sheet is made for: one exact runner, or one of a short ladder of standard runners.
//!
//! Each tuning needs a cost table of its own. With the ladder, a few tables serve all runners.

use crate::people::Runner;

/// The standard runners' `think` and `walk`. Each is about a quarter slower than the one before.
#[rustfmt::skip]
const LADDER: [(u16, u16); 12] = [
    (8, 3), (11, 3), (13, 4), (17, 5), (21, 6), (26, 8), (33, 10), (41, 12), (51, 15), (63, 19),
    (78, 24), (97, 30),
];
const STANDARD_SLIPS: u16 = 20;
/// A standard runner also stands for one whose slow day is up to this many times as slow.
const TOLERANCE: f32 = 1.03;
/// About how many cursor steps a sheet's plans need for each shift.
const STEPS_PER_SHIFT: f32 = 1.25;
/// About the timer frames that a wrong shift costs, beside thinking again.
const SLIP_FRAMES: f32 = 45.0;

/// A share of a runner's days, and how many times as fast as on the slowest day they then play.
pub struct Day {
    pub share: f32,
    pub speed: f32,
}

/// A standard runner stands for faster ones. Without their days, a sheet would take risks that they
/// need not, wherever the standard runner has little chance anyway.
const STANDARD_DAYS: [Day; 3] = [
    Day { share: 0.5, speed: 1.0 },
    Day { share: 0.35, speed: 1.2 },
    Day { share: 0.15, speed: 1.5 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tuning {
    /// The sheet may rely on this runner's exact speed, and fail for a faster or a slower one.
    Exact(Runner),
    /// The sheet has a cue for every line that appears, so it suits any faster runner too.
    Standard(Runner),
}

/// The mean frames by which `runner` is slower than perfect input, for each shift.
fn delay(runner: Runner) -> f32 {
    let thought = runner.thinking().mean();
    thought
        + STEPS_PER_SHIFT * runner.stepping().mean()
        + runner.slip_chance() * (SLIP_FRAMES + thought)
}

impl Tuning {
    /// The tuning for `runner`, allowing for a day when they are `margin` percent slower: the first
    /// standard runner who is that slow, or else the last. It is exact if there is no margin, or if
    /// the runner is slower than the whole ladder.
    pub fn new(runner: Runner, margin: u8) -> Self {
        let ladder = LADDER.map(|(think, walk)| Runner { think, walk, slips: STANDARD_SLIPS });
        let first_for = |percent: u8| {
            let slowed = delay(runner) * (1.0 + f32::from(percent) / 100.0);
            ladder.into_iter().find(|&it| slowed <= TOLERANCE * delay(it))
        };
        if margin == 0 || first_for(0).is_none() {
            return Self::Exact(runner);
        }
        Self::Standard(first_for(margin).unwrap_or(ladder[ladder.len() - 1]))
    }

    pub fn runner(self) -> Runner {
        let (Self::Exact(runner) | Self::Standard(runner)) = self;
        runner
    }

    pub fn days(self) -> &'static [Day] {
        match self {
            Self::Exact(_) => &[Day { share: 1.0, speed: 1.0 }],
            Self::Standard(_) => &STANDARD_DAYS,
        }
    }
}
