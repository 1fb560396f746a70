//! The transposition table.

use crate::game::{Axis, Cursor};
use crate::solver::cost::Prices;
use crate::solver::grid::PackedGrid;
use crate::solver::kernel::Kernel;

/// A budget that is too small from one cursor: the budget, then three bits each for `y` and `x`.
#[derive(Clone, Copy, Default)]
struct Limit(u32);

impl Limit {
    #[inline(always)]
    fn new((cursor, budget): (Cursor, u32)) -> Self {
        let place = cursor.line(Axis::Row) << 3 | cursor.line(Axis::Column);
        Self(budget.min(u32::MAX >> 6) << 6 | place as u32)
    }

    #[inline(always)]
    fn line(self, axis: Axis) -> usize {
        (self.0 >> (3 - 3 * axis as u32) & 7) as usize
    }

    #[inline(always)]
    fn budget(self) -> u32 {
        self.0 >> 6
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Refutation {
    key: PackedGrid,
    /// The newest first. The search by shifts has no cursor, and uses only the first.
    limits: [Limit; 2],
}

/// Boards, each with a budget that is proved too small for it. Keys are whole boards, not hashes,
/// so a hit is a proof. The table starts small and grows, so that easy boards stay cheap.
pub struct TranspositionTable {
    entries: Vec<Refutation>,
    added: usize,
    max_bytes: usize,
    /// Whether a refutation from one cursor is also used for nearby cursors.
    near_cursors: bool,
}

impl TranspositionTable {
    pub fn new(max_bytes: usize, near_cursors: bool) -> Self {
        Self { entries: vec![Refutation::default(); 256], added: 0, max_bytes, near_cursors }
    }

    #[inline(always)]
    fn place(&self, key: PackedGrid) -> usize {
        key.stable_hash() as usize & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Kernel, key: PackedGrid) {
        kernel.prefetch(&self.entries[self.place(key)]);
    }

    #[inline(always)]
    pub fn covers(&self, key: PackedGrid, shifts: u32) -> bool {
        let entry = &self.entries[self.place(key)];
        entry.key == key && entry.limits[0].budget() >= shifts
    }

    /// Whether the board is refuted from some cursor with `budget` plus the walk to `cursor`.
    #[inline(always)]
    pub fn covers_near(
        &self,
        key: PackedGrid,
        (cursor, budget): (Cursor, u32),
        prices: Prices,
    ) -> bool {
        let entry = &self.entries[self.place(key)];
        let mut covered = false;
        if entry.key == key {
            for limit in entry.limits {
                let mut moves = 0;
                for axis in Axis::ALL {
                    let (apart, lines) =
                        (limit.line(axis).abs_diff(cursor.line(axis)), key.line_count(axis));
                    moves += apart.min(lines - apart) as u32;
                    // On seven rows, moving three up takes one extra frame, because Up cannot be
                    // pressed so fast.
                    moves += u32::from(axis == Axis::Row && lines == 7 && apart != 0);
                }
                let serves = self.near_cursors || moves == 0;
                covered |= serves && limit.budget() >= budget + prices.of(0, moves);
            }
        }
        covered
    }

    #[inline(always)]
    pub fn add(&mut self, key: PackedGrid, shifts: u32) {
        self.put(key, Limit(shifts << 6));
    }

    #[inline(always)]
    pub fn add_at(&mut self, key: PackedGrid, limit: (Cursor, u32)) {
        self.put(key, Limit::new(limit));
    }

    #[inline(always)]
    fn put(&mut self, key: PackedGrid, limit: Limit) {
        let place = self.place(key);
        let entry = &mut self.entries[place];
        let [latest, older] = if entry.key == key { entry.limits } else { Default::default() };
        let is_superseded = (latest.0 ^ limit.0) & 63 == 0;
        let kept = if is_superseded || older.0 > latest.0 { older } else { latest };
        *entry = Refutation { key, limits: [limit, kept] };
        self.added += 1;
        if self.added > self.entries.len() && 2 * size_of_val(&self.entries[..]) <= self.max_bytes {
            // Doubles by copying, so each entry is at its new index. The extra copy is harmless.
            self.entries.extend_from_within(..);
        }
    }
}
