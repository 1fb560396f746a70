//! The cursor's marks: what they do to a cookie's picture, and where they put the cursor.

use super::tile::{Blocks, SIDE, Tile, blocks};

/// What the cursor draws on a cookie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    None,
    /// A white bar, on the cookies of the cursor's row.
    Across,
    /// A white bar, on the cookies of the cursor's column.
    Upright,
    /// Both bars, on the cursor's own cookie.
    Cross,
    /// A blue cross, which comes with no bars.
    BlueCross,
}

/// The best place for the cursor must explain this much more than any other. The unit is the
/// square of the gauge's contrast.
const MIN_LEAD: f32 = 0.4;

impl Mark {
    pub const ALL: [Self; 5] =
        [Self::None, Self::Across, Self::Upright, Self::Cross, Self::BlueCross];

    /// The share of each block that bars of this half length and half thickness cover. They are
    /// blurred a little, as most pictures are.
    fn coverage(self, length: f32, thickness: f32) -> Blocks<f32> {
        let share = |block: usize, half: f32| {
            let from_middle = (2 * block + 1).abs_diff(SIDE) as f32;
            (0.5 + (half - from_middle) / 2.6).clamp(0.0, 1.0)
        };
        blocks(|x, y| {
            let across = share(x, length) * share(y, thickness);
            let upright = share(y, length) * share(x, thickness);
            match self {
                Self::None => 0.0,
                Self::Across => across,
                Self::Upright => upright,
                _ => across + upright - share(x, thickness) * share(y, thickness),
            }
        })
    }

    /// `tile` with this mark on it, in a picture whose black and white are as given.
    pub fn on(self, tile: &Tile, black: f32, white: f32) -> Tile {
        // A bar is 6x2 pixels, with a black edge.
        let (covered, filled) = (self.coverage(4.0, 2.0), self.coverage(3.0, 1.0));
        let colour = if self == Self::BlueCross { [0.15, 0.2, 0.8] } else { [1.0; 3] };
        let marked = |channel: usize| {
            let (under, fill) = (tile.0[channel], colour[channel] * (white - black));
            std::array::from_fn(|at| {
                under[at] + covered[at] * (black - under[at]) + filled[at] * fill
            })
        };
        Tile([0, 1, 2].map(marked))
    }
}

/// Whether a cell clearly has a mark. `misfits` says how badly each of [`Mark::ALL`] fits it.
pub fn is_marked(misfits: &[f32; 5]) -> bool {
    misfits.iter().any(|misfit| misfits[Mark::None as usize] - misfit >= MIN_LEAD)
}

/// The cursor's `x` and `y`, if its marks are clear. `misfits[y][x]` has, for each of [`Mark::ALL`],
/// how badly it fits that cell.
pub fn cursor(misfits: &[Vec<[f32; 5]>]) -> Option<(usize, usize)> {
    let cells = (0..misfits.len()).flat_map(|y| (0..misfits[y].len()).map(move |x| (x, y)));
    let gain = |(x, y): (usize, usize), mark: Mark| {
        misfits[y][x][Mark::None as usize] - misfits[y][x][mark as usize]
    };
    let best_gain = |cursor: (usize, usize)| {
        let mark = |(x, y): (usize, usize)| match (x == cursor.0, y == cursor.1) {
            (true, true) => Mark::Cross,
            (true, false) => Mark::Upright,
            (false, true) => Mark::Across,
            (false, false) => Mark::None,
        };
        let with_bars: f32 = cells.clone().map(|cell| gain(cell, mark(cell))).sum();
        with_bars.max(gain(cursor, Mark::BlueCross)).max(gain(cursor, Mark::Cross))
    };
    let mut places = Vec::from_iter(cells.clone().map(|cell| (best_gain(cell), Some(cell))));
    places.push((0.0, None));
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    places[0].1.filter(|_| places[0].0 - places[1].0 >= MIN_LEAD)
}
