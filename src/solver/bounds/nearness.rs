//! A guess, not a bound: how far a board is from the nearest of its quickest recipes.

use super::recipe::Recipe;
use crate::game::Axis;
use crate::game::stock::Stock;
use crate::solver::kernel::Peaks;

/// One byte for each fills a vector.
const RECIPES: usize = 32;
/// About what it costs to bring one more cookie to a line.
const FRAMES_A_COOKIE: u16 = 11;

/// For each recipe, the cookies that its longest lines along one axis lack.
pub type Lacks = [u8; RECIPES];

pub struct Nearness {
    /// By axis and kind, each recipe's longest line.
    longest: [[[u8; RECIPES]; Stock::KINDS]; 2],
    /// Each recipe's frames above the floor.
    slowness: [u16; RECIPES],
}

impl Nearness {
    /// Takes the first of `recipes`, which come quickest first and are not empty.
    pub fn new(recipes: &[Recipe], floor: u32) -> Self {
        let mut nearness = Self { longest: Default::default(), slowness: [0; RECIPES] };
        for (place, recipe) in recipes.iter().cycle().take(RECIPES).enumerate() {
            nearness.slowness[place] = recipe.frames.saturating_sub(floor) as u16;
            for (kinds, lengths) in nearness.longest.iter_mut().zip(recipe.longest) {
                kinds.iter_mut().zip(lengths).for_each(|(kind, length)| kind[place] = length);
            }
        }
        nearness
    }

    #[inline(always)]
    pub fn lacks(&self, axis: Axis, peaks: Peaks) -> Lacks {
        let mut lacks = [0u8; RECIPES];
        for kind in 0..Stock::KINDS {
            let (longest, peak) = (&self.longest[axis as usize][kind], peaks.of(kind) as u8);
            for recipe in 0..RECIPES {
                lacks[recipe] = lacks[recipe].wrapping_add(longest[recipe].saturating_sub(peak));
            }
        }
        lacks
    }

    /// The frames that the nearest recipe seems to be away.
    #[inline(always)]
    pub fn shortfall(&self, [rows, columns]: [&Lacks; 2], with_slowness: bool) -> u32 {
        let (mut least, slowness) = (u16::MAX, u16::from(with_slowness).wrapping_neg());
        for recipe in 0..RECIPES {
            let gathering = FRAMES_A_COOKIE * u16::from(rows[recipe].wrapping_add(columns[recipe]));
            least = least.min(gathering.wrapping_add(self.slowness[recipe] & slowness));
        }
        least.into()
    }
}
