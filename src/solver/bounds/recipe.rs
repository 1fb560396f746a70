//! A recipe: an order of clears that empties a stock, reduced to what it requires of the board.

use crate::game::Axis;

/// One order of clears, or a merger of several that requires no more than any of them.
#[derive(Clone, Copy, Default)]
pub struct Recipe {
    /// Indexed by axis and kind, the longest line that the recipe clears.
    pub longest: [[u8; 8]; 2],
    /// The fewest frames that the recipe's passes take, or 0 where frames are not counted.
    pub frames: u32,
}

impl Recipe {
    fn lengths(&self) -> &[u8] {
        self.longest.as_flattened()
    }

    pub fn with_line(mut self, axis: Axis, kind: usize, length: u8) -> Self {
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

    pub fn followed_by(self, rest: &Self) -> Self {
        self.combine(rest, u8::max, self.frames + rest.frames)
    }

    /// A recipe that is possible whenever `self` or `other` is.
    pub fn or(self, other: &Self) -> Self {
        self.combine(other, u8::min, self.frames.min(other.frames))
    }

    fn is_no_harder_than(&self, other: &Self) -> bool {
        let lengths = self.lengths().iter().zip(other.lengths());
        lengths.fold(self.frames <= other.frames, |all, (mine, theirs)| all & (mine <= theirs))
    }
}

/// Drops each recipe that another dominates, and sorts the rest quickest first.
pub fn keep_easiest(mut recipes: Vec<Recipe>) -> Vec<Recipe> {
    recipes.sort_by_cached_key(|recipe| (recipe.frames, recipe.lengths().iter().sum::<u8>()));
    let mut easiest: Vec<Recipe> = Vec::new();
    for recipe in recipes {
        if !easiest.iter().any(|kept| kept.is_no_harder_than(&recipe)) {
            easiest.push(recipe);
        }
    }
    easiest
}
