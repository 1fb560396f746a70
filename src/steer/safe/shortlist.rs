//! The strategies for one pattern on one clock, with the outcomes of each.

use super::outcomes::Outcomes;
use super::{MIN_CHANCE, risk_penalty};
use crate::steer::appearances::Appearances;
use crate::steer::style::Strategy;

/// The penalty in frames for having to learn a cue.
const CUE_PENALTY: u32 = 20;

/// A plan and its cues. The strategy's cost leaves out the risk, which depends on the setup.
#[derive(Clone, Copy)]
pub struct Shortlisted {
    pub strategy: Strategy,
    pub clear_chance: f32,
    pub frames: u16,
    /// How many of the shortlist's branches belong to this strategy.
    branches: u16,
}

/// Where lines may appear, with the chance of each. The first leads to the board that a sheet lists
/// next, and the others may lead there too.
pub type Branches<'a> = &'a [(Appearances, f32)];

/// A cost table holds thousands of shortlists, so each keeps all its branches in one allocation.
#[derive(Default)]
pub struct Shortlist {
    strategies: Vec<Shortlisted>,
    branches: Vec<(Appearances, f32)>,
}

impl Shortlist {
    pub fn iter(&self) -> impl Iterator<Item = (&Shortlisted, Branches<'_>)> {
        self.strategies.iter().scan(&self.branches[..], |rest, it| {
            Some((it, rest.split_off(..usize::from(it.branches))?))
        })
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.strategies[..]) + size_of_val(&self.branches[..])
    }

    /// Adds `strategy`, which aims for lines to appear at `aim`. Its frames and cues are added to its
    /// cost.
    pub fn add(&mut self, mut strategy: Strategy, outcomes: &Outcomes, aim: Appearances) {
        let first = self.branches.len();
        self.branches.push((aim, outcomes.chance_of(aim)));
        // Each line moves the generator, so another number of lines leads to another board.
        self.branches.extend(outcomes.by_appearances.iter().filter(|&&(appearances, chance)| {
            appearances != aim && appearances.count() == aim.count() && chance >= MIN_CHANCE
        }));
        self.branches[first + 1..].sort_by(|one, other| other.1.total_cmp(&one.1));
        strategy.cost +=
            outcomes.frames as u32 + CUE_PENALTY * strategy.appearances.distinct_places() as u32;
        self.strategies.push(Shortlisted {
            strategy,
            clear_chance: outcomes.clear_chance,
            frames: outcomes.frames.round() as u16,
            branches: (self.branches.len() - first) as u16,
        });
    }

    /// The cost of the strategy that was added last, with an estimate of its risk. `coincidence` is
    /// how often its other branches are taken to lead to the board that it aims for.
    pub fn last_estimate(&self, coincidence: f32) -> u32 {
        let last = self.strategies[self.strategies.len() - 1];
        let branches = &self.branches[self.branches.len() - usize::from(last.branches)..];
        let shares = [1.0].into_iter().chain(std::iter::repeat(coincidence));
        let chance = branches.iter().zip(shares).map(|((_, chance), share)| chance * share).sum();
        last.strategy.cost + risk_penalty(chance)
    }
}

impl<'a> FromIterator<(&'a Shortlisted, Branches<'a>)> for Shortlist {
    fn from_iter<I: IntoIterator<Item = (&'a Shortlisted, Branches<'a>)>>(all: I) -> Self {
        let (mut strategies, branches): (Vec<_>, Vec<Branches>) =
            all.into_iter().map(|(&strategy, branches)| (strategy, branches)).unzip();
        strategies.shrink_to_fit();
        Self { strategies, branches: branches.concat() }
    }
}
