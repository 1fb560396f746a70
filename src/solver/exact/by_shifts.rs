//! The search for a plan of at most so many shifts.

use super::sleep::Sleep;
use super::{Prover, last_shifts};
use crate::game::Axis;
use crate::solver::Techniques;
use crate::solver::bounds::{self, Allowance, RecipeSet};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::turn::{self, Turn};

impl<K: Kernel> Prover<'_, K> {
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
                    let count = last_shifts::list(grid, &allowance, splits, &mut sets);
                    let found = count > 0
                        && self.expand_last_shifts(grid, (shifts, awake), (&mut sets, count))?;
                    self.spare_sets.push(sets);
                    return Ok(found);
                }

                let turns = self.turns(grid, &allowance, splits) & awake;
                self.search_children(
                    grid,
                    (shifts, turns),
                    #[inline(always)]
                    |prover, child, _, left| prover.expand_by_shifts(child, recipes, left),
                )
            },
        )
    }

    /// Tries each of `turns`. A child that sets off no pass goes to `expand`, with its turn, and
    /// with the shifts left and the turns that are awake there.
    #[inline(always)]
    pub(super) fn search_children(
        &mut self,
        grid: &Grid,
        (shifts, turns): (usize, u32),
        mut expand: impl FnMut(&mut Self, &Grid, Turn, (usize, u32)) -> Result<bool, Halted>,
    ) -> Result<bool, Halted> {
        let sleep = Sleep::new(self.kernel, grid, turns, self.request.techniques.sleep);
        for turn in turn::each(self.own(turns)) {
            let mut child = grid.turned(turn);
            self.path.push(turn);
            let found = if sleep.is_clearing(turn) {
                child.settle(|_, _| ());
                child.is_empty() || self.enter_by_shifts(&child, shifts - 1)?
            } else {
                shifts > 1 && expand(self, &child, turn, (shifts - 1, sleep.awake_after(turn)))?
            };
            if found {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}
