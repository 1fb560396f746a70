//! A beam search: good plans fast, with no proof.
//!
//! It goes one shift at a time, and keeps the most promising boards of each size apart, because
//! no score compares a tidy large board fairly with an untidy small one.

mod shortlist;
mod taste;

use std::rc::Rc;

use shortlist::{Candidate, Shortlist};
pub use taste::Taste;

use super::Found;
use super::bounds::{self, Allowance, Cookbook, Menu};
use super::control::{Halted, Meter};
use super::cost::Prices;
use super::grid::{Grid, Key};
use super::kernel::Kernel;
use super::schedule::Round;
use super::turn::{self, Turn};
use crate::game::{Axis, Cursor, frames};

/// No board that has a plan comes near this many shifts.
const MOST_SHIFTS: u32 = 60;

/// The bounds seldom rule out a board that can afford to shift all its lines but this many.
const FEW_LINES: usize = 4;
/// Building an entry costs about as much as scoring this many children.
const POSITIONS_AN_ENTRY: u32 = 10;
/// A beam that runs short of positions narrows, but never below this, so that it reaches the end.
const LEAST_WIDTH: u64 = 4;
/// About the positions that one entry and its children take over the next eight shifts.
const POSITIONS_AHEAD: u64 = 8 * 32;

/// Children are built this many at a time, so that their places in `Beam::seen` load together.
const BATCH: usize = 8;

/// A settled board in the beam.
struct Entry {
    key: Key,
    menu: Rc<Menu>,
    cursor: Cursor,
    frames: u32,
    /// The turns that can still lead to a better plan than the best so far.
    turns: u32,
    /// Its place in `Beam::trail`.
    step: u32,
}

pub struct Beam<'a, 'b, K> {
    kernel: K,
    meter: &'a mut Meter<'b>,
    cookbook: &'a mut Cookbook,
    prices: Prices,
    taste: &'static Taste,
    width: usize,
    positions_left: u64,
    /// Each entry's parent and turn. The start is step 0.
    trail: Vec<(u32, Turn)>,
    /// Most of a board's hash, then its lowest frames so far. A clash costs a board, never a proof.
    seen: Vec<u64>,
    best: &'a mut Option<Found>,
}

impl<'a, 'b, K: Kernel> Beam<'a, 'b, K> {
    /// A search that replaces `best` with any better plan.
    pub fn new(
        kernel: K,
        (meter, cookbook): (&'a mut Meter<'b>, &'a mut Cookbook),
        (prices, taste): (Prices, &'static Taste),
        round: Round,
        best: &'a mut Option<Found>,
    ) -> Self {
        Self {
            kernel,
            meter,
            cookbook,
            prices,
            taste,
            width: round.beam_width,
            positions_left: round.beam_positions,
            trail: vec![(0, Turn(0))],
            seen: vec![0; (64 * round.beam_width).next_power_of_two()],
            best,
        }
    }

    pub fn run(mut self, grid: &Grid, cursor: Cursor) -> Result<(), Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                let mut layer = Vec::from_iter(self.admit(grid, None, cursor, (0, 0)));
                for shifts in 1..=MOST_SHIFTS {
                    let mut by_size = vec![Shortlist::new(3 * self.width); 64];
                    for parent in 0..layer.len() {
                        let positions = POSITIONS_AN_ENTRY + layer[parent].turns.count_ones();
                        self.meter.spend(positions)?;
                        self.positions_left = self.positions_left.saturating_sub(positions.into());
                        self.offer_children(&layer[parent], parent, shifts, &mut by_size);
                    }
                    by_size.retain(|shortlist| !shortlist.is_empty());
                    let affordable =
                        self.positions_left / (POSITIONS_AHEAD * by_size.len().max(1) as u64);
                    self.width = affordable.max(LEAST_WIDTH).min(self.width as u64) as usize;
                    let mut next = Vec::with_capacity(layer.len());
                    for shortlist in by_size {
                        self.build(shortlist, &layer, shifts, &mut next);
                    }
                    if next.is_empty() {
                        break;
                    }
                    layer = next;
                }
                Ok(())
            },
        )
    }

    /// The most that a plan may cost and still be the best.
    #[inline(always)]
    fn budget(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX / 2, |best| best.cost(self.prices) - 1)
    }

    #[inline(always)]
    fn looks(&self, grid: &Grid, menu: &Menu, axis: Axis) -> taste::Looks {
        let lines = (axis, grid.line_count(axis.other()));
        self.taste.looks(self.kernel, menu, lines, &grid.planes[axis as usize])
    }

    #[inline(always)]
    fn offer_children(
        &mut self,
        entry: &Entry,
        parent: usize,
        shifts: u32,
        by_size: &mut [Shortlist],
    ) {
        let (kernel, grid, menu) = (self.kernel, Grid::from_key(entry.key), &*entry.menu);
        let looks = [self.looks(&grid, menu, Axis::Row), self.looks(&grid, menu, Axis::Column)];
        for turn in turn::each(entry.turns) {
            let (axis, mut cursor) = (turn.axis(), entry.cursor);
            let frames = entry.frames + turn.walk(&grid, &mut cursor);
            let crossing = grid.crossing_after(turn);
            if !kernel.peaks(&crossing).reach(grid.line_count(axis)) {
                let lines = (axis.other(), grid.line_count(axis));
                let crossing = self.taste.looks(kernel, menu, lines, &crossing);
                let score = self.taste.score(frames, menu, &looks[axis as usize], &crossing);
                by_size[size_class(&grid)].offer(Candidate::new(score, parent, turn));
                continue;
            }
            let mut child = grid.turned(turn);
            let frames = frames + child.settle_timed(&mut cursor);
            if child.is_empty() {
                self.finish(entry.step, turn, shifts, frames);
            } else if let Some(menu) = self.cookbook.menu(child.stock()) {
                let rows = self.looks(&child, &menu, Axis::Row);
                let columns = self.looks(&child, &menu, Axis::Column);
                let score = self.taste.score(frames, &menu, &rows, &columns);
                by_size[size_class(&child)].offer(Candidate::new(score, parent, turn));
            }
        }
    }

    fn finish(&mut self, mut step: u32, last: Turn, shifts: u32, frames: u32) {
        if self.prices.of(shifts, frames) > self.budget() {
            return;
        }
        let mut turns = vec![last];
        while step != 0 {
            let (parent, turn) = self.trail[step as usize];
            turns.push(turn);
            step = parent;
        }
        turns.reverse();
        *self.best = Some(Found { turns, frames });
    }

    /// Adds the best of `shortlist` to `next`, up to the beam's width.
    #[inline(always)]
    fn build(&mut self, shortlist: Shortlist, layer: &[Entry], shifts: u32, next: &mut Vec<Entry>) {
        let full = next.len() + self.width;
        let mut children = Vec::with_capacity(BATCH);
        for batch in shortlist.ranked().chunks(BATCH.min(self.width)) {
            for candidate in batch {
                let (parent, turn) = (&layer[candidate.parent()], candidate.turn());
                let (grid, mut cursor) = (Grid::from_key(parent.key), parent.cursor);
                let mut child = grid.turned(turn);
                let frames =
                    parent.frames + turn.walk(&grid, &mut cursor) + child.settle_timed(&mut cursor);
                let menu = if child.lines == grid.lines { Some(&parent.menu) } else { None };
                let hash = self.hash(child.key(), cursor);
                self.kernel.prefetch(self.seen_at(hash));
                children.push((child, menu, cursor, frames, (parent.step, turn)));
            }
            for (child, menu, cursor, frames, step) in &children {
                if let Some(entry) = self.admit(child, *menu, *cursor, (shifts, *frames)) {
                    next.push(Entry { step: self.trail.len() as u32, ..entry });
                    self.trail.push(*step);
                    if next.len() == full {
                        return;
                    }
                }
            }
            children.clear();
        }
    }

    #[inline(always)]
    fn hash(&self, key: Key, cursor: Cursor) -> u64 {
        let place = 8 * cursor.line(Axis::Row) + cursor.line(Axis::Column);
        key.scrambled() ^ if self.taste.minds_cursor { place as u64 } else { 0 }
    }

    #[inline(always)]
    fn seen_at(&mut self, hash: u64) -> &mut u64 {
        let places = self.seen.len();
        &mut self.seen[hash as usize & (places - 1)]
    }

    /// The entry for a board, unless it was reached as cheaply before or cannot beat the best plan.
    #[inline(always)]
    fn admit(
        &mut self,
        grid: &Grid,
        menu: Option<&Rc<Menu>>,
        cursor: Cursor,
        (shifts, frames): (u32, u32),
    ) -> Option<Entry> {
        let key = grid.key();
        let hash = self.hash(key, cursor);
        let seen = self.seen_at(hash);
        if *seen >> 16 == hash >> 16 && u32::from(*seen as u16) <= frames {
            return None;
        }
        *seen = hash >> 16 << 16 | u64::from(frames);

        let budget = self.budget().checked_sub(self.prices.of(shifts, frames))?;
        let menu = match menu {
            Some(menu) => Rc::clone(menu),
            None => self.cookbook.menu(grid.stock())?,
        };
        let lines = grid.line_count(Axis::Row) + grid.line_count(Axis::Column);
        let many = lines.saturating_sub(FEW_LINES).max(FEW_LINES) as u32;
        let turns = if self.prices.of(many, many * frames::SHIFT + menu.floor) <= budget {
            turn::all(grid)
        } else {
            let [rows, columns] = bounds::peaks(self.kernel, grid);
            Allowance::of_cost(self.kernel, &menu, (Axis::Row, rows), (self.prices, budget))
                .first_turns(grid, &menu, columns)
        };
        (turns != 0).then_some(Entry { key, menu, cursor, frames, turns, step: 0 })
    }
}

#[inline(always)]
fn size_class(grid: &Grid) -> usize {
    8 * grid.line_count(Axis::Row) + grid.line_count(Axis::Column)
}
