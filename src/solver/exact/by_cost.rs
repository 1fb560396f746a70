//! The search for a plan within a cost in shifts and frames, cursor included.

use std::rc::Rc;

use super::{Prover, Tables};
use crate::game::{Axis, Cursor, frames};
use crate::solver::bounds::{self, BudgetFilter, PerimeterBounds, RecipeSet};
use crate::solver::control::Halted;
use crate::solver::cost::Prices;
use crate::solver::grid::Grid;
use crate::solver::kernel::{Kernel, Peaks};
use crate::solver::path::Settled;
use crate::solver::shift::{self, ShiftCode};

/// A settled board that the bounds have not ruled out.
pub struct Node {
    grid: Grid,
    recipes: Rc<RecipeSet>,
    cursor: Cursor,
    peaks: [Peaks; 2],
    budget: u32,
    /// The mask of shifts that no bound rules out.
    mask: u32,
}

/// A shift to search, and the node after it. `None` means that the shift empties the board.
pub type Child = (ShiftCode, Option<Node>);

impl Prover<'_> {
    pub(super) fn enter_by_cost(
        &mut self,
        kernel: impl Kernel,
        start: Settled,
        prices: Prices,
        budget: u32,
    ) -> Result<bool, Halted> {
        let node = self.admit(kernel, &start.grid, start.cursor, prices, budget);
        node.map_or(Ok(false), |node| self.expand_by_cost(kernel, &node, prices))
    }

    /// The node for a board of a new size, unless the bounds rule it out.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid,
        cursor: Cursor,
        prices: Prices,
        budget: u32,
    ) -> Option<Node> {
        let recipes = self.tables.cache.recipe_set(grid.stock())?;
        if budget < least_cost(&recipes, prices) {
            return None;
        }
        let peaks @ [rows, columns] = bounds::peaks(kernel, grid);
        let filter = BudgetFilter::of_cost(kernel, &recipes, (Axis::Row, rows), (prices, budget));
        let mask = self.shift_mask(grid, &filter, filter.splits(&recipes, columns)?);
        (mask != 0).then_some(Node { grid: *grid, recipes, cursor, peaks, budget, mask })
    }

    fn expand_by_cost(
        &mut self,
        kernel: impl Kernel,
        node: &Node,
        prices: Prices,
    ) -> Result<bool, Halted> {
        kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(node.mask.count_ones())?;
                if self.tables.perimeter.is_due_after(node.mask.count_ones()) {
                    let Tables { perimeter, cache, .. } = &mut self.tables;
                    perimeter.grow(kernel, &mut self.meter, &mut cache.floors)?;
                }
                // All the children are listed first, so that their table entries load together.
                let mut children = self.spare_children.pop().unwrap_or_default();
                self.list_children(kernel, node, prices, &mut children);
                for (shift, child) in self.own_children(&children) {
                    self.path.push(*shift);
                    let Some(child) = child else { return Ok(true) };
                    let (key, limit) = (child.grid.key(), (child.cursor, child.budget));
                    if !self.tables.refuted.covers_near(key, limit, prices) {
                        if self.expand_by_cost(kernel, child, prices)? {
                            return Ok(true);
                        }
                        if self.sees_all() {
                            self.tables.refuted.add_at(key, limit);
                        }
                    }
                    self.path.pop();
                }
                children.clear();
                self.spare_children.push(children);
                Ok(false)
            },
        )
    }

    /// The children that no bound rules out.
    #[inline(always)]
    pub(super) fn list_children(
        &mut self,
        kernel: impl Kernel,
        node: &Node,
        prices: Prices,
        into: &mut Vec<Child>,
    ) {
        // Threads divide the first levels' children by index, so all must list the same children
        // there. The perimeter can differ between threads, so it is not used there.
        let lookup = match (&self.tables.perimeter.table, self.own_index()) {
            (Some(table), None) => table.lookup(kernel, &node.grid, node.mask),
            _ => None,
        };
        for axis in Axis::ALL {
            self.list_along(kernel, (node, lookup.as_ref()), prices, axis, into);
        }
    }

    /// Lists the lines nearest the cursor first, so that a board's first visit is usually cheapest.
    #[inline(always)]
    fn list_along(
        &mut self,
        kernel: impl Kernel,
        (node, lookup): (&Node, Option<&PerimeterBounds>),
        prices: Prices,
        axis: Axis,
        into: &mut Vec<Child>,
    ) {
        let (grid, recipes) = (&node.grid, &node.recipes);
        let (along, across) = (axis as usize, axis.other() as usize);
        for (moves, mask) in (0..).zip(shift::by_walk(grid, node.cursor, axis)) {
            let Some(budget) = node.budget.checked_sub(prices.of(1, frames::SHIFT + moves)) else {
                break;
            };
            let frames_left = prices.frames_for(budget);
            if lookup.is_some_and(|it| it.after(axis) > frames_left) {
                break;
            }
            let mut filter = None;
            for shift in shift::each(node.mask & mask) {
                let next_shifts = match lookup {
                    Some(lookup) => lookup.next_shifts(shift, frames_left),
                    None => u32::MAX,
                };
                if next_shifts == 0 {
                    continue;
                }
                let mut cursor = node.cursor.on_line(axis, shift.index());
                let mut peaks = node.peaks;
                peaks[across] = kernel.peaks(&grid.crossing_after(shift));

                let child = if peaks[across].reach(grid.line_count(axis)) {
                    let mut grid = grid.shifted(shift);
                    let cost = prices.of(0, grid.settle_timed(&mut cursor));
                    let Some(budget) = budget.checked_sub(cost) else { continue };
                    if grid.is_empty() {
                        into.push((shift, None));
                        continue;
                    }
                    let Some(child) = self.admit(kernel, &grid, cursor, prices, budget) else {
                        continue;
                    };
                    child
                } else if budget < least_cost(recipes, prices) {
                    continue;
                } else {
                    let filter = match &mut filter {
                        Some(filter) => filter,
                        unknown => unknown.insert(BudgetFilter::of_cost(
                            kernel,
                            recipes,
                            (axis, node.peaks[along]),
                            (prices, budget),
                        )),
                    };
                    let Some(splits) = filter.splits(recipes, peaks[across]) else { continue };
                    let grid = grid.shifted(shift);
                    let mask = self.shift_mask(&grid, filter, splits) & next_shifts;
                    if mask == 0 {
                        continue;
                    }
                    Node { grid, recipes: Rc::clone(recipes), cursor, peaks, budget, mask }
                };
                self.tables.refuted.prefetch(kernel, child.grid.key());
                into.push((shift, Some(child)));
            }
        }
    }
}

/// A lower bound for a settled board: one shift, plus the floor.
#[inline(always)]
fn least_cost(recipes: &RecipeSet, prices: Prices) -> u32 {
    prices.of(1, frames::SHIFT + recipes.floor)
}
