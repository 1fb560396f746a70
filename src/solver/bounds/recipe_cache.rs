//! Computes and caches the recipes of each stock.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::floor::{DEAD, Floors, cheapest_pass};
use super::recipe::{Recipe, keep_easiest};
use super::recipe_set::RecipeSet;
use crate::game::Axis;
use crate::game::stock::Stock;

/// Above this many cells, listing whole recipes takes longer than a capped search may.
const MAX_CELLS: u8 = 36;

pub struct RecipeCache {
    pub counts_frames: bool,
    /// How many of the longest line lengths the recipes distinguish.
    distinct_lengths: u8,
    pub floors: Floors,
    recipes: FxHashMap<(Stock, u8), Rc<[Recipe]>>,
    sets: FxHashMap<Stock, Option<Rc<RecipeSet>>>,
}

impl RecipeCache {
    pub fn new(counts_frames: bool, counts_lines: bool) -> Self {
        let distinct_lengths = if counts_lines { 2 + u8::from(counts_frames) } else { 0 };
        let (floors, recipes, sets) = Default::default();
        Self { counts_frames, distinct_lengths, floors, recipes, sets }
    }

    /// The recipes of a stock that is not empty, ready for testing, or `None` if it is dead.
    pub fn recipe_set(&mut self, stock: Stock) -> Option<Rc<RecipeSet>> {
        if stock.strands_a_cookie() {
            return None;
        }
        if let Some(set) = self.sets.get(&stock) {
            return set.clone();
        }
        let floor = self.floors.of(stock);

        let short = stock.width.max(stock.height).saturating_sub(self.distinct_lengths);
        let set =
            (floor < DEAD).then(|| Rc::new(RecipeSet::new(&self.recipes(stock, short), floor)));
        self.sets.insert(stock, set.clone());
        set
    }

    /// Lists recipes, ignoring lines of `short` cookies or fewer. Boards can nearly always complete
    /// such lines, and distinguishing them would multiply the recipes.
    fn recipes(&mut self, stock: Stock, short: u8) -> Rc<[Recipe]> {
        if let Some(recipes) = self.recipes.get(&(stock, short)) {
            return Rc::clone(recipes);
        }
        let mut found = Vec::new();
        match self.floors.of(stock) {
            DEAD.. => {}
            floor if stock.is_empty() || stock.width.max(stock.height) <= short => {
                found.push(self.taking(floor));
            }
            _ if stock.wild > 0 || stock.width * stock.height > MAX_CELLS => {
                for axis in Axis::ALL {
                    self.add_first_lines(stock, axis, &mut found);
                }
            }
            _ => {
                for axis in Axis::ALL {
                    self.add_passes(stock, short, axis, (stock, Recipe::default(), 0), &mut found);
                }
            }
        }
        let recipes: Rc<[Recipe]> = keep_easiest(found).into();
        self.recipes.insert((stock, short), Rc::clone(&recipes));
        recipes
    }

    /// A recipe that takes `frames` and requires no line.
    fn taking(&self, frames: u32) -> Recipe {
        Recipe { frames: if self.counts_frames { frames } else { 0 }, ..Recipe::default() }
    }

    /// Adds recipes that require only their first line.
    fn add_first_lines(&mut self, stock: Stock, axis: Axis, found: &mut Vec<Recipe>) {
        for kind in 0..Stock::KINDS {
            let Some(rest) = stock.without_line(axis, kind) else { continue };
            let frames = self.floors.starting_with(stock, axis, rest);
            if frames < DEAD {
                let length = stock.line_count(axis.other());
                found.push(self.taking(frames).with_line(axis, kind, length));
            }
        }
    }

    /// Adds recipes whose first pass has `lines` (leaving `so_far`) and kinds from `lowest_kind`.
    fn add_passes(
        &mut self,
        stock: Stock,
        short: u8,
        axis: Axis,
        (so_far, lines, lowest_kind): (Stock, Recipe, usize),
        found: &mut Vec<Recipe>,
    ) {
        for kind in lowest_kind..Stock::KINDS {
            let Some(rest) = so_far.without_line(axis, kind) else { continue };
            let length = stock.line_count(axis.other());
            let mut pass = if length > short { lines.with_line(axis, kind, length) } else { lines };
            if self.counts_frames {
                pass.frames =
                    cheapest_pass(stock, axis, stock.line_count(axis) - rest.line_count(axis));
                self.add_passes(stock, short, axis, (rest, pass, kind), found);
            }
            if !rest.strands_a_cookie() {
                found.extend(self.recipes(rest, short).iter().map(|after| pass.followed_by(after)));
            }
        }
    }
}
