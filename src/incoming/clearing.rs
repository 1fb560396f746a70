//! The goal of an empty board.

use super::beam::{Goal, Promise, Rank};
use super::estimate::{Estimator, Network, points};
use crate::game::{Outcome, Play};
use crate::solver::Objective;

/// Every pass and cross clear takes this many frames for each cookie, and more.
const FRAMES_A_COOKIE: u32 = 8;

pub struct Clearing {
    objective: Objective,
    estimator: Estimator,
}

impl Clearing {
    pub fn new(objective: Objective) -> Self {
        Self { objective, estimator: Estimator::new(objective) }
    }

    fn ranked(&self, shifts: u32, frames: u32) -> Rank {
        let (first, second) = self.objective.rank(shifts, frames);
        [0, first, second]
    }
}

impl Goal for Clearing {
    const PATIENCE: usize = 10;

    fn rank(&self, play: &Play) -> Option<Rank> {
        (play.outcome() == Outcome::Cleared).then(|| self.ranked(play.shifts(), play.frames()))
    }

    fn bound(&mut self, play: &Play) -> Rank {
        let cookies = (play.board().width() * play.board().height()) as u32;
        self.ranked(play.shifts(), play.frames() + FRAMES_A_COOKIE * cookies)
    }

    fn turn_to(&mut self, parent: &Play) {
        self.estimator.turn_to(Network::shipped(), parent.position());
    }

    fn promise(&mut self, child: &Play) -> Promise {
        let (to_come, niche) = self.estimator.estimate(Network::shipped(), child.position());
        Promise { score: points(self.objective, child) + to_come, niche }
    }
}
