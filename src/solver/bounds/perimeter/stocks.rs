//! The stocks that a quick plan can go through, and the passes that lead to each.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::game::stock::Stock;
use crate::game::{Axis, Lines, frames};
use crate::solver::bounds::floor::{Floors, cheapest_pass};
use crate::solver::control::{Halted, Meter};

/// A pass, seen from the stock that it leaves.
#[derive(Clone, Copy)]
pub struct Pass {
    /// The place in [`Stocks::all`] of the stock before it.
    pub from: usize,
    pub lines: Lines,
    /// The kind of each line, lowest first.
    pub kinds: [u8; 7],
    /// How much later it gets to its stock than the quickest passes do.
    pub delay: u32,
}

pub struct Waypoint {
    pub stock: Stock,
    /// The fewest frames of passes that lead here from the root.
    pub arrival: u32,
    /// The passes that lead here, least delay first.
    pub passes: Vec<Pass>,
}

/// Every stock and pass of any order of passes that empties a root within a horizon.
pub struct Stocks {
    /// The root first.
    pub all: Vec<Waypoint>,
    pub places: FxHashMap<Stock, usize>,
}

impl Stocks {
    /// `root` must hold no Yoshi cookie, so that a pass is known by the kinds of its lines.
    pub fn new(
        root: Stock,
        horizon: u32,
        (meter, floors): (&mut Meter, &mut Floors),
    ) -> Result<Self, Halted> {
        let all = vec![Waypoint { stock: root, arrival: 0, passes: Vec::new() }];
        let mut stocks = Self { all, places: FxHashMap::from_iter([(root, 0)]) };
        // Larger stocks go first, so that each has its final arrival before it is left.
        let (mut waiting, mut listed) = (BTreeMap::new(), 0);
        loop {
            for (place, Waypoint { stock, .. }) in stocks.all.iter().enumerate().skip(listed) {
                waiting.insert((stock.width + stock.height, place), *stock);
            }
            listed = stocks.all.len();
            let Some(((_, place), stock)) = waiting.pop_last() else { break };
            for axis in Axis::ALL.into_iter().filter(|_| !stock.is_empty()) {
                stocks.add_passes((place, axis), (stock, [0; 7]), horizon, (meter, floors))?;
            }
        }
        for waypoint in &mut stocks.all {
            waypoint.passes.iter_mut().for_each(|pass| pass.delay -= waypoint.arrival);
            waypoint.passes.sort_by_key(|pass| pass.delay);
        }
        Ok(stocks)
    }

    /// Adds the passes of the stock at `from` that start with `kinds`, which leave `so_far`.
    fn add_passes(
        &mut self,
        (from, axis): (usize, Axis),
        (so_far, mut kinds): (Stock, [u8; 7]),
        horizon: u32,
        (meter, floors): (&mut Meter, &mut Floors),
    ) -> Result<(), Halted> {
        meter.spend(1)?;
        let Waypoint { stock, arrival, .. } = self.all[from];
        let count = stock.line_count(axis) - so_far.line_count(axis) + 1;
        for kind in 0..Stock::KINDS {
            let Some(rest) = so_far.without_line(axis, kind) else { continue };
            kinds[usize::from(count) - 1] = kind as u8;
            self.add_passes((from, axis), (rest, kinds), horizon, (meter, floors))?;

            let Some(latest) = horizon.checked_sub(floors.of(rest)) else { continue };
            if arrival + cheapest_pass(stock, axis, count) > latest {
                continue;
            }
            let place = *self.places.entry(rest).or_insert_with(|| {
                self.all.push(Waypoint { stock: rest, arrival: u32::MAX, passes: Vec::new() });
                self.all.len() - 1
            });
            let sets = 1..1u8 << stock.line_count(axis);
            for bits in sets.filter(|bits| bits.count_ones() == u32::from(count)) {
                let lines = Lines { axis, bits };
                let end = arrival + frames::pass(stock.width.into(), stock.height.into(), lines);
                if end <= latest {
                    // It becomes a delay once the stock's arrival is known.
                    self.all[place].passes.push(Pass { from, lines, kinds, delay: end });
                    self.all[place].arrival = self.all[place].arrival.min(end);
                }
            }
        }
        Ok(())
    }
}
