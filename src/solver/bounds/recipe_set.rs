//! The two-axis bound: which recipes a number of row shifts and of column shifts can complete.
//!
//! A row shift leaves each row's counts alone and changes one cookie in each column; a pass only
//! takes cookies away. So a column that clears with `n` cookies of a kind, when no column has more
//! than `m` now, takes `n - m` row shifts. Rows take column shifts likewise, and the two add up.

use super::distance::RecipeDistance;
use super::recipe::Recipe;
use crate::game::Axis;
use crate::game::stock::Stock;
use crate::solver::kernel::{Kernel, Peaks};

/// The eight words from `start` on.
#[inline(always)]
pub fn window<K: Kernel>(kernel: K, words: &[u64; 16], start: usize) -> K::Vector {
    kernel.load(words[start & 7..].first_chunk().unwrap_or(&[0; 8]))
}

/// A stock's recipes, as bits of a word with the quickest lowest.
pub struct RecipeSet {
    /// Indexed by axis, kind and length: the recipes whose lines of that kind are that long at
    /// most.
    within: [[[u64; 16]; Stock::KINDS]; 2],
    /// Indexed by frames above the floor: the recipes whose passes fit in them. The last entry is
    /// all.
    by_frames: Vec<u64>,
    /// The fewest frames that the stock's passes can take.
    pub floor: u32,
    pub distance: RecipeDistance,
}

impl RecipeSet {
    pub fn new(recipes: &[Recipe], floor: u32) -> Self {
        let distance = RecipeDistance::new(recipes, floor);
        let mut recipes = recipes.to_vec();

        while recipes.len() > u64::BITS as usize {
            merge_slowest(&mut recipes);
        }
        let mut within = [[[0; 16]; Stock::KINDS]; 2];
        for (kinds, axis) in within.iter_mut().zip(0..) {
            for (lengths, kind) in kinds.iter_mut().zip(0..) {
                for (recipe, bit) in recipes.iter().zip(0..) {
                    lengths[usize::from(recipe.longest[axis][kind])] |= 1 << bit;
                }
                (1..lengths.len()).for_each(|length| lengths[length] |= lengths[length - 1]);
            }
        }
        let mut by_frames = Vec::new();
        for (recipe, bit) in recipes.iter().zip(0..) {
            by_frames.resize(recipe.frames.saturating_sub(floor) as usize, (1 << bit) - 1);
        }
        by_frames.push(u64::MAX);
        Self { within, by_frames, floor, distance }
    }

    /// Indexed by number of shifts of the other axis, 0 to 7: the recipes whose lines along `axis`
    /// can be completed from `peaks`. No line lacks more than 7 cookies, so 7 also covers any more
    /// shifts.
    #[inline(always)]
    pub fn completed<K: Kernel>(&self, kernel: K, axis: Axis, peaks: Peaks) -> K::Vector {
        let mut recipes = kernel.splat(u64::MAX);
        for kind in 0..Stock::KINDS {
            let within = window(kernel, &self.within[axis as usize][kind], peaks.of(kind));
            recipes = kernel.and(recipes, within);
        }
        recipes
    }

    /// The recipes whose passes can take at most `slack` frames more than the floor.
    #[inline(always)]
    pub fn within_frames(&self, slack: u32) -> u64 {
        self.by_frames[(slack as usize).min(self.by_frames.len() - 1)]
    }
}

/// Merges the slowest recipe into the one most like it. A merger only weakens the bound.
fn merge_slowest(recipes: &mut Vec<Recipe>) {
    let Some(slowest) = recipes.pop() else { return };
    let loss = |recipe: &&mut Recipe| {
        let pairs = recipe.longest.as_flattened().iter().zip(slowest.longest.as_flattened());
        let shortening: u32 = pairs.map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum();
        shortening + (slowest.frames - recipe.frames)
    };
    if let Some(nearest) = recipes.iter_mut().min_by_key(loss) {
        *nearest = nearest.or(&slowest);
    }
}
