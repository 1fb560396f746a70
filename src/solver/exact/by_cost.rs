//! The search for a plan within a cost in shifts and frames, cursor included.

use super::Prover;
use crate::game::{Axis, Cursor, frames};
use crate::solver::bounds::{self, Allowance, Menu};
use crate::solver::control::Halted;
use crate::solver::cost::Prices;
use crate::solver::grid::Grid;
use crate::solver::kernel::{Kernel, Peaks};
use crate::solver::turn;

/// A settled board that the bounds have let through.
struct Node {
    grid: Grid,
    cursor: Cursor,
    peaks: [Peaks; 2],
    budget: u32,
    /// The turns that no bound rules out.
    turns: u32,
}

impl<K: Kernel> Prover<'_, K> {
    /// Searches a board of a new size.
    pub(super) fn enter_by_cost(
        &mut self,
        grid: &Grid,
        cursor: Cursor,
        prices: Prices,
        budget: u32,
    ) -> Result<bool, Halted> {
        let kernel = self.kernel;
        kernel.run(
            #[inline(always)]
            || {
                let Some(menu) = self.cookbook.menu(grid.stock()) else { return Ok(false) };
                let peaks @ [rows, columns] = bounds::peaks(kernel, grid);
                if budget < least_cost(&menu, prices) {
                    return Ok(false);
                }
                let allowance =
                    Allowance::of_cost(kernel, &menu, (Axis::Row, rows), (prices, budget));
                let Some(splits) = allowance.splits(&menu, columns) else { return Ok(false) };
                let turns = self.turns(grid, &allowance, splits);
                let node = Node { grid: *grid, cursor, peaks, budget, turns };
                Ok(turns != 0 && self.expand_by_cost(&node, &menu, prices)?)
            },
        )
    }

    fn expand_by_cost(&mut self, node: &Node, menu: &Menu, prices: Prices) -> Result<bool, Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                let key = node.grid.key().with_cursor(node.cursor);
                if self.refuted.covers(key, node.budget) {
                    return Ok(false);
                }
                self.meter.spend(node.turns.count_ones())?;
                let found = self.try_costs(node, menu, prices, Axis::Row)?
                    || self.try_costs(node, menu, prices, Axis::Column)?;
                if !found && self.sees_all() {
                    self.refuted.add(key, node.budget);
                }
                Ok(found)
            },
        )
    }

    #[inline(always)]
    fn try_costs(
        &mut self,
        node: &Node,
        menu: &Menu,
        prices: Prices,
        axis: Axis,
    ) -> Result<bool, Halted> {
        let (grid, kernel) = (&node.grid, self.kernel);
        let (along, across) = (axis as usize, axis.other() as usize);
        // By the frames that a turn takes, which vary only with the walk.
        let mut allowances = [None; 8];

        for turn in turn::each(self.own(node.turns) & turn::of_axis(axis)) {
            let mut cursor = node.cursor;
            let frames = turn.walk(grid, &mut cursor);
            let Some(budget) = node.budget.checked_sub(prices.of(1, frames)) else { continue };
            let mut peaks = node.peaks;
            peaks[across] = kernel.peaks(&grid.crossing_after(turn));

            let found = if peaks[across].reach(grid.line_count(axis)) {
                let mut child = grid.turned(turn);
                let cost = prices.of(0, child.settle_timed(&mut cursor));
                let Some(budget) = budget.checked_sub(cost) else { continue };
                self.path.push(turn);
                child.is_empty() || self.enter_by_cost(&child, cursor, prices, budget)?
            } else if budget < least_cost(menu, prices) {
                continue;
            } else {
                let allowance = match &mut allowances[frames as usize % 8] {
                    Some(allowance) => allowance,
                    unknown => unknown.insert(Allowance::of_cost(
                        kernel,
                        menu,
                        (axis, node.peaks[along]),
                        (prices, budget),
                    )),
                };
                let Some(splits) = allowance.splits(menu, peaks[across]) else { continue };
                let child = grid.turned(turn);
                let turns = self.turns(&child, allowance, splits);
                if turns == 0 {
                    continue;
                }
                self.path.push(turn);
                self.expand_by_cost(
                    &Node { grid: child, cursor, peaks, budget, turns },
                    menu,
                    prices,
                )?
            };
            if found {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}

/// A settled board needs a shift, and its passes.
#[inline(always)]
fn least_cost(menu: &Menu, prices: Prices) -> u32 {
    prices.of(1, frames::SHIFT + menu.floor)
}
