//! How the simulated [`Runner`] plays. The distributions are our assumptions, and
//! `docs/methods/chances.md` lists them. They use `libm`, so that every machine gives equal chances.

use std::f32::consts::{SQRT_2, TAU};

use fastrand::Rng;

use super::slips::wrong_shifts;
use super::{CuedPlan, HumanPlay, Runner};
use crate::game::{Action, Plan, Play, Shift};

/// A log-normal number of frames, rounded, and at least 1.
#[derive(Clone, Copy)]
pub struct Delay {
    median: f32,
    sigma: f32,
}

/// The time from seeing a cue's event to going on with the plan.
pub const REACTION: Delay = Delay { median: 15.0, sigma: 0.2 };
/// The time from a wrong shift to starting to undo it.
pub const RECOVERY: Delay = Delay { median: 25.0, sigma: 0.3 };
/// The timings that [`Runner::typical_plan`] tries, in standard deviations above the medians. A
/// slower one may succeed too, since a line can land on a player who is early for a cue.
const TYPICAL_DEVIATIONS: [f32; 13] =
    [0.0, -0.25, 0.25, -0.5, 0.5, -0.75, 0.75, -1.0, 1.0, -1.5, -2.5, -5.0, -50.0];

impl Delay {
    pub fn mean(self) -> f32 {
        self.median * libm::expf(self.sigma * self.sigma / 2.0)
    }

    /// The chance that the delay is at most `frames`.
    pub fn within(self, frames: usize) -> f32 {
        let deviation = libm::logf((frames as f32 + 0.5) / self.median) / self.sigma;
        if frames == 0 { 0.0 } else { libm::erfcf(-deviation / SQRT_2) / 2.0 }
    }

    /// The delay that is this many standard deviations above the median.
    pub fn at(self, deviations: f32) -> u32 {
        (self.median * libm::expf(self.sigma * deviations)).round().max(1.0) as u32
    }

    pub fn sample(self, rng: &mut Rng) -> u32 {
        self.at((-2.0 * libm::logf(1.0 - rng.f32())).sqrt() * libm::cosf(TAU * rng.f32()))
    }
}

impl Runner {
    pub fn thinking(self) -> Delay {
        Delay { median: self.think.into(), sigma: 0.5 }
    }

    pub fn stepping(self) -> Delay {
        Delay { median: self.walk.into(), sigma: 0.2 }
    }

    /// A play of `cued` with no slip, as shifts and waits, that clears the stage and whose end
    /// `is_wanted`. It is at the runner's median times, or else as near to them as it can be.
    pub fn typical_plan(
        self,
        start: &Play,
        cued: &CuedPlan,
        is_wanted: impl Fn(&Play) -> bool,
    ) -> Option<Plan> {
        let play_at = |deviations| {
            HumanPlay::recorded(*start).run(cued, |play, shift, waited| {
                let idle = if waited { REACTION } else { self.thinking() }.at(deviations);
                play.shift(shift, |steps| idle + (self.stepping().at(deviations) - 1) * steps)
            })
        };
        let mut plays = TYPICAL_DEVIATIONS.into_iter().map(play_at);
        plays.find(|end| end.is_cleared() && is_wanted(end.play())).map(|end| end.timed_plan())
    }

    pub fn slip_chance(self) -> f32 {
        f32::from(self.slips) / 1_000.0
    }

    /// One random play of `cued`, as far as it gets.
    pub fn play(self, start: HumanPlay, cued: &CuedPlan, rng: &mut Rng) -> HumanPlay {
        start.run(cued, |play, shift, waited| {
            let idle = if waited { REACTION } else { self.thinking() };
            play.act(Action::Wait(idle.sample(rng)))?;
            let board = *play.play().board();
            if rng.f32() < self.slip_chance()
                && shift.index_on(&board).is_some()
                && let Some(wrong) = wrong_shifts(&board, shift)[rng.u8(..4) as usize]
            {
                self.walk_and_shift(play, wrong, rng)?;
                if play.play().board().area() < board.area() {
                    return None;
                }
                play.act(Action::Wait(RECOVERY.sample(rng)))?;
                self.walk_and_shift(play, wrong.undone(), rng)?;
                play.act(Action::Wait(self.thinking().sample(rng)))?;
            }
            self.walk_and_shift(play, shift, rng)
        })
    }

    fn walk_and_shift(self, it: &mut HumanPlay, shift: Shift, rng: &mut Rng) -> Option<()> {
        it.shift(shift, |steps| self.walking(steps, rng))
    }

    /// The random idle frames in `steps` of the cursor, besides the one frame that each step takes.
    pub fn walking(self, steps: u32, rng: &mut Rng) -> u32 {
        (0..steps).map(|_| self.stepping().sample(rng) - 1).sum()
    }
}
