//! How a [`Runner`] plays. `docs/routing.md` gives this model, whose shapes are assumptions.
//!
//! Its arithmetic is `libm`'s, so that every machine gives the same chances.

use std::f32::consts::{SQRT_2, TAU};

use fastrand::Rng;

use super::slips::wrong_shifts;
use super::{CuedPlan, Performance, Person, Runner};
use crate::game::{Action, Plan, Play, Shift};

/// A log-normal number of frames, rounded, and at least 1.
#[derive(Clone, Copy)]
pub struct Delay {
    median: f32,
    sigma: f32,
}

/// From seeing a cue to going on.
pub const REACTION: Delay = Delay { median: 15.0, sigma: 0.2 };
/// From a wrong shift to its undoing.
pub const RECOVERY: Delay = Delay { median: 25.0, sigma: 0.3 };

impl Delay {
    pub fn mean(self) -> f32 {
        self.median * libm::expf(self.sigma * self.sigma / 2.0)
    }

    /// The chance that it is at most `frames`.
    pub fn within(self, frames: usize) -> f32 {
        let deviation = libm::logf((frames as f32 + 0.5) / self.median) / self.sigma;
        if frames == 0 { 0.0 } else { libm::erfcf(-deviation / SQRT_2) / 2.0 }
    }

    /// The delay that is this many standard deviations slow.
    pub fn at(self, deviations: f32) -> u32 {
        (self.median * libm::expf(self.sigma * deviations)).round().max(1.0) as u32
    }

    fn draw(self, rng: &mut Rng) -> u32 {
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

    /// `cued` at their median times and with no slip, spelt with waits, if that clears the stage.
    pub fn usual_plan(self, start: &Play, cued: &CuedPlan) -> Option<Plan> {
        Person { pace: self.think.into(), tap: self.walk.into() }.paced_plan(start, cued)
    }

    pub fn slip_chance(self) -> f32 {
        f32::from(self.slips) / 1_000.0
    }

    /// One play of `cued`, as far as it gets.
    pub fn perform(self, start: Play, cued: &CuedPlan, rng: &mut Rng) -> Performance {
        Performance::new(start).through(cued, |performance, shift, waited| {
            let idle = if waited { REACTION } else { self.thinking() };
            performance.act(Action::Wait(idle.draw(rng)))?;
            let board = *performance.play().board();
            if rng.f32() < self.slip_chance()
                && shift.index_on(&board).is_some()
                && let Some(wrong) = wrong_shifts(&board, shift)[rng.u8(..4) as usize]
            {
                self.walk_and_shift(performance, wrong, rng)?;
                if performance.play().board().area() < board.area() {
                    return None;
                }
                performance.act(Action::Wait(RECOVERY.draw(rng)))?;
                self.walk_and_shift(performance, wrong.undone(), rng)?;
                performance.act(Action::Wait(self.thinking().draw(rng)))?;
            }
            self.walk_and_shift(performance, shift, rng)
        })
    }

    fn walk_and_shift(self, it: &mut Performance, shift: Shift, rng: &mut Rng) -> Option<()> {
        it.shift(shift, |steps| (0..steps).map(|_| self.stepping().draw(rng) - 1).sum())
    }
}
