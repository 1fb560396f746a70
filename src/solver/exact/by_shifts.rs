//! The search for a plan of at most so many shifts.

use super::sleep::Sleep;
use super::{Prover, last_shifts};
use crate::game::Axis;
use crate::solver::bounds::{self, Allowance, RecipeSet};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::{Techniques, turn};

impl<K: Kernel> Prover<'_, K> {
    /// Settles the board that a clearing turn made, and searches what is left.
    #[inline(always)]
    pub(super) fn enter_after_shift(
        &mut self,
        mut grid: Grid,
        shifts: usize,
    ) -> Result<bool, Halted> {
        grid.settle(|_, _| ());
        Ok(grid.is_empty() || self.enter_by_shifts(&grid, shifts)?)
    }

    /// Searches a board of a new size, where no turn sleeps.
    pub(super) fn enter_by_shifts(&mut self, grid: &Grid, shifts: usize) -> Result<bool, Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                if shifts == 0 {
                    return Ok(false);
                }
                let Some(recipes) = self.cookbook.recipe_set(grid.stock()) else {
                    return Ok(false);
                };
                if self.refuted.covers(grid.key(), shifts as u32) {
                    return Ok(false);
                }
                let found = self.expand_by_shifts(grid, &recipes, (shifts, turn::all(grid)))?;
                if !found && self.sees_all() {
                    self.refuted.add(grid.key(), shifts as u32);
                }
                Ok(found)
            },
        )
    }

    fn expand_by_shifts(
        &mut self,
        grid: &Grid,
        recipes: &RecipeSet,
        (shifts, awake): (usize, u32),
    ) -> Result<bool, Halted> {
        let kernel = self.kernel;
        kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(1)?;
                let [rows, columns] = bounds::peaks(kernel, grid);
                let allowance = Allowance::of_shifts(kernel, recipes, (Axis::Row, rows), shifts);
                let Some(splits) = allowance.splits(recipes, columns) else { return Ok(false) };

                let Techniques { untouched_lines, lookahead, .. } = self.request.techniques;
                if untouched_lines && lookahead && last_shifts::suits(grid, shifts) {
                    let mut sets = self.spare_sets.pop().unwrap_or_default();
                    sets.resize(last_shifts::MOST_SETS, Default::default());
                    let mut count = 0;
                    allowance.hitting_sets(grid, splits, |lines| {
                        sets[count].lines = lines;
                        count += 1;
                    });
                    let found = count > 0
                        && self.expand_last_shifts(grid, (shifts, awake), (&mut sets, count))?;
                    self.spare_sets.push(sets);
                    return Ok(found);
                }

                let turns = self.turns(grid, &allowance, splits) & awake;
                let sleep = Sleep::new(kernel, grid, turns, self.request.techniques.sleep);
                for turn in turn::each(self.own(turns)) {
                    let child = grid.turned(turn);
                    self.path.push(turn);
                    let found = if sleep.is_clearing(turn) {
                        self.enter_after_shift(child, shifts - 1)?
                    } else {
                        let left = (shifts - 1, sleep.awake_after(turn));
                        shifts > 1 && self.expand_by_shifts(&child, recipes, left)?
                    };
                    if found {
                        return Ok(true);
                    }
                    self.path.pop();
                }
                Ok(false)
            },
        )
    }
}
