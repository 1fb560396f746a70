//! Boards that no shifts can empty, whatever their layout.

use rustc_hash::FxHashSet;

use super::{Board, Cookie};

/// A board's size and counts, with its layout forgotten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stock {
    width: u8,
    height: u8,
    wild: u8,
    /// Ordinary kinds, fewest first, because their names do not matter.
    kinds: [u8; Cookie::ALL.len()],
}

impl Stock {
    /// Takes a line of `kind`. Yoshi cookies only fill it up: keeping one is never worse.
    fn take(mut self, kind: usize, length: u8) -> Option<Self> {
        let ordinary = self.kinds[kind].min(length);
        self.wild = self.wild.checked_sub(length - ordinary)?;
        self.kinds[kind] -= ordinary;
        self.kinds.sort_unstable();
        (length >= 2).then_some(self)
    }

    fn can_be_emptied(self, tried: &mut FxHashSet<Self>) -> bool {
        let Self { width, height, .. } = self;
        if width == 0 || height == 0 {
            return true;
        }
        // Each lone cookie needs a Yoshi cookie for company.
        let lone = self.kinds.iter().filter(|&&count| count == 1).count();
        if lone > usize::from(self.wild) || !tried.insert(self) {
            return false;
        }
        let without_row = Self { height: height - 1, ..self };
        let without_column = Self { width: width - 1, ..self };
        (0..self.kinds.len())
            .rev()
            .flat_map(|kind| [without_row.take(kind, width), without_column.take(kind, height)])
            .flatten()
            .any(|rest| rest.can_be_emptied(tried))
    }
}

impl Board {
    /// Whether its counts of each kind cannot be cut into whole lines that empty it. Only incoming
    /// cookies can rescue a dead board. One that is not dead may still have no solution.
    pub fn is_dead(&self) -> bool {
        let mut kinds = self.counts();
        let wild = std::mem::take(&mut kinds[Cookie::Yoshi.number()]);
        kinds.sort_unstable();
        let stock = Stock { width: self.width() as u8, height: self.height() as u8, wild, kinds };
        !stock.can_be_emptied(&mut FxHashSet::default())
    }
}
