//! Combines the two-axis bound and the untouched-lines bound, for one budget.

use super::recipe_set::{RecipeSet, window};
use super::rectangles::{ColumnsByRows, LineSet, Rectangles};
use crate::game::{Axis, frames};
use crate::solver::cost::Prices;
use crate::solver::grid::Grid;
use crate::solver::kernel::{Kernel, Peaks};
use crate::solver::shift;

/// The most cookies of each kind in any row, and in any column.
#[inline(always)]
pub fn peaks(kernel: impl Kernel, grid: &Grid) -> [Peaks; 2] {
    [kernel.peaks(&grid.planes[0]), kernel.peaks(&grid.planes[1])]
}

/// The recipes that fit a budget, given the counts in a board's lines along one axis.
///
/// A shift does not change the counts in the lines parallel to it, so one filter serves all of a
/// board's shifts along an axis, and each is then tested with a few vector instructions.
#[derive(Clone, Copy)]
pub struct BudgetFilter<K: Kernel> {
    kernel: K,
    axis: Axis,
    /// For each number of shifts along the axis, the recipes that the rest of the budget finishes.
    recipes: K::Vector,
    rest: Rest<K>,
}

/// The data for finding how many shifts across the axis the budget has room for.
#[derive(Clone, Copy)]
enum Rest<K: Kernel> {
    Shifts(usize),
    /// The recipes that each number of shifts across completes, and that each total can afford.
    Cost {
        completed: K::Vector,
        affordable: [u64; 16],
    },
}

impl<K: Kernel> BudgetFilter<K> {
    /// For plans of at most `shifts`, where the lines along `axis` hold `peaks`.
    #[inline(always)]
    pub fn of_shifts(
        kernel: K,
        set: &RecipeSet,
        (axis, peaks): (Axis, Peaks),
        shifts: usize,
    ) -> Self {
        let completed = kernel.store(set.completed(kernel, axis, peaks));
        let mut recipes = [0; 8];
        for along in 0..8 {
            if along <= shifts {
                recipes[along] = completed[(shifts - along).min(7)];
            }
        }
        Self { kernel, axis, recipes: kernel.load(&recipes), rest: Rest::Shifts(shifts) }
    }

    /// For plans that cost at most `budget`, where the lines along `axis` hold `peaks`.
    #[inline(always)]
    pub fn of_cost(
        kernel: K,
        set: &RecipeSet,
        (axis, peaks): (Axis, Peaks),
        (prices, budget): (Prices, u32),
    ) -> Self {
        let mut affordable = [0; 16];
        for shifts in 0..16 {
            let least = prices.of(shifts, shifts * frames::SHIFT);
            let Some(left) = budget.checked_sub(least) else { break };
            let Some(slack) = prices.frames_for(left).checked_sub(set.floor) else { break };
            affordable[shifts as usize] = set.within_frames(slack);
        }
        let completed = set.completed(kernel, axis, peaks);
        let (words, mut recipes) = (kernel.store(completed), kernel.splat(0));
        for across in 0..8 {
            let finished =
                kernel.and(kernel.splat(words[across]), window(kernel, &affordable, across));
            recipes = kernel.or(recipes, finished);
        }
        Self { kernel, axis, recipes, rest: Rest::Cost { completed, affordable } }
    }

    /// The splits that fit a board whose crossing lines hold `peaks`, or `None` if none fits.
    #[inline(always)]
    pub fn splits(&self, set: &RecipeSet, peaks: Peaks) -> Option<Splits<K>> {
        let crossing = set.completed(self.kernel, self.axis.other(), peaks);
        let along = self.kernel.overlaps(self.recipes, crossing);
        if along == 0 { None } else { Some(Splits { along, crossing }) }
    }

    /// The mask of shifts that can start a plan with one of `splits` on a settled board.
    #[inline(always)]
    pub fn shift_mask(&self, grid: &Grid, splits: Splits<K>) -> u32 {
        Rectangles::of(grid).shift_mask(self.kernel, &self.columns_by_rows(splits))
            & shift::all(grid)
    }

    /// Calls `each` with every hitting set that one of `splits` has enough shifts for.
    #[inline(always)]
    pub fn hitting_sets(&self, grid: &Grid, splits: Splits<K>, each: impl FnMut(LineSet)) {
        Rectangles::of(grid).sets(self.kernel, grid, &self.columns_by_rows(splits), each);
    }

    #[inline(always)]
    fn columns_by_rows(&self, splits: Splits<K>) -> ColumnsByRows {
        let kernel = self.kernel;
        let (mut left, mut columns) = (splits.along, ColumnsByRows::NONE);
        while left != 0 {
            let along = left.trailing_zeros() as usize;
            left &= left - 1;
            let across = match &self.rest {
                Rest::Shifts(shifts) => shifts - along,
                Rest::Cost { completed, affordable } => {
                    let crossing = kernel.splat(kernel.store(splits.crossing)[along]);
                    let recipes = kernel.and(crossing, window(kernel, affordable, along));
                    (kernel.overlaps(recipes, *completed) | 1).ilog2() as usize
                }
            };
            match self.axis {
                Axis::Row => columns.allow(along, across),
                Axis::Column => columns.allow(across, along),
            }
        }
        columns
    }

    /// The mask of shifts that both bounds allow, on a board whose crossing lines hold `peaks`.
    #[inline(always)]
    pub fn first_shifts(&self, grid: &Grid, set: &RecipeSet, peaks: Peaks) -> u32 {
        match self.splits(set, peaks) {
            Some(splits) => self.shift_mask(grid, splits),
            None => 0,
        }
    }
}

/// The splits that the two-axis bound does not rule out.
#[derive(Clone, Copy)]
pub struct Splits<K: Kernel> {
    /// A bit for each possible number of shifts along the filter's axis.
    along: u8,
    /// Indexed by number of shifts along the axis: the recipes whose crossing lines can be
    /// completed.
    crossing: K::Vector,
}
