//! Lists a pattern's strategies by their estimated cost, for the players whose timing is not random.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::appearances::Appearances;
use super::clock::LineTimers;
use super::setups::{SetupId, Setups};
use super::style::{Attempt, Checked, Penalties, Strategy};
use super::trace::Trace;

/// The most strategies that are kept for a board, the cheapest first.
const MAX_STRATEGIES: usize = 100;

/// One player's costs, cached by pattern.
pub struct Estimates {
    pub penalties: Penalties,
    /// The most lines that a strategy may make appear.
    max_lines: usize,
    min_costs: FxHashMap<usize, u32>,
    strategies: FxHashMap<(usize, LineTimers), Rc<[Strategy]>>,
    /// The results of [`PlayStyle::check`](super::PlayStyle::check).
    pub checks: FxHashMap<Attempt, Option<Checked>>,
}

impl Estimates {
    pub fn new(penalties: Penalties, max_lines: usize) -> Self {
        let (min_costs, strategies, checks) = Default::default();
        Self { penalties, max_lines, min_costs, strategies, checks }
    }

    /// A lower bound on any strategy's cost. `frames` gives a plan's frames with no wait for a line.
    pub fn min_cost(
        &mut self,
        setups: &Setups,
        id: SetupId,
        frames: impl Fn(&Trace) -> u32,
    ) -> u32 {
        *self.min_costs.entry(setups[id].pattern).or_insert_with(|| {
            let cost = |trace| self.penalties.cost(trace, Appearances::default(), frames(trace));
            setups.pattern(id).traces().iter().map(cost).min().unwrap_or(0)
        })
    }

    /// The strategies for which `frames` has an estimate: the cheapest first, and then the simplest.
    pub fn strategies(
        &mut self,
        setups: &Setups,
        id: SetupId,
        seconds: u32,
        frames: impl Fn(&LineTimers, &Trace, Appearances) -> Option<u32>,
    ) -> Rc<[Strategy]> {
        let timers = setups[id].clock_at(seconds).timers;
        Rc::clone(self.strategies.entry((setups[id].pattern, timers)).or_insert_with(|| {
            let (mut found, lines) = (Vec::new(), self.max_lines.min(timers.pending().count()));
            let given = setups.given_cues(id);
            let is_allowed = |&it: &_| given.is_none_or(|given| given.allows(it, &timers));
            for (trace, index) in setups.pattern(id).traces().iter().zip(0..=u8::MAX) {
                for appearances in Appearances::all(trace.shifts.len(), lines).filter(is_allowed) {
                    let Some(frames) = frames(&timers, trace, appearances) else { continue };
                    let cost = self.penalties.cost(trace, appearances, frames);
                    found.push(Strategy { cost, ..Strategy::new(index, appearances) });
                }
            }
            found.sort_by_key(|strategy| (strategy.cost, strategy.appearances.count()));
            found.truncate(MAX_STRATEGIES);
            found.into()
        }))
    }
}
