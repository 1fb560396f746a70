//! Reads the cookies in the well, or says why they cannot be read for certain.

use super::gauge::{Comparison, Gauge, weights};
use super::layout::Area;
use super::picture::Picture;
use super::tile::{SIDE, Tile, is_middle};
use super::well::{Extent, Well};
use super::{Line, Reading, Unsettled, marks};
use crate::game::{Axis, Board, Cookie, Cursor};

// Distances are in units of the gauge's contrast.

/// In a picture with no noise, a cell is its nearest cookie only within this distance.
const LIKE: f32 = 0.14;
/// The allowance for noise is this many times the board's median distance, up to [`MAX_LIKE`].
const NOISE_FACTOR: f32 = 1.3;
const MAX_LIKE: f32 = 0.29;
/// The nearest cookie's distance may be at most this share of the second nearest's.
const LEAD: f32 = 0.72;
/// A cell is none of the cookies only if it is this much farther from them than a cookie may be.
const DOUBT: f32 = 0.06;
/// A line is sliding if turning it back leaves at most this share of its misfit.
const SLID: f32 = 0.85;

/// A cookie, and how badly each of the cursor's marks fits it.
type Cell = (Cookie, [f32; 5]);

struct Reader {
    well: Well,
    gauge: Gauge,
    extents: [Extent; 2],
    /// The greatest distance at which a cell is its nearest cookie, in this picture.
    like: f32,
    /// One cell of each look that is not in the gauge.
    other_looks: Vec<Tile>,
}

impl Reader {
    fn new(well: Well, gauge: Gauge, extents @ [rows, columns]: [Extent; 2]) -> Self {
        let cells = (0..rows.lines).flat_map(|y| well.line(Axis::Row, y * SIDE, columns.lines, 0));
        let all = weights(|_, _| true);
        let mut distances = Vec::from_iter(cells.map(|cell| gauge.compare(&cell, &all).distance));
        distances.sort_by(f32::total_cmp);
        let like = (LIKE + NOISE_FACTOR * distances[(distances.len() - 1) / 2]).min(MAX_LIKE);
        Self { well, gauge, extents, like, other_looks: Vec::new() }
    }

    fn is_like(&self, it: &Comparison) -> bool {
        it.distance <= self.like && it.distance <= LEAD * it.next_distance
    }

    fn length(&self, axis: Axis) -> usize {
        self.extents[axis.other() as usize].lines
    }

    fn is_sliding(&self, axis: Axis, index: usize) -> bool {
        let misfit = |slid| {
            let cells = self.well.line(axis, index * SIDE, self.length(axis), slid);
            self.gauge.misfit(axis, cells, 2.0 * MAX_LIKE)
        };
        let at_rest = misfit(0);
        (1..SIDE).any(|slid| misfit(slid) < SLID * at_rest)
    }

    /// Reads a cell. One that is none of the gauge's cookies is taken for a Yoshi cookie.
    fn read_cell(&mut self, cell: Tile) -> Result<Cell, Unsettled> {
        let comparison = self.gauge.compare(&cell, &weights(|_, _| true));
        if self.is_like(&comparison) {
            return Ok((comparison.nearest, comparison.mark_misfits));
        }
        if comparison.distance < self.like + DOUBT {
            return Err(Unsettled::Unclear);
        }
        if self.gauge.distance_in_part(&cell) < self.like / 2.0 {
            return Err(Unsettled::Covered);
        }
        let rim = weights(|x, y| !(is_middle(x) && is_middle(y)));
        let is_new = |look: &Tile| self.gauge.distance(look, &cell, &rim) > self.like + DOUBT;
        if self.other_looks.iter().all(is_new) {
            self.other_looks.push(cell);
        }
        Ok((Cookie::Yoshi, [0.0; 5]))
    }

    fn read_cells(&mut self, axis: Axis, across: usize) -> Result<Vec<Cell>, Unsettled> {
        let cells = Vec::from_iter(self.well.line(axis, across, self.length(axis), 0));
        cells.into_iter().map(|cell| self.read_cell(cell)).collect()
    }

    fn read_incoming(&mut self, axis: Axis) -> Result<Option<Line>, Unsettled> {
        let extent = self.extents[axis as usize];
        let (Some(position), Some(across)) = (extent.position, extent.incoming()) else {
            return Ok(None);
        };
        let mut cookies: Vec<_> = if position == 1 {
            // The pipe hides half of each cookie, and its blur reaches one block more.
            let seen = weights(|x, y| (if axis == Axis::Row { y } else { x }) < SIDE / 2 - 1);
            let read = |cell| {
                let comparison = self.gauge.compare(&cell, &seen);
                self.is_like(&comparison).then_some(comparison.nearest)
            };
            self.well.line(axis, across, self.length(axis), 0).map(read).collect()
        } else {
            let cells = self.read_cells(axis, across)?;
            // A line with the cursor's marks is the board's own, beyond one that has cleared.
            if cells.iter().any(|(_, misfits)| marks::is_marked(misfits)) {
                return Err(Unsettled::Clearing);
            }
            cells.into_iter().map(|(cookie, _)| Some(cookie)).collect()
        };
        // A lone patch by the pipe that is no known cookie could be anything.
        if cookies == [None] {
            return Err(Unsettled::Unclear);
        }
        if axis == Axis::Column {
            cookies.reverse();
        }
        Ok(Some(Line { position, cookies }))
    }
}

/// Whether `board` has no line that matches. Where there are shells, one Yoshi cookie may be one.
fn is_at_rest(board: &Board, has_shells: bool) -> bool {
    let (width, height) = (board.width(), board.height());
    let with_shell =
        |shell: (usize, usize)| {
            Board::from_fn(width, height, |x, y| {
                if (x, y) == shell { Cookie::Shell } else { board.at(x, y) }
            })
        };
    let cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    let shells = cells.filter(|&(x, y)| has_shells && board.at(x, y) == Cookie::Yoshi);
    shells.map(with_shell).chain([*board]).any(|board| board.next_pass().is_none())
}

/// Reads the screen at exactly `area`.
pub fn read(picture: &Picture, area: Area, has_shells: bool) -> Result<Reading, Unsettled> {
    let (well, gauge) = (Well::new(picture, &area), Gauge::new(picture, &area)?);
    let extents = well.extents(gauge.black, gauge.brightness)?;
    let mut reader = Reader::new(well, gauge, extents);
    let lines = |axis: Axis| (0..extents[axis as usize].lines).map(move |index| (axis, index));
    if Axis::ALL.into_iter().flat_map(lines).any(|(axis, index)| reader.is_sliding(axis, index)) {
        return Err(Unsettled::Sliding);
    }
    let rows = lines(Axis::Row).map(|(axis, y)| reader.read_cells(axis, y * SIDE));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let board = Board::from_fn(rows[0].len(), rows.len(), |x, y| rows[y][x].0);
    if !is_at_rest(&board, has_shells) {
        return Err(Unsettled::Clearing);
    }
    let lines = [reader.read_incoming(Axis::Row)?, reader.read_incoming(Axis::Column)?];
    if reader.other_looks.len() > 1 + usize::from(has_shells) {
        return Err(Unsettled::UnknownCookies);
    }
    let misfits = Vec::from_iter(rows.iter().map(|row| row.iter().map(|cell| cell.1).collect()));
    let cursor =
        marks::cursor(&misfits).and_then(|(x, y)| Cursor::at(&board, rows.len() - 1 - y, x));
    Ok(Reading { board, cursor, lines, area })
}
