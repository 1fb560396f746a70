//! How promising a board looks. The numbers were fitted, by stochastic descent, to the 38 dealt
//! 6x6 boards of five kinds; they steer the beam and play no part in any proof.

use crate::game::Axis;
use crate::solver::Objective;
use crate::solver::bounds::{Lacks, RecipeSet};
use crate::solver::grid::Planes;
use crate::solver::kernel::{Kernel, Weights};

pub struct Heuristic {
    /// The weight of a frame that has passed.
    frames: u32,
    /// The weight of a frame that the counts bound says must come.
    floor: u32,
    /// The weight of a frame that the nearest recipe is guessed to add.
    shortfall: u32,
    /// Whether a slow recipe counts as a distant one.
    minds_slow_recipes: bool,
    /// Whether a board with another cursor is another board. That spends width to save a frame or two.
    pub minds_cursor: bool,
    /// By length, from 3 or less to 6 or more: what a line earns for its count of each kind.
    tidiness: [Weights; 4],
}

const FEW_SHIFTS: Heuristic = Heuristic {
    frames: 6,
    floor: 1,
    shortfall: 11,
    minds_slow_recipes: false,
    minds_cursor: false,
    tidiness: [
        [0, 0, 13, 0, 0, 0, 0, 0],
        [0, 0, 4, 75, 0, 0, 0, 0],
        [0, 0, 6, 33, 113, 0, 0, 0],
        [0, 0, 7, 10, 69, 255, 255, 0],
    ],
};

const FEW_FRAMES: Heuristic = Heuristic {
    frames: 64,
    floor: 95,
    shortfall: 43,
    minds_slow_recipes: true,
    minds_cursor: false,
    tidiness: [
        [0, 0, 11, 0, 0, 0, 0, 0],
        [0, 0, 6, 20, 0, 0, 0, 0],
        [0, 0, 5, 13, 48, 0, 0, 0],
        [0, 0, 3, 19, 50, 255, 255, 0],
    ],
};

const UNTIDY: Heuristic =
    Heuristic { frames: 600, floor: 700, shortfall: 280, minds_cursor: true, ..FEW_FRAMES };

/// What the lines along one axis add to a board's score.
#[derive(Clone, Copy)]
pub struct Features {
    tidiness: u32,
    lacks: Lacks,
}

impl Heuristic {
    pub fn of(objective: Objective, is_untidy: bool) -> &'static Self {
        match (objective, is_untidy) {
            (Objective::Shifts, _) => &FEW_SHIFTS,
            (Objective::Frames, false) => &FEW_FRAMES,
            (Objective::Frames, true) => &UNTIDY,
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
            tidiness: kernel.weigh(planes, self.tidiness[length.clamp(3, 6) - 3]),
            lacks: recipes.nearness.lacks(axis, kernel.peaks(planes)),
        }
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
        let lacks = [&one_axis.lacks, &other_axis.lacks];
        let shortfall = recipes.nearness.shortfall(lacks, self.minds_slow_recipes);
        let cost = self.frames * frames + self.floor * recipes.floor + self.shortfall * shortfall;
        (1 << 20) + cost - 4 * (one_axis.tidiness + other_axis.tidiness)
    }
}
