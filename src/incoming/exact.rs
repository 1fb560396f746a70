//! The search state of a player with frame-perfect input.

use super::beam::SearchState;
use super::moves::{Move, each_child};
use crate::game::{Plan, Play};

/// Added to the score of a shift that does not use B. B is seldom wrong, but its gain is too small
/// for the estimate to see.
const NO_B_PENALTY: u32 = 100;

/// A stage played with perfect input.
#[derive(Clone, Copy)]
pub struct Exact {
    play: Play,
    /// The number of actions in the plan so far.
    actions: usize,
}

impl From<Play> for Exact {
    fn from(play: Play) -> Self {
        Self { play, actions: 0 }
    }
}

impl SearchState for Exact {
    fn play(&self) -> &Play {
        &self.play
    }

    fn each_child(&self, mut score: impl FnMut(Move, &Play, u32) -> u32) {
        each_child(&self.play, |choice, child| {
            score(choice, child, if choice.skips_b(&self.play) { NO_B_PENALTY } else { 0 })
        });
    }

    /// `None` also if the plan, with one more wait before it, would be too long to parse.
    fn after(&self, choice: Move) -> Option<Self> {
        let mut actions = self.actions;
        let play = choice.play(self.play, |_| actions += 1)?;
        (actions < Plan::MAX_ACTIONS).then_some(Self { play, actions })
    }
}
