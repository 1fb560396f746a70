//! The stocks that a quick plan can go through, and the passes that lead to each.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::game::stock::Stock;
use crate::game::{Axis, Lines, frames};
use crate::solver::bounds::floor::{Floors, cheapest_pass};
use crate::solver::control::{Halted, Meter};

/// A pass, stored with the stock that results from it.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The index in [`Stocks::all`] of the stock before the pass.
    pub from: usize,
    pub lines: Lines,
    /// The kind of each line, lowest first.
    pub kinds: [u8; 7],
    /// The extra frames of reaching the resulting stock by this pass, over the quickest passes.
    pub delay: u32,
}

pub struct StockNode {
    pub stock: Stock,
    /// The fewest frames of passes that lead here from the root.
    pub from_root: u32,
    /// The passes that lead here, least delay first.
    pub passes: Vec<Pass>,
}

/// The graph of the stocks and passes that can empty a root stock within a horizon.
pub struct Stocks {
    /// The root first.
    pub all: Vec<StockNode>,
    pub indices: FxHashMap<Stock, usize>,
}

impl Stocks {
    /// `root` must hold no Yoshi cookie, so that the kinds of its lines identify a pass.
    pub fn new(
        root: Stock,
        horizon: u32,
        (meter, floors): (&mut Meter, &mut Floors),
    ) -> Result<Self, Halted> {
        let all = vec![StockNode { stock: root, from_root: 0, passes: Vec::new() }];
        let mut stocks = Self { all, indices: FxHashMap::from_iter([(root, 0)]) };
        // Larger stocks go first, so that each `from_root` is final before its stock is expanded.
        let (mut waiting, mut listed) = (BTreeMap::new(), 0);
        loop {
            for (index, StockNode { stock, .. }) in stocks.all.iter().enumerate().skip(listed) {
                waiting.insert((stock.width + stock.height, index), *stock);
            }
            listed = stocks.all.len();
            let Some(((_, index), stock)) = waiting.pop_last() else { break };
            for axis in Axis::ALL.into_iter().filter(|_| !stock.is_empty()) {
                stocks.add_passes((index, axis), (stock, [0; 7]), horizon, (meter, floors))?;
            }
        }
        for node in &mut stocks.all {
            node.passes.iter_mut().for_each(|pass| pass.delay -= node.from_root);
            node.passes.sort_by_key(|pass| pass.delay);
        }
        Ok(stocks)
    }

    /// Adds the passes from stock `from` that clear `kinds`, leaving `so_far`, and more lines.
    fn add_passes(
        &mut self,
        (from, axis): (usize, Axis),
        (so_far, mut kinds): (Stock, [u8; 7]),
        horizon: u32,
        (meter, floors): (&mut Meter, &mut Floors),
    ) -> Result<(), Halted> {
        meter.spend(1)?;
        let StockNode { stock, from_root, .. } = self.all[from];
        let count = stock.line_count(axis) - so_far.line_count(axis) + 1;
        for kind in 0..Stock::KINDS {
            let Some(rest) = so_far.without_line(axis, kind) else { continue };
            kinds[usize::from(count) - 1] = kind as u8;
            self.add_passes((from, axis), (rest, kinds), horizon, (meter, floors))?;

            let Some(latest) = horizon.checked_sub(floors.of(rest)) else { continue };
            if from_root + cheapest_pass(stock, axis, count) > latest {
                continue;
            }
            let index = *self.indices.entry(rest).or_insert_with(|| {
                self.all.push(StockNode { stock: rest, from_root: u32::MAX, passes: Vec::new() });
                self.all.len() - 1
            });
            let sets = 1..1u8 << stock.line_count(axis);
            for bits in sets.filter(|bits| bits.count_ones() == u32::from(count)) {
                let lines = Lines { axis, bits };
                let end = from_root + frames::pass(stock.width.into(), stock.height.into(), lines);
                if end <= latest {
                    // `delay` holds the total for now: `new` subtracts the final `from_root`.
                    self.all[index].passes.push(Pass { from, lines, kinds, delay: end });
                    self.all[index].from_root = self.all[index].from_root.min(end);
                }
            }
        }
        Ok(())
    }
}
