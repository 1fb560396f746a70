//! The beam's heuristic, for searches outside the solver that need to compare layouts.

use std::rc::Rc;

use super::beam::heuristic::Heuristic;
use super::bounds::{RecipeCache, RecipeSet};
use super::grid::Grid;
use super::kernel::{Kernel, with_kernel};
use super::{Instructions, Objective};
use crate::game::Board;
use crate::game::stock::Stock;

/// Scores how far a board's cookies are from lines that clear.
pub struct Disorder {
    instructions: Instructions,
    cache: RecipeCache,
}

/// The orders of clears that empty one stock.
#[derive(Clone)]
pub struct Recipes(Rc<RecipeSet>);

impl Disorder {
    pub fn new() -> Self {
        Self { instructions: Instructions::fastest(), cache: RecipeCache::new(false, true) }
    }

    /// The recipes of a stock that is not empty, or `None` if it is dead.
    pub fn recipes(&mut self, stock: Stock) -> Option<Recipes> {
        self.cache.recipe_set(stock).map(Recipes)
    }

    /// The score of a board that is not empty. Lower is better, among boards of one size. With no
    /// `recipes`, it only rewards lines that nearly match, and is never above 0.
    pub fn of(&self, board: &Board, recipes: Option<&Recipes>) -> i32 {
        let (heuristic, recipes) =
            (Heuristic::of(Objective::Shifts, false), recipes.map(|it| &*it.0));
        with_kernel!(self.instructions, |kernel| kernel.run(
            #[inline(always)]
            || heuristic.disorder(kernel, &Grid::new(board), recipes)
        ))
    }
}
