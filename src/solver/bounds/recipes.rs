//! The ways to cut a stock into lines, each reduced to what it demands of the board.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::floor::{DEAD, Floors, cheapest_pass};
use super::menu::Menu;
use crate::game::Axis;
use crate::game::stock::Stock;

/// Above this many cells, listing whole recipes takes longer than a capped search may.
const MOST_CELLS: u8 = 36;

/// One way to empty a stock, or a summary that demands no more than any of several.
#[derive(Clone, Copy, Default)]
pub struct Recipe {
    /// By axis and kind, the longest line that it clears.
    pub longest: [[u8; 8]; 2],
    /// The fewest frames that its passes take, or 0 where frames are not counted.
    pub frames: u32,
}

impl Recipe {
    fn lengths(&self) -> &[u8] {
        self.longest.as_flattened()
    }

    fn with_line(mut self, axis: Axis, kind: usize, length: u8) -> Self {
        let longest = &mut self.longest[axis as usize][kind];
        *longest = length.max(*longest);
        self
    }

    fn combine(mut self, other: &Self, length: impl Fn(u8, u8) -> u8, frames: u32) -> Self {
        for (mine, &theirs) in self.longest.as_flattened_mut().iter_mut().zip(other.lengths()) {
            *mine = length(*mine, theirs);
        }
        Self { frames, ..self }
    }

    fn followed_by(self, rest: &Self) -> Self {
        self.combine(rest, u8::max, self.frames + rest.frames)
    }

    /// A recipe that is possible whenever either of these is.
    pub fn or(self, other: &Self) -> Self {
        self.combine(other, u8::min, self.frames.min(other.frames))
    }

    fn is_no_harder_than(&self, other: &Self) -> bool {
        let lengths = self.lengths().iter().zip(other.lengths());
        lengths.fold(self.frames <= other.frames, |all, (mine, theirs)| all & (mine <= theirs))
    }
}

/// Drops each recipe that is no easier than another, and puts the quickest first.
fn keep_easiest(mut recipes: Vec<Recipe>) -> Vec<Recipe> {
    recipes.sort_by_cached_key(|recipe| (recipe.frames, recipe.lengths().iter().sum::<u8>()));
    let mut easiest: Vec<Recipe> = Vec::new();
    for recipe in recipes {
        if !easiest.iter().any(|kept| kept.is_no_harder_than(&recipe)) {
            easiest.push(recipe);
        }
    }
    easiest
}

/// Works out the recipes of each stock that a search meets, once.
pub struct Cookbook {
    pub counts_frames: bool,
    /// How many of the longest lengths of line the recipes tell apart.
    lengths_told_apart: u8,
    floors: Floors,
    recipes: FxHashMap<(Stock, u8), Rc<[Recipe]>>,
    menus: FxHashMap<Stock, Option<Rc<Menu>>>,
}

impl Cookbook {
    pub fn new(counts_frames: bool, counts_lines: bool) -> Self {
        let lengths_told_apart = if counts_lines { 2 + u8::from(counts_frames) } else { 0 };
        let (floors, recipes, menus) = Default::default();
        Self { counts_frames, lengths_told_apart, floors, recipes, menus }
    }

    /// The recipes of a stock that is not empty, ready for testing, or `None` if it is dead.
    pub fn menu(&mut self, stock: Stock) -> Option<Rc<Menu>> {
        if stock.strands_a_cookie() {
            return None;
        }
        if let Some(menu) = self.menus.get(&stock) {
            return menu.clone();
        }
        let floor = self.floors.of(stock);

        let short = stock.width.max(stock.height).saturating_sub(self.lengths_told_apart);
        let menu = (floor < DEAD).then(|| Rc::new(Menu::new(&self.recipes(stock, short), floor)));
        self.menus.insert(stock, menu.clone());
        menu
    }

    /// Leaves out what lines of `short` cookies or fewer demand: boards nearly always meet it, and
    /// telling such recipes apart multiplies them.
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
            _ if stock.wild > 0 || stock.width * stock.height > MOST_CELLS => {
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

    /// A recipe that demands nothing but time.
    fn taking(&self, frames: u32) -> Recipe {
        Recipe { frames: if self.counts_frames { frames } else { 0 }, ..Recipe::default() }
    }

    /// Recipes that demand only their first line.
    fn add_first_lines(&mut self, stock: Stock, axis: Axis, found: &mut Vec<Recipe>) {
        for kind in 0..Stock::KINDS {
            let Some(rest) = stock.without_line(axis, kind) else { continue };
            let frames = self.floors.starting_with(stock, axis, rest);
            if frames < DEAD {
                found.push(self.taking(frames).with_line(
                    axis,
                    kind,
                    stock.line_count(axis.other()),
                ));
            }
        }
    }

    /// Recipes whose first pass adds lines, of `lowest_kind` and up, to those that leave `so_far`.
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
