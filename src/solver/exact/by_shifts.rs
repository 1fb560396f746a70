//! The search for a plan within a number of shifts.

use super::sleep::Sleep;
use super::{Prover, last_shifts};
use crate::game::Axis;
use crate::solver::Techniques;
use crate::solver::bounds::{self, BudgetFilter, RecipeSet};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::shift::{self, ShiftCode};

impl Prover<'_> {
    /// Searches the root or a board just after a pass, where the sleep set is empty.
    pub(super) fn enter_by_shifts(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid,
        shifts: usize,
    ) -> Result<bool, Halted> {
        kernel.run(
            #[inline(always)]
            || {
                if shifts == 0 {
                    return Ok(false);
                }
                let Some(recipes) = self.tables.cache.recipe_set(grid.stock()) else {
                    return Ok(false);
                };
                if self.tables.refuted.covers(grid.key(), shifts as u32) {
                    return Ok(false);
                }
                let found =
                    self.expand_by_shifts(kernel, grid, &recipes, (shifts, shift::all(grid)))?;
                if !found && self.sees_all() {
                    self.tables.refuted.add(grid.key(), shifts as u32);
                }
                Ok(found)
            },
        )
    }

    fn expand_by_shifts(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid,
        recipes: &RecipeSet,
        (shifts, awake): (usize, u32),
    ) -> Result<bool, Halted> {
        kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(1)?;
                let [rows, columns] = bounds::peaks(kernel, grid);
                let filter = BudgetFilter::of_shifts(kernel, recipes, (Axis::Row, rows), shifts);
                let Some(splits) = filter.splits(recipes, columns) else { return Ok(false) };

                let Techniques { untouched_lines, lookahead, .. } = self.request.techniques;
                if untouched_lines && lookahead && last_shifts::applies_to(grid, shifts) {
                    let mut sets = self.spare_sets.pop().unwrap_or_default();
                    sets.resize(last_shifts::MAX_SETS, Default::default());
                    let count = last_shifts::list(grid, &filter, splits, &mut sets);
                    let (left, listed) = ((shifts, awake), (&mut sets[..], count));
                    let found = count > 0 && self.expand_last_shifts(kernel, grid, left, listed)?;
                    self.spare_sets.push(sets);
                    return Ok(found);
                }

                let mask = self.shift_mask(grid, &filter, splits) & awake;
                self.search_children(
                    kernel,
                    grid,
                    (shifts, mask),
                    #[inline(always)]
                    |prover, child, _, left| prover.expand_by_shifts(kernel, child, recipes, left),
                )
            },
        )
    }

    /// Tries each shift in `mask`. For a child that sets off no pass, calls `expand` with the
    /// child, its shift, the number of shifts left and the mask of shifts not in its sleep set.
    #[inline(always)]
    pub(super) fn search_children(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid,
        (shifts, mask): (usize, u32),
        mut expand: impl FnMut(&mut Self, &Grid, ShiftCode, (usize, u32)) -> Result<bool, Halted>,
    ) -> Result<bool, Halted> {
        let sleep = Sleep::new(kernel, grid, mask, self.request.techniques.sleep);
        for shift in shift::each(self.own(mask)) {
            let mut child = grid.shifted(shift);
            self.path.push(shift);
            let found = if sleep.is_clearing(shift) {
                child.settle(|_, _| ());
                child.is_empty() || self.enter_by_shifts(kernel, &child, shifts - 1)?
            } else {
                shifts > 1 && expand(self, &child, shift, (shifts - 1, sleep.awake_after(shift)))?
            };
            if found {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}
