//! The gauge's five cookies, which every cell is compared with.

use super::Unsettled;
use super::layout::{Area, CELL, GAUGE};
use super::marks::Mark;
use super::picture::{Picture, luma};
use super::tile::{Blocks, SIDE, Tile, blocks, is_middle};
use crate::game::{Axis, Cookie};

/// The least brightness of a gauge's cookie above black, out of 255.
const MIN_CONTRAST: f32 = 25.0;
/// The least distance between two of the gauge's cookies.
const MIN_SEPARATION: f32 = 0.08;

fn is_edge(at: usize) -> bool {
    at == 0 || at == SIDE - 1
}

/// How much each block counts when cookies are compared. The blur of the neighbours reaches a
/// tile's edge, and we know only roughly what the cursor's marks do to its middle.
pub fn weights(is_seen: impl Fn(usize, usize) -> bool) -> Blocks<f32> {
    blocks(|x, y| match (is_middle(x) && is_middle(y), is_edge(x), is_edge(y)) {
        _ if !is_seen(x, y) => 0.0,
        (true, ..) => 0.2,
        (_, true, _) => 0.15,
        (.., true) => 0.4,
        _ => 1.0,
    })
}

/// How a cell compares with the gauge. Distances are in units of the gauge's contrast.
pub struct Comparison {
    pub nearest: Cookie,
    pub distance: f32,
    /// The distance to the second nearest cookie.
    pub next_distance: f32,
    /// How badly each of [`Mark::ALL`] fits the middle of the nearest cookie.
    pub mark_misfits: [f32; 5],
}

pub struct Gauge {
    /// Each kind, with each of [`Mark::ALL`] on it.
    tiles: [[Tile; 5]; 5],
    /// The brightness of black.
    pub black: f32,
    /// The mean brightness of the cookies.
    pub brightness: f32,
}

impl Gauge {
    pub fn new(picture: &Picture, area: &Area) -> Result<Self, Unsettled> {
        // The bar under the well is black.
        let black = luma(picture.mean(area.place([48.0, 215.0]), area.place([160.0, 221.0])));
        let plain = [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|kind| Tile::at(picture, area, [GAUGE[0], GAUGE[1] + kind * CELL]));
        // The cookies' cream is nearly white.
        let white = plain.iter().flat_map(|tile| tile.0.as_flattened()).fold(0.0, |a, &b| b.max(a));
        let gauge = Self {
            tiles: plain.each_ref().map(|tile| Mark::ALL.map(|mark| mark.on(tile, black, white))),
            black,
            brightness: plain.iter().map(Tile::brightness).sum::<f32>() / 5.0,
        };
        let all = weights(|_, _| true);
        let is_distinct =
            |a: usize| (0..a).all(|b| gauge.distance(&plain[a], &plain[b], &all) > MIN_SEPARATION);
        if plain.iter().any(|tile| tile.brightness() < black + MIN_CONTRAST) {
            Err(Unsettled::Hidden)
        } else if !(0..5).all(is_distinct) {
            Err(Unsettled::Unclear)
        } else {
            Ok(gauge)
        }
    }

    /// The distance between two tiles, in units of the gauge's contrast.
    pub fn distance(&self, a: &Tile, b: &Tile, weights: &Blocks<f32>) -> f32 {
        a.distance(b, weights) / (self.brightness - self.black)
    }

    pub fn compare(&self, cell: &Tile, weights: &Blocks<f32>) -> Comparison {
        let distance = |kind: usize| {
            let marked = self.tiles[kind].iter().map(|tile| self.distance(cell, tile, weights));
            (marked.fold(f32::MAX, f32::min), kind)
        };
        let mut kinds = [0, 1, 2, 3, 4].map(distance);
        kinds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(distance, nearest), (next_distance, _), ..] = kinds;
        let middle = blocks(|x, y| f32::from(is_middle(x) && is_middle(y)));
        let misfit = |tile: &Tile| 16.0 * self.distance(cell, tile, &middle).powi(2);
        let mark_misfits = self.tiles[nearest].each_ref().map(misfit);
        Comparison { nearest: Cookie::ALL[nearest], distance, next_distance, mark_misfits }
    }

    fn plain(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().map(|marked| &marked[Mark::None as usize])
    }

    /// The least distance to a cookie over the half of `cell` that fits it best. It is small for a
    /// cookie that is partly covered, as by the mouse's pointer.
    pub fn distance_in_part(&self, cell: &Tile) -> f32 {
        let inside = |block: &usize| [block % SIDE, block / SIDE].iter().all(|&at| !is_edge(at));
        let distance = |tile: &Tile| {
            let errors = cell.errors(tile);
            let mut errors = Vec::from_iter((0..errors.len()).filter(inside).map(|it| errors[it]));
            errors.sort_by(f32::total_cmp);
            let best = &errors[..errors.len() / 2];
            (best.iter().sum::<f32>() / best.len() as f32).sqrt()
        };
        self.plain().map(distance).fold(f32::MAX, f32::min) / (self.brightness - self.black)
    }

    /// How badly the cells of a row or column fit cookies. It leaves out the band along the line
    /// where the cursor's marks are, so it can compare the line at different points of a slide.
    pub fn misfit(&self, axis: Axis, cells: impl Iterator<Item = Tile>, most: f32) -> f32 {
        let weights = blocks(|x, y| f32::from(!is_middle(if axis == Axis::Row { y } else { x })));
        let nearest = |cell: Tile| {
            self.plain().map(|tile| self.distance(&cell, tile, &weights)).fold(most, f32::min)
        };
        cells.map(nearest).sum()
    }
}
