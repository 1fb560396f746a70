//! The search for a plan within a cost in shifts and frames, cursor included.

use std::rc::Rc;

use super::Prover;
use crate::game::{Axis, Cursor, frames};
use crate::solver::bounds::{self, Allowance, Outlook, RecipeSet};
use crate::solver::control::Halted;
use crate::solver::cost::Prices;
use crate::solver::grid::Grid;
use crate::solver::kernel::{Kernel, Peaks};
use crate::solver::turn::{self, Turn};

/// A settled board that the bounds have let through.
pub struct Node {
    grid: Grid,
    recipes: Rc<RecipeSet>,
    cursor: Cursor,
    peaks: [Peaks; 2],
    budget: u32,
    /// The turns that no bound rules out.
    turns: u32,
}

/// A turn that is worth searching, and its board. With none, it ends the plan.
pub type Child = (Turn, Option<Node>);

impl<K: Kernel> Prover<'_, K> {
    pub(super) fn enter_by_cost(
        &mut self,
        grid: &Grid,
        cursor: Cursor,
        prices: Prices,
        budget: u32,
    ) -> Result<bool, Halted> {
        let node = self.admit(grid, cursor, prices, budget);
        node.map_or(Ok(false), |node| self.expand_by_cost(&node, prices))
    }

    /// The node for a board of a new size, unless the bounds rule it out.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        grid: &Grid,
        cursor: Cursor,
        prices: Prices,
        budget: u32,
    ) -> Option<Node> {
        let recipes = self.cookbook.recipe_set(grid.stock())?;
        if budget < least_cost(&recipes, prices) {
            return None;
        }
        let peaks @ [rows, columns] = bounds::peaks(self.kernel, grid);
        let allowance =
            Allowance::of_cost(self.kernel, &recipes, (Axis::Row, rows), (prices, budget));
        let turns = self.turns(grid, &allowance, allowance.splits(&recipes, columns)?);
        (turns != 0).then_some(Node { grid: *grid, recipes, cursor, peaks, budget, turns })
    }

    fn expand_by_cost(&mut self, node: &Node, prices: Prices) -> Result<bool, Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(node.turns.count_ones())?;
                if self.perimeter.is_due_after(node.turns.count_ones()) {
                    self.perimeter.grow(self.kernel, &mut self.meter, &mut self.cookbook.floors)?;
                }
                // All the children are listed first, so that their table entries load together.
                let mut children = self.spare_children.pop().unwrap_or_default();
                self.list_children(node, prices, &mut children);
                for (turn, child) in self.own_children(&children) {
                    self.path.push(*turn);
                    let Some(child) = child else { return Ok(true) };
                    let (key, limit) = (child.grid.key(), (child.cursor, child.budget));
                    if !self.refuted.covers_near(key, limit, prices) {
                        if self.expand_by_cost(child, prices)? {
                            return Ok(true);
                        }
                        if self.sees_all() {
                            self.refuted.add_at(key, limit);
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
    pub(super) fn list_children(&mut self, node: &Node, prices: Prices, into: &mut Vec<Child>) {
        // Threads share out children by their order, so all must list the same ones there,
        // whatever tables they have.
        let outlook = match (&self.perimeter.table, self.own_place()) {
            (Some(table), None) => table.outlook(self.kernel, &node.grid, node.turns),
            _ => None,
        };
        for axis in Axis::ALL {
            self.list_along((node, outlook.as_ref()), prices, axis, into);
        }
    }

    /// The nearest lines come first: a board is then mostly met first by its quickest way.
    #[inline(always)]
    fn list_along(
        &mut self,
        (node, outlook): (&Node, Option<&Outlook>),
        prices: Prices,
        axis: Axis,
        into: &mut Vec<Child>,
    ) {
        let (grid, recipes, kernel) = (&node.grid, &node.recipes, self.kernel);
        let (along, across) = (axis as usize, axis.other() as usize);
        for (moves, turns) in (0..).zip(turn::by_walk(grid, node.cursor, axis)) {
            let Some(budget) = node.budget.checked_sub(prices.of(1, frames::SHIFT + moves)) else {
                break;
            };
            let frames_left = prices.frames_for(budget);
            if outlook.is_some_and(|it| it.after(axis) > frames_left) {
                break;
            }
            let mut allowance = None;
            for turn in turn::each(node.turns & turns) {
                let next_turns = match outlook {
                    Some(outlook) => outlook.next_turns(turn, frames_left),
                    None => u32::MAX,
                };
                if next_turns == 0 {
                    continue;
                }
                let mut cursor = node.cursor.on_line(axis, turn.index());
                let mut peaks = node.peaks;
                peaks[across] = kernel.peaks(&grid.crossing_after(turn));

                let child = if peaks[across].reach(grid.line_count(axis)) {
                    let mut grid = grid.turned(turn);
                    let cost = prices.of(0, grid.settle_timed(&mut cursor));
                    let Some(budget) = budget.checked_sub(cost) else { continue };
                    if grid.is_empty() {
                        into.push((turn, None));
                        continue;
                    }
                    let Some(child) = self.admit(&grid, cursor, prices, budget) else { continue };
                    child
                } else if budget < least_cost(recipes, prices) {
                    continue;
                } else {
                    let allowance = match &mut allowance {
                        Some(allowance) => allowance,
                        unknown => unknown.insert(Allowance::of_cost(
                            kernel,
                            recipes,
                            (axis, node.peaks[along]),
                            (prices, budget),
                        )),
                    };
                    let Some(splits) = allowance.splits(recipes, peaks[across]) else { continue };
                    let grid = grid.turned(turn);
                    let turns = self.turns(&grid, allowance, splits) & next_turns;
                    if turns == 0 {
                        continue;
                    }
                    Node { grid, recipes: Rc::clone(recipes), cursor, peaks, budget, turns }
                };
                self.refuted.prefetch(kernel, child.grid.key());
                into.push((turn, Some(child)));
            }
        }
    }
}

/// A settled board needs a shift, and its passes.
#[inline(always)]
fn least_cost(recipes: &RecipeSet, prices: Prices) -> u32 {
    prices.of(1, frames::SHIFT + recipes.floor)
}
