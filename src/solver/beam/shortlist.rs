//! The most promising children of one board size.

use crate::solver::turn::Turn;

/// A child that is not built yet: its score, then its parent and turn, so that no two are equal
/// and every machine ranks them alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u64);

impl Candidate {
    #[inline(always)]
    pub fn new(score: u32, parent: usize, turn: Turn) -> Self {
        Self(u64::from(score) << 32 | (parent as u64) << 5 | u64::from(turn.0))
    }

    pub fn parent(self) -> usize {
        (self.0 as u32 >> 5) as usize
    }

    pub fn turn(self) -> Turn {
        Turn(self.0 as u8 & 31)
    }
}

/// Keeps the `room` lowest of the candidates that it is offered.
#[derive(Clone)]
pub struct Shortlist {
    candidates: Vec<Candidate>,
    room: usize,
    cutoff: Candidate,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { candidates: Vec::new(), room, cutoff: Candidate(u64::MAX) }
    }

    #[inline(always)]
    pub fn offer(&mut self, candidate: Candidate) {
        if candidate < self.cutoff {
            self.candidates.push(candidate);
            if self.candidates.len() >= 2 * self.room {
                self.trim();
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    fn trim(&mut self) {
        if self.candidates.len() > self.room {
            self.cutoff = *self.candidates.select_nth_unstable(self.room).1;
            self.candidates.truncate(self.room);
        }
    }

    /// The candidates, best first.
    pub fn ranked(mut self) -> Vec<Candidate> {
        self.trim();
        self.candidates.sort_unstable();
        self.candidates
    }
}
