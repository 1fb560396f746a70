//! The fewest cookies that a board's counts must leave with no new cookies, whatever its layout.

use rustc_hash::FxHashMap;

use crate::game::stock::Stock;
use crate::game::{Axis, Cookie, Lines, frames};

/// The ordinary kinds, in the order of [`Stock::kinds`].
pub const KINDS: [Cookie; Stock::KINDS] =
    [Cookie::Heart, Cookie::Flower, Cookie::Diamond, Cookie::Check, Cookie::Circle, Cookie::Shell];

/// The result of the best order of clearing whole lines from a stock. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leftover {
    /// The cookies left. No plan leaves fewer, because every pass removes whole lines.
    pub cookies: u8,
    /// The frames of clearing the lines one at a time.
    pub frames: u16,
}

/// A cache of the [`Leftover`] of every stock that a search has seen.
#[derive(Default)]
pub struct LeftoverCache(FxHashMap<u64, Leftover>);

impl LeftoverCache {
    pub fn of(&mut self, stock: Stock) -> Leftover {
        let uncut = Leftover { cookies: stock.width * stock.height, frames: 0 };
        if uncut.cookies <= 1 {
            return uncut;
        }
        let stock = stock.sorted();
        let numbers = [stock.width, stock.height, stock.wild].into_iter().chain(stock.kinds);
        let key = numbers.fold(0, |key, number| key << 6 | u64::from(number));
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let cuts = (0..Stock::KINDS).flat_map(|kind| Axis::ALL.map(|axis| (axis, kind)));
        let best = cuts.filter_map(|(axis, kind)| self.after_cut(stock, axis, kind));
        let best = best.min().unwrap_or(uncut);
        self.0.insert(key, best);
        best
    }

    /// The leftover if a line of `kind` clears first, or `None` with too few cookies for one.
    pub fn after_cut(&mut self, stock: Stock, axis: Axis, kind: usize) -> Option<Leftover> {
        let rest = self.of(stock.without_line(axis, kind)?);
        let cut = frames::pass(stock.width.into(), stock.height.into(), Lines { axis, bits: 1 });
        Some(Leftover { frames: rest.frames + cut as u16, ..rest })
    }
}
