//! The boards that lie on plans near the best.
//!
//! Beams note every board that they keep, and what it cost to reach. A search backwards from the
//! empty board then picks out the few that lead there cheaply enough.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use crate::game::{Axis, Cursor, frames};
use crate::solver::control::{Cancelled, Halted, Meter};
use crate::solver::cost::Prices;
use crate::solver::grid::{Grid, PackedGrid};
use crate::solver::kernel::Kernel;
use crate::solver::path::{Path, Settled};
use crate::solver::schedule::SearchPhase;
use crate::solver::search::Searcher;
use crate::solver::turn;

/// For each board, the least that is left to pay by way of the others, with the cursor's walks free.
pub type Nearby = FxHashMap<PackedGrid, u32>;

/// Boards that were met, with the least that each cost to reach.
#[derive(Default)]
pub struct Reached {
    costs: FxHashMap<PackedGrid, u32>,
    /// By rows and columns, so that a pass always leads to an earlier list.
    by_size: BTreeMap<[usize; 2], Vec<PackedGrid>>,
}

impl Reached {
    fn add(&mut self, key: PackedGrid, cost: u32) {
        let least = self.costs.entry(key).or_insert_with(|| {
            self.by_size.entry(Axis::ALL.map(|axis| key.line_count(axis))).or_default().push(key);
            cost
        });
        *least = cost.min(*least);
    }

    /// Adds the boards of `path`, and gives each of its positions with the cost of reaching it.
    pub fn follow(&mut self, start: Settled, path: &Path, prices: Prices) -> Vec<(Settled, u32)> {
        let (mut position, mut cost) = (start, 0);
        let step = |&turn| {
            let before = (position, cost);
            self.add(position.grid.key(), cost);
            cost += prices.of(1, position.play(turn));
            before
        };
        path.turns.iter().map(step).collect()
    }

    /// Adds what beams meet on plans that may cost `limit` or less. A wide one runs from the start,
    /// and narrow ones from along `best`, which a greater effort may have found.
    pub fn explore<K: Kernel>(
        &mut self,
        searcher: &mut Searcher<K>,
        (start, best): (Settled, &Path),
        phase: SearchPhase,
        limit: u32,
    ) -> Result<(), Cancelled> {
        for (position, spent) in self.follow(start, best, searcher.prices()) {
            let phase = if spent == 0 { phase } else { phase.shared(best.shifts().into()) };
            for (key, cost) in searcher.survey(position, phase, limit - spent)?.boards {
                self.add(key, spent + cost);
            }
        }
        Ok(())
    }

    /// The `width` boards of each size that lie on the cheapest plans, of those within `limit`.
    pub fn nearby<K: Kernel>(
        &self,
        searcher: &Searcher<K>,
        limit: u32,
        width: usize,
    ) -> Result<Nearby, Cancelled> {
        let (prices, mut meter) = (searcher.prices(), Meter::new(searcher.control, u64::MAX));
        let mut nearby = Nearby::default();
        for keys in self.by_size.values() {
            // The whole plan's cost, then what is left of it, then the board's place in `found`.
            let (mut queue, mut found) = (BinaryHeap::new(), Vec::new());
            let offer = |queue: &mut BinaryHeap<_>, found: &mut Vec<PackedGrid>, key, left: u32| {
                if let Some(total) = self.costs.get(&key).map(|cost| cost + left)
                    && total <= limit
                {
                    queue.push(Reverse((total, left, found.len())));
                    found.push(key);
                }
            };
            for &key in keys {
                meter.spend(1).map_err(|Halted| Cancelled)?;
                if let Some(left) = left_after_a_pass(searcher.kernel, key, &nearby, prices) {
                    offer(&mut queue, &mut found, key, left);
                }
            }
            let full = nearby.len() + width;
            while let Some(Reverse((_, left, place))) = queue.pop().filter(|_| nearby.len() < full)
            {
                let key = found[place];
                if nearby.get(&key).is_some_and(|&known| known <= left) {
                    continue;
                }
                nearby.insert(key, left);
                // A shift that clears nothing can be undone, so children are parents too.
                let grid = Grid::from_key(key);
                for turn in turn::each(turn::all(&grid)) {
                    let left = left + prices.of(1, frames::SHIFT);
                    offer(&mut queue, &mut found, grid.turned(turn).key(), left);
                }
            }
        }
        Ok(nearby)
    }
}

/// The least that is left to pay from a board whose next shift sets off a pass.
fn left_after_a_pass(
    kernel: impl Kernel,
    key: PackedGrid,
    nearby: &Nearby,
    prices: Prices,
) -> Option<u32> {
    kernel.run(
        #[inline(always)]
        || {
            let (grid, mut least) = (Grid::from_key(key), None);
            for turn in turn::each(turn::all(&grid)) {
                if !grid.is_cleared_by(turn) {
                    continue;
                }
                let mut child = grid.turned(turn);
                let frames = frames::SHIFT + child.settle_timed(&mut Cursor { x: 0, y: 0 });
                let rest = if child.is_empty() { Some(&0) } else { nearby.get(&child.key()) };
                if let Some(left) = rest.map(|rest| prices.of(1, frames) + rest) {
                    least = Some(left.min(least.unwrap_or(left)));
                }
            }
            least
        },
    )
}
