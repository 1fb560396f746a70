//! The beam's goal when a stage is to be cleared.

use super::beam::{Goal, Promise, Rank};
use super::estimate::{Estimator, Network, points};
use crate::game::{Outcome, Play};
use crate::solver::Objective;

/// Every pass and cross clear takes more than this many frames for each cookie.
const FRAMES_PER_COOKIE: u32 = 8;

pub struct ClearGoal {
    objective: Objective,
    estimator: Estimator,
}

impl ClearGoal {
    pub fn new(objective: Objective) -> Self {
        Self { objective, estimator: Estimator::new(objective) }
    }

    pub fn rank_by(objective: Objective, play: &Play) -> Option<Rank> {
        (play.outcome() == Outcome::Cleared).then(|| Self::bound_by(objective, play))
    }

    pub fn bound_by(objective: Objective, play: &Play) -> Rank {
        let cookies = (play.board().width() * play.board().height()) as u32;
        let (first, second) =
            objective.rank(play.shifts(), play.frames() + FRAMES_PER_COOKIE * cookies);
        [0, first, second]
    }
}

impl Goal for ClearGoal {
    const PATIENCE: usize = 10;

    fn rank(&self, play: &Play) -> Option<Rank> {
        Self::rank_by(self.objective, play)
    }

    fn bound(&mut self, play: &Play) -> Rank {
        Self::bound_by(self.objective, play)
    }

    fn set_parent(&mut self, parent: &Play) {
        self.estimator.set_parent(Network::shipped(), parent.position());
    }

    fn promise(&mut self, child: &Play) -> Promise {
        let (to_come, niche) = self.estimator.estimate(Network::shipped(), child.position());
        Promise { score: points(self.objective, child) + to_come, niche }
    }
}
