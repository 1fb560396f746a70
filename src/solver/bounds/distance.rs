//! A heuristic, not a bound: how far a board is from the nearest of its quickest recipes.

use super::recipe::Recipe;
use crate::game::Axis;
use crate::game::stock::Stock;
use crate::solver::kernel::Peaks;

/// The number of recipes considered: one byte for each fills a vector.
const RECIPES: usize = 32;
/// The approximate cost of bringing one more cookie to a line.
const FRAMES_PER_COOKIE: u16 = 11;

/// For each recipe, the cookies that its longest lines along one axis lack.
pub type Missing = [u8; RECIPES];

pub struct RecipeDistance {
    /// Indexed by axis and kind, each recipe's longest line.
    longest: [[[u8; RECIPES]; Stock::KINDS]; 2],
    /// Each recipe's frames above the floor.
    slowness: [u16; RECIPES],
}

impl RecipeDistance {
    /// Uses the first [`RECIPES`] of `recipes`, which must be non-empty and sorted quickest first.
    pub fn new(recipes: &[Recipe], floor: u32) -> Self {
        let mut distance = Self { longest: Default::default(), slowness: [0; RECIPES] };
        for (index, recipe) in recipes.iter().cycle().take(RECIPES).enumerate() {
            distance.slowness[index] = recipe.frames.saturating_sub(floor) as u16;
            for (kinds, lengths) in distance.longest.iter_mut().zip(recipe.longest) {
                kinds.iter_mut().zip(lengths).for_each(|(kind, length)| kind[index] = length);
            }
        }
        distance
    }

    #[inline(always)]
    pub fn missing(&self, axis: Axis, peaks: Peaks) -> Missing {
        let mut sums = [0u8; RECIPES];
        for kind in 0..Stock::KINDS {
            let (longest, peak) = (&self.longest[axis as usize][kind], peaks.of(kind) as u8);
            for recipe in 0..RECIPES {
                sums[recipe] = sums[recipe].wrapping_add(longest[recipe].saturating_sub(peak));
            }
        }
        sums
    }

    /// The estimated distance to the nearest recipe, in frames.
    #[inline(always)]
    pub fn estimate(&self, [rows, columns]: [&Missing; 2], with_slowness: bool) -> u32 {
        let (mut least, slowness) = (u16::MAX, u16::from(with_slowness).wrapping_neg());
        for recipe in 0..RECIPES {
            let frames = FRAMES_PER_COOKIE * u16::from(rows[recipe].wrapping_add(columns[recipe]));
            least = least.min(frames.wrapping_add(self.slowness[recipe] & slowness));
        }
        least.into()
    }
}
