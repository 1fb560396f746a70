//! The most promising children of one board size.

use crate::solver::shift::ShiftCode;

/// Sort key of an unbuilt child: its score in the high 32 bits, then its parent and shift. No two
/// keys are equal, so every machine ranks them alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChildKey(u64);

impl ChildKey {
    #[inline(always)]
    pub fn new(score: u32, parent: usize, shift: ShiftCode) -> Self {
        Self(u64::from(score) << 32 | (parent as u64) << 5 | u64::from(shift.0))
    }

    pub fn parent(self) -> usize {
        (self.0 as u32 >> 5) as usize
    }

    pub fn shift(self) -> ShiftCode {
        ShiftCode(self.0 as u8 & 31)
    }
}

/// Keeps the `capacity` lowest of the candidates that it is offered.
#[derive(Clone)]
pub struct Shortlist {
    candidates: Vec<ChildKey>,
    capacity: usize,
    cutoff: ChildKey,
}

impl Shortlist {
    pub fn new(capacity: usize) -> Self {
        Self { candidates: Vec::new(), capacity, cutoff: ChildKey(u64::MAX) }
    }

    #[inline(always)]
    pub fn offer(&mut self, candidate: ChildKey) {
        if candidate < self.cutoff {
            self.candidates.push(candidate);
            if self.candidates.len() >= 2 * self.capacity {
                self.trim();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    fn trim(&mut self) {
        if self.candidates.len() > self.capacity {
            self.cutoff = *self.candidates.select_nth_unstable(self.capacity).1;
            self.candidates.truncate(self.capacity);
        }
    }

    /// The candidates, best first.
    pub fn ranked(mut self) -> Vec<ChildKey> {
        self.trim();
        self.candidates.sort_unstable();
        self.candidates
    }
}
