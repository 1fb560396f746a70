//! The well as a grid of colours, and where in it the board and the incoming lines are.

use std::cmp::Ordering::{Equal, Less};
use std::ops::Range;

use super::Unsettled;
use super::layout::{Area, WELL};
use super::picture::{Colour, Picture, luma};
use super::tile::{BLOCK, SIDE, Tile, block_at};
use crate::game::Axis;

/// The well's side, in blocks.
const BLOCKS: usize = 8 * SIDE;
/// Half a cell, in blocks: the step by which an incoming line moves.
const HALF: usize = SIDE / 2;
/// A strip across half a cell holds a cookie if it has this share of the gauge's brightness.
const LIT: f32 = 0.15;
/// A patch of four blocks that should be black holds something if it has this share.
const STRAY: f32 = 0.35;
/// A cell holds a whole cookie if it has this share.
const WHOLE: f32 = 0.7;

/// The blocks of the well, by `y` from the bottom and then `x` from the left, as the game counts.
pub struct Well(Box<[[Colour; BLOCKS]; BLOCKS]>);

/// How far the board reaches along one axis, and the incoming line beyond it.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The board's rows, or its columns.
    pub lines: usize,
    /// The incoming line's position, if it is in sight.
    pub position: Option<u8>,
}

impl Extent {
    /// The block at which the incoming line begins.
    pub fn incoming(&self) -> Option<usize> {
        self.position.map(|position| BLOCKS - HALF * usize::from(position))
    }

    /// Whether `block` is in the board, or next to it, where its blur reaches.
    fn is_board(&self, block: usize) -> bool {
        block <= self.lines * SIDE
    }

    fn is_incoming(&self, block: usize) -> bool {
        self.incoming().is_some_and(|first| (first - 1..=first + SIDE).contains(&block))
    }
}

impl Well {
    pub fn new(picture: &Picture, area: &Area) -> Self {
        let block = |x: usize, y: usize| {
            let from_top = BLOCKS - 1 - y;
            block_at(picture, area, [WELL[0] + x as f32 * BLOCK, WELL[1] + from_top as f32 * BLOCK])
        };
        Self(Box::new(std::array::from_fn(|y| std::array::from_fn(|x| block(x, y)))))
    }

    /// The block that is `along` a row or a column, in a line that begins `across` blocks from the
    /// bottom or the left. Past the well's edge, its last blocks go on.
    fn block(&self, axis: Axis, along: usize, across: usize) -> Colour {
        let (x, y) = if axis == Axis::Row { (along, across) } else { (across, along) };
        self.0[y.min(BLOCKS - 1)][x.min(BLOCKS - 1)]
    }

    /// The `length` cells of the row or column that begins at block `across`, from the left or the
    /// bottom, after turning the line back by `slid` blocks.
    pub fn line(
        &self,
        axis: Axis,
        across: usize,
        length: usize,
        slid: usize,
    ) -> impl Iterator<Item = Tile> {
        (0..length).map(move |cell| {
            Tile::from_fn(|x, y| {
                let (along, over) = if axis == Axis::Row { (x, y) } else { (y, x) };
                self.block(axis, (cell * SIDE + along + slid) % (length * SIDE), across + over)
            })
        })
    }

    fn brightness(&self, axis: Axis, along: Range<usize>, across: Range<usize>) -> f32 {
        let count = (along.len() * across.len()) as f32;
        let blocks = along.flat_map(|a| across.clone().map(move |b| self.block(axis, a, b)));
        blocks.map(luma).sum::<f32>() / count
    }

    /// Looks along the well's first column for rows, or along its first row for columns.
    fn extent(&self, axis: Axis, lit_above: f32) -> Result<Extent, Unsettled> {
        let is_lit = |half: usize| {
            self.brightness(axis, 1..SIDE - 1, half * HALF + 1..half * HALF + 3) > lit_above
        };
        let lit = Vec::from_iter((0..BLOCKS / HALF).filter(|&half| is_lit(half)));
        let filled = (0..).zip(&lit).take_while(|(place, half)| place == *half).count();
        let position = match lit[filled..] {
            // Without a board, only an incoming line may be in sight.
            [] | [(3..), ..] if filled == 0 && lit.len() <= 2 => return Err(Unsettled::Hidden),
            _ if filled == 0 => return Err(Unsettled::Clearing),
            _ if filled % 2 == 1 || filled == BLOCKS / HALF => return Err(Unsettled::Clearing),
            [] => None,
            // At position 1, half of the line is behind the pipe.
            [15] => Some(1),
            [first, second] if second == first + 1 => Some((BLOCKS / HALF - first) as u8),
            _ => return Err(Unsettled::Clearing),
        };
        Ok(Extent { lines: filled / 2, position })
    }

    /// The extents of the rows and the columns, if the well holds a whole board, its incoming lines
    /// and nothing else. `black` and `cookie` are the brightness of the empty well and the gauge.
    pub fn extents(&self, black: f32, cookie: f32) -> Result<[Extent; 2], Unsettled> {
        let level = |share: f32| black + share * (cookie - black);
        let (rows, columns) = match Axis::ALL.map(|axis| self.extent(axis, level(LIT))) {
            [Ok(rows), Ok(columns)] => (rows, columns),
            [Err(Unsettled::Hidden), Err(Unsettled::Hidden)] => return Err(Unsettled::Hidden),
            _ => return Err(Unsettled::Clearing),
        };
        // The cookie that both lines share may be in sight where they cross.
        let is_taken = |extent: &Extent, block| extent.is_board(block) || extent.is_incoming(block);
        let is_free = |x: usize, y: usize| !(is_taken(&columns, x) && is_taken(&rows, y));
        let patches = (1..BLOCKS - 2).flat_map(|x| (1..BLOCKS - 2).map(move |y| (x, y)));
        let has_stray = patches
            .filter(|&(x, y)| is_free(x, y) && is_free(x + 1, y + 1))
            .any(|(x, y)| self.brightness(Axis::Row, x..x + 2, y..y + 2) > level(STRAY));
        // A clear takes a line's cookies one by one, which leaves a ragged board.
        let is_ragged = |(x, y): (usize, usize)| {
            let inside = |cell: usize| cell * SIDE + 1..(cell + 1) * SIDE - 1;
            let brightness = self.brightness(Axis::Row, inside(x), inside(y));
            match (x.cmp(&columns.lines), y.cmp(&rows.lines)) {
                (Less, Less) => brightness < level(LIT),
                (Less, Equal) | (Equal, Less) => has_stray && brightness > level(WHOLE),
                _ => false,
            }
        };
        // The cookies of a half-hidden line need not be read, so check that it is a whole line.
        let is_broken = |axis: Axis, extent: Extent, length: usize| {
            let across = BLOCKS - HALF + 1..BLOCKS - 1;
            let strip =
                |half: usize| self.brightness(axis, half * HALF..(half + 1) * HALF, across.clone());
            extent.position == Some(1) && (0..2 * length).any(|half| strip(half) < level(LIT))
        };
        let has_scrap = is_broken(Axis::Row, rows, columns.lines)
            || is_broken(Axis::Column, columns, rows.lines);
        if (0..=columns.lines).flat_map(|x| (0..=rows.lines).map(move |y| (x, y))).any(is_ragged) {
            Err(Unsettled::Clearing)
        } else if has_stray || has_scrap {
            Err(Unsettled::Covered)
        } else {
            Ok([rows, columns])
        }
    }
}
