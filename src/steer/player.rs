//! Who plays a route: what they can do to a plan, and what they count as a cost.

use super::clock::Countdowns;
use super::track::{Draws, Track};
use super::{hurry, paced};
use crate::people::Person;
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
    /// Each count that a window lacks.
    pub narrowness: u32,
}

/// How the plans of a route are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Perfect input of shifts alone, with no line drawn.
    ShiftsAlone,
    /// Perfect input, with B and waits.
    Hurried,
    /// Any timing within a person's limits, with cues.
    Cued(Person),
    /// With cues, by the runner of an [`Outlook`](super::safe::Outlook), who hesitates and errs.
    Erring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub input: Input,
    pub objective: Objective,
}

impl Player {
    pub(super) fn most_lines(self) -> usize {
        if self.input == Input::ShiftsAlone { 0 } else { 2 }
    }

    /// Whether they have to learn the route's boards.
    pub(super) fn learns(self) -> bool {
        matches!(self.input, Input::Cued(_) | Input::Erring)
    }

    pub(super) fn prices(self) -> Prices {
        // A shift outweighs any stage's waits.
        let prices = match self.objective {
            Objective::Shifts => Prices {
                shift: 4_000,
                cue: 4_000,
                new_board: 400,
                second_plan: 4_000,
                narrowness: 1,
            },
            Objective::Frames => {
                Prices { shift: 0, cue: 40, new_board: 40, second_plan: 400, narrowness: 1 }
            }
        };
        match self.input {
            Input::Cued(_) => prices,
            Input::Erring => Prices { narrowness: 8, new_board: 25, second_plan: 100, ..prices },
            _ => Prices { cue: 0, new_board: 0, second_plan: 0, ..prices },
        }
    }

    /// The cost of `track` in `frames`, with `draws`.
    pub(super) fn cost(self, track: &Track, draws: Draws, frames: u32) -> u32 {
        let prices = self.prices();
        frames - track.free_frames
            + prices.shift * track.shifts() as u32
            + prices.cue * draws.count() as u32
    }

    /// The cost of the cheapest of `tracks`, with no wait for a line.
    pub(super) fn least_cost(self, tracks: &[Track]) -> Option<u32> {
        let idle = |track| match self.input {
            Input::Cued(person) => paced::idle_frames(person, track),
            _ => 0,
        };
        tracks
            .iter()
            .map(|track| self.cost(track, Draws::default(), track.frames + idle(track)))
            .min()
    }

    /// About the cost of `track` with `draws`, unless the timers clearly rule that out.
    pub(super) fn estimate(self, timers: &Countdowns, track: &Track, draws: Draws) -> Option<u32> {
        let frames = match self.input {
            Input::Cued(person) => paced::estimate(person, timers, track, draws),
            _ => hurry::estimate(timers, track, draws),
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
