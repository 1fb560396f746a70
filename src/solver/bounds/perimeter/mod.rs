//! The perimeter bound: a table of every quick way to finish, made by playing backward.
//!
//! A plan starts with a *run* of shifts along one axis, which ends at a pass or at a shift along
//! the other. A run keeps the board in its class. So the frames after a plan's first shift are at
//! least the fewest that any board of the class takes from the end of a run. The table holds those,
//! up to a horizon and leaving out the cursor's walks; a class that it lacks is past the horizon.

mod backward;
mod coded;
mod sketch;
mod stocks;
#[cfg(test)]
mod tests;

use coded::CodedBoard;
use sketch::{Place, Sketch};
use stocks::Stocks;

use super::floor::Floors;
use crate::game::stock::Stock;
use crate::game::{Axis, frames};
use crate::solver::control::{Halted, Meter};
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::turn::{self, Turn};

pub struct Perimeter {
    stocks: Stocks,
    /// The most frames, from the root stock to the end, of the finishes that it holds.
    horizon: u32,
    sketch: Sketch,
    /// The horizon's frames above the root's floor.
    pub depth: u8,
    /// How many classes it took in, counting repeats.
    pub notes: usize,
}

impl Perimeter {
    /// The most frames deep that the sketch's bytes can tell.
    pub const DEEPEST: u8 = u8::MAX - 1;

    /// The table for a stock that is not dead and has no Yoshi cookie. Too few `bytes` for its
    /// classes only weaken it.
    pub fn new(
        kernel: impl Kernel,
        (meter, floors): (&mut Meter, &mut Floors),
        (root, depth): (Stock, u8),
        bytes: usize,
    ) -> Result<Self, Halted> {
        assert!(root.wild == 0 && depth <= Self::DEEPEST);
        let horizon = floors.of(root) + u32::from(depth);
        let stocks = Stocks::new(root, horizon, (meter, floors))?;
        let (sketch, notes) =
            backward::fill(kernel, meter, (&stocks, horizon), Sketch::new(bytes))?;
        Ok(Self { stocks, horizon, sketch, depth, notes })
    }

    pub fn knows(&self, stock: Stock) -> bool {
        self.stocks.places.contains_key(&stock)
    }

    /// What it says of a settled board and of the boards after `turns`, if it knows the stock.
    #[inline(always)]
    pub fn outlook(&self, kernel: impl Kernel, grid: &Grid, turns: u32) -> Option<Outlook> {
        let arrival = self.stocks.all[*self.stocks.places.get(&grid.stock())?].arrival;
        let board = CodedBoard::of(grid);
        let (mut own, mut crossing) = ([Place::default(); 2], [Place::default(); 32]);
        let mut clearing = 0;
        for axis in Axis::ALL {
            let crossings = board.crossings(axis);
            own[axis.other() as usize] = self.sketch.locate(kernel, crossings.before());
            for turn in turn::each(turns & turn::of_axis(axis)) {
                crossing[usize::from(turn.0 & 31)] =
                    self.sketch.locate(kernel, crossings.after(turn));
            }
            clearing |= u32::from(crossings.clearing) << (16 * axis as u32);
        }
        let beyond = self.horizon + 1 - arrival;
        let least = |place| beyond.saturating_sub(self.sketch.read(place).into());
        let mut outlook =
            Outlook { own: [least(own[0]), least(own[1])], crossing: [0; 32], clearing };
        for turn in turn::each(turns) {
            let number = usize::from(turn.0 & 31);
            outlook.crossing[number] = least(crossing[number]);
        }
        Some(outlook)
    }
}

/// The fewest frames that are left after a shift, for one board and its children.
pub struct Outlook {
    own: [u32; 2],
    crossing: [u32; 32],
    clearing: u32,
}

impl Outlook {
    /// After any shift of this board along `axis`, or any run of them that sets off no pass sooner.
    #[inline(always)]
    pub fn after(&self, axis: Axis) -> u32 {
        self.own[axis as usize]
    }

    /// The turns that may follow `turn` with `frames_left` after it. Past a pass, any may.
    #[inline(always)]
    pub fn next_turns(&self, turn: Turn, frames_left: u32) -> u32 {
        let along = turn::of_axis(turn.axis());
        let fits = |least: u32| u32::from(frames::SHIFT + least <= frames_left).wrapping_neg();
        let clears = (self.clearing >> turn.0 & 1).wrapping_neg();
        let (run, crossing) = (self.after(turn.axis()), self.crossing[usize::from(turn.0 & 31)]);
        clears | along & fits(run) | !along & fits(crossing)
    }
}
