//! The transposition table.

use crate::solver::grid::Key;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Entry {
    key: Key,
    budget: u32,
}

/// Positions with a budget that is proved too small for them. Keys are whole boards, not hashes,
/// so a hit is a proof. It starts small and grows, so that easy boards pay nothing for it.
pub struct Refuted {
    entries: Vec<Entry>,
    added: usize,
    most_bytes: usize,
}

impl Refuted {
    pub fn new(most_bytes: usize) -> Self {
        Self { entries: vec![Entry::default(); 256], added: 0, most_bytes }
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        key.scrambled() as usize & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub fn covers(&self, key: Key, budget: u32) -> bool {
        let entry = &self.entries[self.place(key)];
        entry.key == key && entry.budget >= budget
    }

    #[inline(always)]
    pub fn add(&mut self, key: Key, budget: u32) {
        let place = self.place(key);
        self.entries[place] = Entry { key, budget };
        self.added += 1;
        if self.added > self.entries.len() && 2 * size_of_val(&self.entries[..]) <= self.most_bytes
        {
            // Each entry belongs at its old place or in the copy; the stray twin is still true.
            self.entries.extend_from_within(..);
        }
    }
}
