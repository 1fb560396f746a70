//! The perimeter bound: a table of every quick finish, built by searching backward from the end.
//!
//! A plan starts with a *run* of shifts along one axis, which ends at a pass or at a shift along
//! the other. A run keeps the board in its class. So the frames after a plan's first shift are at
//! least the fewest that any board of the class takes from the end of a run. The table holds that
//! minimum, without cursor moves, up to a horizon. A class missing from it is past the horizon.

mod backward;
mod class_table;
mod coded;
mod stocks;
#[cfg(test)]
mod tests;

use class_table::{ClassTable, Slot};
use coded::CodedBoard;
use stocks::Stocks;

use super::floor::Floors;
use crate::game::stock::Stock;
use crate::game::{Axis, frames};
use crate::solver::control::{Halted, Meter};
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::shift::{self, ShiftCode};

pub struct Perimeter {
    stocks: Stocks,
    /// The table covers finishes of at most this many frames, from the root stock to the end.
    horizon: u32,
    classes: ClassTable,
    /// The horizon's frames above the root's floor.
    pub depth: u8,
    /// The number of classes recorded, counting repeats.
    pub writes: usize,
}

impl Perimeter {
    /// The greatest depth, in frames, that fits in the class table's bytes.
    pub const MAX_DEPTH: u8 = u8::MAX - 1;

    /// Builds the table for a stock that is not dead and has no Yoshi cookie. Too few `bytes` for
    /// its classes only weaken the bound.
    pub fn new(
        kernel: impl Kernel,
        (meter, floors): (&mut Meter, &mut Floors),
        (root, depth): (Stock, u8),
        bytes: usize,
    ) -> Result<Self, Halted> {
        assert!(root.wild == 0 && depth <= Self::MAX_DEPTH);
        let horizon = floors.of(root) + u32::from(depth);
        let stocks = Stocks::new(root, horizon, (meter, floors))?;
        let (classes, writes) =
            backward::fill(kernel, meter, (&stocks, horizon), ClassTable::new(bytes))?;
        Ok(Self { stocks, horizon, classes, depth, writes })
    }

    pub fn covers(&self, stock: Stock) -> bool {
        self.stocks.indices.contains_key(&stock)
    }

    /// Bounds for a settled board and its children in `mask`. `None` if its stock is not covered.
    #[inline(always)]
    pub fn lookup(&self, kernel: impl Kernel, grid: &Grid, mask: u32) -> Option<PerimeterBounds> {
        let from_root = self.stocks.all[*self.stocks.indices.get(&grid.stock())?].from_root;
        let board = CodedBoard::of(grid);
        let (mut own, mut crossing) = ([Slot::default(); 2], [Slot::default(); 32]);
        let mut clearing = 0;
        for axis in Axis::ALL {
            let crossings = board.crossings(axis);
            own[axis.other() as usize] = self.classes.locate(kernel, crossings.before());
            for shift in shift::each(mask & shift::of_axis(axis)) {
                crossing[usize::from(shift.0 & 31)] =
                    self.classes.locate(kernel, crossings.after(shift));
            }
            clearing |= u32::from(crossings.clearing) << (16 * axis as u32);
        }
        let beyond = self.horizon + 1 - from_root;
        let least = |slot| beyond.saturating_sub(self.classes.read(slot).into());
        let mut lookup =
            PerimeterBounds { own: [least(own[0]), least(own[1])], crossing: [0; 32], clearing };
        for shift in shift::each(mask) {
            let number = usize::from(shift.0 & 31);
            lookup.crossing[number] = least(crossing[number]);
        }
        Some(lookup)
    }
}

/// Lower bounds on the frames that remain after a shift, for one board and its children.
pub struct PerimeterBounds {
    own: [u32; 2],
    crossing: [u32; 32],
    clearing: u32,
}

impl PerimeterBounds {
    /// The bound after any shift along `axis`, or after a run of them with no pass before its end.
    #[inline(always)]
    pub fn after(&self, axis: Axis) -> u32 {
        self.own[axis as usize]
    }

    /// The mask of shifts that may follow `shift` with `frames_left`: all, if it sets off a pass.
    #[inline(always)]
    pub fn next_shifts(&self, shift: ShiftCode, frames_left: u32) -> u32 {
        let along = shift::of_axis(shift.axis());
        let fits = |least: u32| u32::from(frames::SHIFT + least <= frames_left).wrapping_neg();
        let clears = (self.clearing >> shift.0 & 1).wrapping_neg();
        let (run, crossing) = (self.after(shift.axis()), self.crossing[usize::from(shift.0 & 31)]);
        clears | along & fits(run) | !along & fits(crossing)
    }
}
