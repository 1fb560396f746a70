//! The counts bound: the fewest frames that a stock's passes can take, or that it is dead.

use rustc_hash::FxHashMap;

use crate::game::stock::Stock;
use crate::game::{Axis, Lines, frames};

/// The floor of a stock that cannot be emptied. Any sum with it exceeds every real cost.
pub const DEAD: u32 = 0x4000;

/// Indexed by axis and `n`: the lowest floor left after removing `n` lines. Index 0 is the stock's
/// floor.
type AfterLines = [[u16; 8]; 2];

/// The frames of a pass of `count` lines in the cheapest places: low rows, or columns on the right.
pub fn cheapest_pass(stock: Stock, axis: Axis, count: u8) -> u32 {
    let first = if axis == Axis::Row { 0 } else { stock.width - count };
    let lines = Lines { axis, bits: ((1 << count) - 1) << first };
    frames::pass(stock.width.into(), stock.height.into(), lines)
}

#[derive(Default)]
pub struct Floors(FxHashMap<Stock, AfterLines>);

impl Floors {
    pub fn of(&mut self, stock: Stock) -> u32 {
        self.after_lines(stock)[0][0].into()
    }

    /// The floor of `stock` if its first pass includes the line whose removal leaves `rest`.
    pub fn starting_with(&mut self, stock: Stock, axis: Axis, rest: Stock) -> u32 {
        let after_more = self.after_lines(rest)[axis as usize];
        cheapest_start(stock, axis, &after_more)
    }

    fn after_lines(&mut self, stock: Stock) -> AfterLines {
        if stock.is_empty() {
            return [[0; 8]; 2];
        }
        let mut after = [[DEAD as u16; 8]; 2];
        if stock.strands_a_cookie() {
            return after;
        }
        let stock = stock.sorted();
        if let Some(&known) = self.0.get(&stock) {
            return known;
        }
        let mut floor = DEAD;
        for axis in Axis::ALL {
            let after_some = &mut after[axis as usize][1..];
            for rest in (0..Stock::KINDS).filter_map(|kind| stock.without_line(axis, kind)) {
                for (best, more) in after_some.iter_mut().zip(self.after_lines(rest)[axis as usize])
                {
                    *best = more.min(*best);
                }
            }
            floor = floor.min(cheapest_start(stock, axis, after_some));
        }
        (after[0][0], after[1][0]) = (floor as u16, floor as u16);
        self.0.insert(stock, after);
        after
    }
}

/// The fewest frames with a first pass along `axis`, given the floors after 1, 2 and more lines.
fn cheapest_start(stock: Stock, axis: Axis, floors_after: &[u16]) -> u32 {
    (1..=stock.line_count(axis))
        .zip(floors_after.iter().map(|&floor| u32::from(floor)))
        .filter(|&(_, floor)| floor < DEAD)
        .fold(DEAD, |best, (count, floor)| best.min(cheapest_pass(stock, axis, count) + floor))
}
