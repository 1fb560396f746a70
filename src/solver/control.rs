//! Cancelling, watching and capping a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

/// Shared with a running search, to stop it and to follow its progress.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    positions: AtomicU64,
    lower_bound: AtomicU32,
    /// The positions so far, each multiplied by its [`Weight`].
    work: AtomicU64,
    /// The value of `work` at which searches start to finish early, or 0 for no cap.
    work_cap: AtomicU64,
}

/// The approximate time that one position takes in each search, relative to the beam's.
#[derive(Clone, Copy)]
pub(crate) enum Weight {
    Beam = 1,
    Exact = 4,
    Incoming = 20,
}

/// The search was cancelled before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub struct Cancelled;

impl Control {
    /// Makes the search return [`Cancelled`] within milliseconds.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The positions searched so far.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }

    /// The best lower bound proved so far, in the objective's unit.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound.load(Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub(crate) fn count_positions(&self, positions: u64, weight: Weight) {
        self.positions.fetch_add(positions, Relaxed);
        self.work.fetch_add(positions * weight as u64, Relaxed);
    }

    /// The positions so far times their weights, which is the unit of a budget.
    pub(crate) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// Sets one cap for all the searches from now on, in positions times their weights.
    pub(crate) fn set_budget(&self, work: u64) {
        self.work_cap.store(self.work().saturating_add(work), Relaxed);
    }

    /// Whether the cap of `set_budget` is reached. A search then runs only its cheapest part.
    pub(crate) fn is_over_budget(&self) -> bool {
        (1..=self.work()).contains(&self.work_cap.load(Relaxed))
    }

    pub(super) fn report_lower_bound(&self, bound: u32) {
        self.lower_bound.store(bound, Relaxed);
    }
}

/// The search ran out of positions, or was cancelled; [`Control::check`] tells which.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halted;

/// Counts one thread's positions against a cap.
pub(super) struct Meter<'a> {
    pub control: &'a Control,
    pub left: u64,
    unreported: u64,
    weight: Weight,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, cap: u64) -> Self {
        Self { control, left: cap, unreported: 0, weight: Weight::Exact }
    }

    /// A meter for a beam, which caps itself.
    pub fn of_beam(control: &'a Control) -> Self {
        Self { control, left: u64::MAX, unreported: 0, weight: Weight::Beam }
    }

    #[inline(always)]
    pub fn spend(&mut self, positions: u32) -> Result<(), Halted> {
        self.left = self.left.checked_sub(positions.into()).ok_or(Halted)?;
        self.unreported += u64::from(positions);
        if self.unreported >= 1 << 14 {
            self.report();
            self.control.check().map_err(|Cancelled| Halted)?;
        }
        Ok(())
    }

    fn report(&mut self) {
        self.control.count_positions(std::mem::take(&mut self.unreported), self.weight);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
