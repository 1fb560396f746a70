//! The boards that lie on plans near the best.
//!
//! Beams record every board that they keep, and the cost of reaching it. A search backwards from
//! the empty board then selects the few boards that can be finished cheaply enough.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use crate::game::{Axis, Cursor, frames};
use crate::solver::control::{Cancelled, Halted, Meter};
use crate::solver::cost::Prices;
use crate::solver::grid::{Grid, PackedGrid};
use crate::solver::kernel::{Kernel, with_kernel};
use crate::solver::path::{Path, Settled};
use crate::solver::schedule::SearchPhase;
use crate::solver::search::Searcher;
use crate::solver::shift;

/// Each board's lowest cost to finish through the map's other boards, not counting cursor moves.
pub type Nearby = FxHashMap<PackedGrid, u32>;

/// The boards visited, each with the lowest cost of reaching it.
#[derive(Default)]
pub struct Reached {
    costs: FxHashMap<PackedGrid, u32>,
    /// The boards by height and width, so that a pass always leads to an earlier list.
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

    /// Adds the boards of `path`, and returns each of its positions with the cost of reaching it.
    pub fn follow(&mut self, start: Settled, path: &Path, prices: Prices) -> Vec<(Settled, u32)> {
        let (mut position, mut cost) = (start, 0);
        let step = |&shift| {
            let before = (position, cost);
            self.add(position.grid.key(), cost);
            cost += prices.of(1, position.play(shift));
            before
        };
        path.codes.iter().map(step).collect()
    }

    /// Adds the boards that beams visit on plans that may cost `limit` or less. A wide beam runs
    /// from the start, and narrow ones from each position of `best`, which they might not refind.
    pub fn explore(
        &mut self,
        searcher: &mut Searcher,
        (start, best): (Settled, &Path),
        phase: SearchPhase,
        limit: u32,
    ) -> Result<(), Cancelled> {
        for (position, spent) in self.follow(start, best, searcher.prices()) {
            let phase = if spent == 0 { phase } else { phase.shared(best.shifts().into()) };
            for (key, cost) in searcher.collect_boards(position, phase, limit - spent)?.boards {
                self.add(key, spent + cost);
            }
        }
        Ok(())
    }

    /// For each size, the `width` boards that lie on the cheapest plans costing at most `limit`.
    pub fn nearby(
        &self,
        searcher: &Searcher,
        limit: u32,
        width: usize,
    ) -> Result<Nearby, Cancelled> {
        let (prices, mut meter) = (searcher.prices(), Meter::new(searcher.control, u64::MAX));
        let mut nearby = Nearby::default();
        for keys in self.by_size.values() {
            // Queue entries: the whole plan's cost, the remaining cost, and an index into `found`.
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
                let left = with_kernel!(searcher.request.instructions, |kernel| {
                    cost_after_a_pass(kernel, key, &nearby, prices)
                });
                if let Some(left) = left {
                    offer(&mut queue, &mut found, key, left);
                }
            }
            let full = nearby.len() + width;
            while let Some(Reverse((_, left, index))) = queue.pop().filter(|_| nearby.len() < full)
            {
                let key = found[index];
                if nearby.get(&key).is_some_and(|&known| known <= left) {
                    continue;
                }
                nearby.insert(key, left);
                // A shift that clears nothing can be undone, so children are parents too.
                let grid = Grid::from_key(key);
                for shift in shift::each(shift::all(&grid)) {
                    let left = left + prices.of(1, frames::SHIFT);
                    offer(&mut queue, &mut found, grid.shifted(shift).key(), left);
                }
            }
        }
        Ok(nearby)
    }
}

/// The lowest cost to finish from a board, if its next shift must set off a pass.
fn cost_after_a_pass(
    kernel: impl Kernel,
    key: PackedGrid,
    nearby: &Nearby,
    prices: Prices,
) -> Option<u32> {
    kernel.run(
        #[inline(always)]
        || {
            let (grid, mut least) = (Grid::from_key(key), None);
            for shift in shift::each(shift::all(&grid)) {
                if !grid.is_cleared_by(shift) {
                    continue;
                }
                let mut child = grid.shifted(shift);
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
