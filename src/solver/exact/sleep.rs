//! Skips plans that only reorder others.
//!
//! Parallel shifts commute unless one of them sets off a pass. A turn is put to *sleep* where a
//! plan that took it could have taken it one step sooner, at a place where it is ruled out.

use crate::game::Axis;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::turn::{self, Turn};

/// What a board's children need to know of their siblings.
pub struct Sleep {
    all: u32,
    /// The turns that may be put to sleep.
    sleepy: u32,
    /// The turns that are searched, lowest first. The others are ruled out.
    searched: u32,
    /// The turns that set off a pass.
    clearing: u32,
}

impl Sleep {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, grid: &Grid, searched: u32, is_on: bool) -> Self {
        let (all, mut clearing) = (turn::all(grid), 0);
        for axis in Axis::ALL {
            // Only a crossing line that lacks one cookie can be completed.
            let crossing = kernel.peaks(&grid.planes[axis.other() as usize]);
            if searched & turn::of_axis(axis) != 0 && crossing.reach(grid.line_count(axis) - 1) {
                for turn in turn::each(all & turn::of_axis(axis)) {
                    clearing |= u32::from(grid.is_cleared_by(turn)) << turn.0;
                }
            }
        }
        Self { all, sleepy: if is_on { all } else { 0 }, searched, clearing }
    }

    #[inline(always)]
    pub fn is_clearing(&self, turn: Turn) -> bool {
        self.clearing & turn.bit() != 0
    }

    /// The turns worth taking after `turn`, which sets off no pass.
    #[inline(always)]
    pub fn awake_after(&self, turn: Turn) -> u32 {
        let ruled_out = !self.searched | (turn.bit() - 1);
        let commuting = turn::of_axis(turn.axis()) & !self.clearing & !turn.line();
        let undo = turn.line() ^ turn.bit();
        self.all & !((ruled_out & commuting | undo) & self.sleepy)
    }
}
