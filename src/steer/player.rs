//! Who plays a route: what they can do to a plan, and what they count as a cost.

use super::clock::Timers;
use super::hurry;
use super::person::Person;
use super::track::{Draws, Track};
use crate::solver::Objective;

/// What counts against a route beside its frames, in frames.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    shift: u32,
    cue: u32,
    /// A board to learn.
    pub new_board: u32,
    /// Another plan for a board that is already learnt.
    pub second_plan: u32,
}

/// How the plans of a route are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hands {
    /// Perfect input of shifts alone, with no line drawn.
    Quiet,
    /// Perfect input, with B and waits.
    Hurried,
    /// Any timing within a person's limits, with cues.
    Cued(Person),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub hands: Hands,
    pub objective: Objective,
}

impl Player {
    pub(super) fn most_lines(self) -> usize {
        if self.hands == Hands::Quiet { 0 } else { 2 }
    }

    /// Whether they have to learn the route's boards.
    pub(super) fn learns(self) -> bool {
        matches!(self.hands, Hands::Cued(_))
    }

    pub(super) fn prices(self) -> Prices {
        // A shift outweighs any stage's waits.
        let prices = match self.objective {
            Objective::Shifts => {
                Prices { shift: 4_000, cue: 4_000, new_board: 400, second_plan: 4_000 }
            }
            Objective::Frames => Prices { shift: 0, cue: 40, new_board: 40, second_plan: 400 },
        };
        if self.learns() {
            prices
        } else {
            Prices { cue: 0, new_board: 0, second_plan: 0, ..prices }
        }
    }

    /// The cost of `track` in `frames`, with `draws`.
    pub(super) fn cost(self, track: &Track, draws: Draws, frames: u32) -> u32 {
        let prices = self.prices();
        frames + prices.shift * track.shifts() as u32 + prices.cue * draws.count() as u32
    }

    /// The cost of the cheapest of `tracks`, with no wait for a line.
    pub(super) fn least_cost(self, tracks: &[Track]) -> Option<u32> {
        let idle = |track| match self.hands {
            Hands::Cued(person) => person.idle_frames(track),
            Hands::Quiet | Hands::Hurried => 0,
        };
        tracks
            .iter()
            .map(|track| self.cost(track, Draws::default(), track.frames + idle(track)))
            .min()
    }

    /// About the cost of `track` with `draws`, unless the timers clearly rule that out.
    pub(super) fn estimate(self, timers: &Timers, track: &Track, draws: Draws) -> Option<u32> {
        let frames = match self.hands {
            Hands::Cued(person) => person.estimate(timers, track, draws),
            Hands::Quiet | Hands::Hurried => hurry::estimate(timers, track, draws),
        };
        Some(self.cost(track, draws, frames?))
    }
}

/// The plan that a route has taught for each pattern so far, by their numbers.
#[derive(Clone, Default)]
pub(super) struct Lessons(Vec<Option<u8>>);

impl Lessons {
    pub fn plan_for(&self, pattern: usize) -> Option<u8> {
        self.0.get(pattern).copied().flatten()
    }

    pub fn with(&self, pattern: usize, track: u8) -> Self {
        let mut plans = self.0.clone();
        plans.resize(plans.len().max(pattern + 1), None);
        plans[pattern].get_or_insert(track);
        Self(plans)
    }
}
