//! Sleep sets: skips plans that only reorder other plans.
//!
//! Parallel shifts commute unless one of them sets off a pass. A shift *sleeps* (is skipped) if it
//! could have come one step sooner, where it was already searched or ruled out.

use crate::game::Axis;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::shift::{self, ShiftCode};

/// The masks of a board's shifts from which each child's sleep set is computed.
pub struct Sleep {
    all: u32,
    /// The shifts that may sleep: all, or none if the technique is off.
    sleepy: u32,
    /// The shifts that are searched, lowest first. The others are ruled out.
    searched: u32,
    /// The shifts that set off a pass.
    clearing: u32,
}

impl Sleep {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, grid: &Grid, searched: u32, is_on: bool) -> Self {
        let (all, mut clearing) = (shift::all(grid), 0);
        for axis in Axis::ALL {
            // Only a crossing line that lacks one cookie can be completed.
            let crossing = kernel.peaks(&grid.planes[axis.other() as usize]);
            if searched & shift::of_axis(axis) != 0 && crossing.reach(grid.line_count(axis) - 1) {
                for shift in shift::each(all & shift::of_axis(axis)) {
                    clearing |= u32::from(grid.is_cleared_by(shift)) << shift.0;
                }
            }
        }
        Self { all, sleepy: if is_on { all } else { 0 }, searched, clearing }
    }

    #[inline(always)]
    pub fn is_clearing(&self, shift: ShiftCode) -> bool {
        self.clearing & shift.bit() != 0
    }

    /// The mask of shifts that do not sleep after `shift`, which sets off no pass.
    #[inline(always)]
    pub fn awake_after(&self, shift: ShiftCode) -> u32 {
        let ruled_out = !self.searched | (shift.bit() - 1);
        let commuting = shift::of_axis(shift.axis()) & !self.clearing & !shift.line();
        let undo = shift.line() ^ shift.bit();
        self.all & !((ruled_out & commuting | undo) & self.sleepy)
    }
}
