//! The search for a plan of at most so many shifts.
//!
//! Parallel shifts commute unless one of them sets off a pass, so most plans are reorderings of
//! others. A turn is put to *sleep* where a plan that took it could have taken it one step sooner,
//! at a place where it has already been ruled out.

use super::Prover;
use crate::game::Axis;
use crate::solver::bounds::{self, Allowance, Menu};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::{Kernel, Peaks};
use crate::solver::turn;

/// A settled board that the bounds have let through.
struct Node {
    grid: Grid,
    peaks: [Peaks; 2],
    shifts: usize,
    /// The turns that are neither asleep nor ruled out by a bound.
    turns: u32,
}

impl<K: Kernel> Prover<'_, K> {
    /// Searches a board of a new size, where no turn sleeps.
    pub(super) fn enter_by_shifts(&mut self, grid: &Grid, shifts: usize) -> Result<bool, Halted> {
        let kernel = self.kernel;
        kernel.run(
            #[inline(always)]
            || {
                let Some(menu) = self.cookbook.menu(grid.stock()) else { return Ok(false) };
                let peaks @ [rows, columns] = bounds::peaks(kernel, grid);
                let allowance = Allowance::of_shifts(kernel, &menu, (Axis::Row, rows), shifts);
                let turns = allowance.first_turns(grid, &menu, columns);
                if turns == 0 || shifts == 0 || self.refuted.covers(grid.key(), shifts as u32) {
                    return Ok(false);
                }
                let node = Node { grid: *grid, peaks, shifts, turns };
                let found = self.expand_by_shifts(&node, &menu)?;
                if !found && self.sees_all() {
                    self.refuted.add(grid.key(), shifts as u32);
                }
                Ok(found)
            },
        )
    }

    fn expand_by_shifts(&mut self, node: &Node, menu: &Menu) -> Result<bool, Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(node.turns.count_ones())?;
                Ok(self.try_shifts(node, menu, Axis::Row)?
                    || self.try_shifts(node, menu, Axis::Column)?)
            },
        )
    }

    #[inline(always)]
    fn try_shifts(&mut self, node: &Node, menu: &Menu, axis: Axis) -> Result<bool, Halted> {
        let turns = self.own(node.turns) & turn::of_axis(axis);
        if turns == 0 {
            return Ok(false);
        }
        let (grid, shifts) = (&node.grid, node.shifts - 1);
        let (along, across) = (axis as usize, axis.other() as usize);
        let allowance = Allowance::of_shifts(self.kernel, menu, (axis, node.peaks[along]), shifts);
        let quiet = turn::of_axis(axis) & !clearing_turns(node, axis);

        for turn in turn::each(turns) {
            let found = if quiet & turn.bit() == 0 {
                let mut child = grid.turned(turn);
                child.settle(|_, _| ());
                self.path.push(turn);
                child.is_empty() || (shifts > 0 && self.enter_by_shifts(&child, shifts)?)
            } else if shifts == 0 {
                continue;
            } else {
                let mut peaks = node.peaks;
                peaks[across] = self.kernel.peaks(&grid.crossing_after(turn));
                let Some(splits) = allowance.splits(menu, peaks[across]) else { continue };
                let ruled_out = !node.turns | (turn.bit() - 1);
                let undo = turn.line() ^ turn.bit();
                let asleep = ruled_out & quiet & !turn.line() | undo;
                let child = grid.turned(turn);
                let turns = allowance.turns(&child, splits) & !asleep;
                if turns == 0 {
                    continue;
                }
                self.path.push(turn);
                self.expand_by_shifts(&Node { grid: child, peaks, shifts, turns }, menu)?
            };
            if found {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}

/// The turns along `axis` that set off a pass. Only a crossing line that lacks one cookie can.
#[inline(always)]
fn clearing_turns(node: &Node, axis: Axis) -> u32 {
    let mut clearing = 0;
    if node.peaks[axis.other() as usize].reach(node.grid.line_count(axis) - 1) {
        for turn in turn::each(turn::all(&node.grid) & turn::of_axis(axis)) {
            clearing |= u32::from(node.grid.is_cleared_by(turn)) << turn.0;
        }
    }
    clearing
}
