//! The beam's heuristic. Its weights were fitted, by stochastic descent, to the 38 dealt 6x6 boards
//! of five kinds. They guide the beam and play no part in any proof.

use crate::game::Axis;
use crate::solver::Objective;
use crate::solver::bounds::{Missing, RecipeSet};
use crate::solver::grid::{Grid, Planes};
use crate::solver::kernel::{Kernel, Weights};

/// The weight of the lines' bonuses, in every heuristic.
const BONUS_WEIGHT: u32 = 4;

pub struct Heuristic {
    /// The weight of each frame played so far.
    frames: u32,
    /// The weight of each frame of the counts bound.
    floor: u32,
    /// The weight of each frame of the estimated distance to the nearest recipe.
    distance: u32,
    /// Whether a recipe's frames above the floor add to its distance.
    uses_recipe_frames: bool,
    /// Whether to keep a board once per cursor. This spends beam width to save a frame or two.
    pub uses_cursor: bool,
    /// A line's bonus for its count of each kind, by line length from 3 or less to 6 or more.
    line_bonus: [Weights; 4],
}

const FEW_SHIFTS: Heuristic = Heuristic {
    frames: 6,
    floor: 1,
    distance: 11,
    uses_recipe_frames: false,
    uses_cursor: false,
    line_bonus: [
        [0, 0, 13, 0, 0, 0, 0, 0],
        [0, 0, 4, 75, 0, 0, 0, 0],
        [0, 0, 6, 33, 113, 0, 0, 0],
        [0, 0, 7, 10, 69, 255, 255, 0],
    ],
};

const FEW_FRAMES: Heuristic = Heuristic {
    frames: 64,
    floor: 95,
    distance: 43,
    uses_recipe_frames: true,
    uses_cursor: false,
    line_bonus: [
        [0, 0, 11, 0, 0, 0, 0, 0],
        [0, 0, 6, 20, 0, 0, 0, 0],
        [0, 0, 5, 13, 48, 0, 0, 0],
        [0, 0, 3, 19, 50, 255, 255, 0],
    ],
};

const LOW_BONUS: Heuristic =
    Heuristic { frames: 600, floor: 700, distance: 280, uses_cursor: true, ..FEW_FRAMES };

/// What the lines along one axis add to a board's score.
#[derive(Clone, Copy)]
pub struct Features {
    line_bonus: u32,
    missing: Missing,
}

impl Heuristic {
    pub fn of(objective: Objective, low_bonus: bool) -> &'static Self {
        match (objective, low_bonus) {
            (Objective::Shifts, _) => &FEW_SHIFTS,
            (Objective::Frames, false) => &FEW_FRAMES,
            (Objective::Frames, true) => &LOW_BONUS,
        }
    }

    /// The features of the lines of `length` along `axis`.
    #[inline(always)]
    pub fn features(
        &self,
        kernel: impl Kernel,
        recipes: &RecipeSet,
        (axis, length): (Axis, usize),
        planes: &Planes,
    ) -> Features {
        Features {
            line_bonus: kernel.weigh(planes, self.bonus_of(length)),
            missing: recipes.distance.missing(axis, kernel.peaks(planes)),
        }
    }

    /// The part of [`Self::score`] that depends on the layout. It needs no recipes, for a dead board.
    #[inline(always)]
    pub fn disorder(&self, kernel: impl Kernel, grid: &Grid, recipes: Option<&RecipeSet>) -> i32 {
        let (mut bonus, mut missing) = (0, [Missing::default(); 2]);
        for axis in Axis::ALL {
            let (planes, length) = (&grid.planes[axis as usize], grid.line_count(axis.other()));
            bonus += kernel.weigh(planes, self.bonus_of(length));
            if let Some(recipes) = recipes {
                missing[axis as usize] = recipes.distance.missing(axis, kernel.peaks(planes));
            }
        }
        let distance = match recipes {
            Some(recipes) => recipes.distance.estimate(missing.each_ref(), self.uses_recipe_frames),
            None => 0,
        };
        (self.distance * distance) as i32 - (BONUS_WEIGHT * bonus) as i32
    }

    #[inline(always)]
    fn bonus_of(&self, length: usize) -> Weights {
        self.line_bonus[length.clamp(3, 6) - 3]
    }

    /// Lower is better.
    #[inline(always)]
    pub fn score(
        &self,
        frames: u32,
        recipes: &RecipeSet,
        one_axis: &Features,
        other_axis: &Features,
    ) -> u32 {
        let missing = [&one_axis.missing, &other_axis.missing];
        let distance = recipes.distance.estimate(missing, self.uses_recipe_frames);
        let cost = self.frames * frames + self.floor * recipes.floor + self.distance * distance;
        (1 << 20) + cost - BONUS_WEIGHT * (one_axis.line_bonus + other_axis.line_bonus)
    }
}
