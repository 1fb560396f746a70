//! A cookie's picture, in blocks of 2x2 of the console's pixels, and how far apart two of them are.

use super::layout::{Area, CELL};
use super::picture::{Colour, Picture, luma};

/// The side of a block, in the console's pixels.
pub const BLOCK: f32 = 2.0;
/// The side of a tile, in blocks.
pub const SIDE: usize = (CELL / BLOCK) as usize;

/// The colour of the block whose top left corner is at `corner` on the console.
pub fn block_at(picture: &Picture, area: &Area, corner: [f32; 2]) -> Colour {
    picture.mean(area.place(corner), area.place(corner.map(|it| it + BLOCK)))
}

/// A value for each block of a tile, row by row from the bottom.
pub type Blocks<T> = [T; SIDE * SIDE];

pub fn blocks<T>(value: impl Fn(usize, usize) -> T) -> Blocks<T> {
    std::array::from_fn(|index| value(index % SIDE, index / SIDE))
}

/// Whether a block's `x` or `y` is in the middle half of a tile, where the cursor's marks go.
pub fn is_middle(at: usize) -> bool {
    (SIDE / 4..SIDE - SIDE / 4).contains(&at)
}

/// The dot product of slices whose length is a multiple of 4. It keeps four sums, so that the
/// compiler can use vector instructions.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        sums = [0, 1, 2, 3].map(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum()
}

/// The red, green and blue of each block.
#[derive(Clone)]
pub struct Tile(pub [Blocks<f32>; 3]);

impl Tile {
    pub fn from_fn(colour: impl Fn(usize, usize) -> Colour) -> Self {
        let colours = blocks(colour);
        Self([0, 1, 2].map(|channel| std::array::from_fn(|block| colours[block][channel])))
    }

    /// The tile whose top left corner is at `[left, top]` on the console.
    pub fn at(picture: &Picture, area: &Area, [left, top]: [f32; 2]) -> Self {
        let offset = |blocks: usize| blocks as f32 * BLOCK;
        Self::from_fn(|x, y| {
            block_at(picture, area, [left + offset(x), top + offset(SIDE - 1 - y)])
        })
    }

    pub fn brightness(&self) -> f32 {
        luma(self.0.map(|channel| channel.iter().sum::<f32>() / channel.len() as f32))
    }

    /// Each block's squared difference from `other`, as the mean over the channels.
    pub fn errors(&self, other: &Self) -> Blocks<f32> {
        let mut errors = [0.0; SIDE * SIDE];
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            for ((error, ours), theirs) in errors.iter_mut().zip(ours).zip(theirs) {
                *error += (ours - theirs).powi(2) * (1.0 / 3.0);
            }
        }
        errors
    }

    /// The weighted root mean square of the differences from `other`.
    pub fn distance(&self, other: &Self, weights: &Blocks<f32>) -> f32 {
        (dot(&self.errors(other), weights) / dot(weights, &[1.0; SIDE * SIDE])).sqrt()
    }
}
