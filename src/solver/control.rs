//! Cancelling, watching and capping a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

/// Shared with a running search, to stop it and to follow its progress.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    positions: AtomicU64,
    lower_bound: AtomicU32,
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

    pub(crate) fn count_positions(&self, positions: u64) {
        self.positions.fetch_add(positions, Relaxed);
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
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, cap: u64) -> Self {
        Self { control, left: cap, unreported: 0 }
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
        self.control.count_positions(std::mem::take(&mut self.unreported));
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
