//! The trials that clear a stage, and the starts that they lead to.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::starts::Candidate;
use crate::engine::review::presses::{Presses, Trial};
use crate::engine::review::same_deal::NextDeal;
use crate::engine::review::score::Score;

/// Fits that cost this much more than the best are dropped.
pub const MARGIN: u32 = 8;

/// The trials of one candidate that lead to one next deal.
#[derive(Clone)]
pub struct Fit {
    pub candidate: usize,
    /// The best of the trials: the one with the lowest cost, and then the fewest frames.
    pub trial: Trial,
    pub score: Score,
    /// The round's clock in that trial.
    pub clock: u16,
    /// The earliest first frame of any trial, and the latest of one with the lowest cost.
    pub first_frames: (u32, u32),
    /// The least and the most seconds on the next stage's clock.
    pub next_clocks: (u16, u16),
}

fn hull<T: Ord>(one: (T, T), other: (T, T)) -> (T, T) {
    (one.0.min(other.0), one.1.max(other.1))
}

impl Fit {
    pub fn new(candidate: usize, trial: Trial, score: Score, clock: u16) -> Self {
        let (frame, seconds) =
            (trial.first_frame, trial.end.next().map_or(0, |it| it.round_seconds));
        let (first_frames, next_clocks) = ((frame, frame), (seconds, seconds));
        Self { candidate, trial, score, clock, first_frames, next_clocks }
    }

    /// The cost of the best way to the end of this fit. `candidates` are its layer's.
    pub fn total_cost(&self, candidates: &[Candidate]) -> u32 {
        candidates[self.candidate].cost + self.score.cost()
    }

    pub fn merge(&mut self, mut other: Self) {
        let rank = |it: &Self| (it.score.cost(), it.trial.frames(), Reverse(it.trial.first_frame));
        if rank(&other) < rank(self) {
            std::mem::swap(self, &mut other);
        }
        // A later first frame with a higher cost leaves out presses that belong to the stage.
        if other.score.cost() > self.score.cost() {
            other.first_frames.1 = self.first_frames.1;
        }
        self.first_frames = hull(self.first_frames, other.first_frames);
        self.next_clocks = hull(self.next_clocks, other.next_clocks);
    }
}

/// A layer once its search is over. It has at least one fit.
pub struct Solved {
    pub candidates: Vec<Candidate>,
    pub fits: Vec<Fit>,
    /// The next layer's candidates, and for each fit the index of the one that it leads to.
    pub nexts: Vec<Candidate>,
    pub links: Vec<Option<usize>>,
}

impl Solved {
    /// The cost of the best way to the end of the stage.
    pub fn cost(&self) -> u32 {
        self.fits.iter().map(|it| it.total_cost(&self.candidates)).min().unwrap_or(0)
    }

    /// Drops the fits that are much worse than the best, and lists the starts that the rest lead to.
    pub fn new(candidates: Vec<Candidate>, mut fits: Vec<Fit>, presses: &Presses) -> Self {
        let best = fits.iter().map(|it| it.total_cost(&candidates)).min().unwrap_or(0);
        fits.retain(|it| it.total_cost(&candidates) <= best + MARGIN);

        let (mut nexts, mut indices) = (Vec::<Candidate>::new(), FxHashMap::default());
        let add = |fit: &Fit| {
            let (carry, from, cost) =
                (fit.trial.end.next()?, fit.trial.end_frame, fit.total_cost(&candidates));
            let (first, last) = fit.next_clocks;
            let key = (NextDeal::of(carry), presses.shifts_from(from).len());
            let index = *indices.entry(key).or_insert(nexts.len());
            match nexts.get_mut(index) {
                Some(next) => {
                    next.clocks = first.min(*next.clocks.start())..=last.max(*next.clocks.end());
                    (next.from, next.cost) = (next.from.min(from), next.cost.min(cost));
                }
                None => {
                    let next = Candidate::new(carry.into(), from);
                    nexts.push(Candidate { clocks: first..=last, cost, ..next });
                }
            }
            Some(index)
        };
        let links = fits.iter().map(add).collect();
        Self { candidates, fits, nexts, links }
    }
}
