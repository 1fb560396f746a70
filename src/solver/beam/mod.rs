//! A beam search: good plans fast, with no proof.
//!
//! It goes one shift at a time, and keeps the most promising boards of each size apart, because
//! no score compares a tidy large board fairly with an untidy small one.

mod shortlist;

use std::rc::Rc;

use shortlist::{Candidate, Shortlist};

use super::bounds::{self, Allowance, Cookbook, Menu};
use super::control::{Halted, Meter};
use super::cost::Prices;
use super::grid::{Grid, Key};
use super::kernel::{Kernel, Weights};
use super::turn::{self, Turn};
use super::{Found, Objective};
use crate::game::{Axis, Cursor};

/// No board that has a plan comes near this many shifts.
const MOST_SHIFTS: u32 = 60;

const WEIGHTS: Weights = [0, 0, 6, 24, 60, 120, 210, 255];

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
    width: usize,
    /// Each entry's parent and turn. The start is step 0.
    trail: Vec<(u32, Turn)>,
    /// Most of a board's hash, then its lowest frames so far. A clash costs a board, never a proof.
    seen: Vec<u64>,
    best: &'a mut Option<Found>,
}

impl<'a, 'b, K: Kernel> Beam<'a, 'b, K> {
    /// A search that keeps `width` boards of each size, and replaces `best` with any better plan.
    pub fn new(
        kernel: K,
        (meter, cookbook): (&'a mut Meter<'b>, &'a mut Cookbook),
        objective: Objective,
        width: usize,
        best: &'a mut Option<Found>,
    ) -> Self {
        Self {
            kernel,
            meter,
            cookbook,
            prices: Prices::new(objective),
            width,
            trail: vec![(0, Turn(0))],
            seen: vec![0; (64 * width).next_power_of_two()],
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
                        self.meter.spend(layer[parent].turns.count_ones())?;
                        self.offer_children(&layer[parent], parent, shifts, &mut by_size);
                    }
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

    /// Lower is better: the frames that a board has taken and must take, less its tidiness.
    #[inline(always)]
    fn score(&self, frames: u32, menu: &Menu, tidiness: u32) -> u32 {
        (1 << 16) + 8 * (frames + menu.floor) - tidiness
    }

    #[inline(always)]
    fn offer_children(
        &mut self,
        entry: &Entry,
        parent: usize,
        shifts: u32,
        by_size: &mut [Shortlist],
    ) {
        let (kernel, weights, grid) = (self.kernel, WEIGHTS, Grid::from_key(entry.key));
        let tidiness =
            [kernel.weigh(&grid.planes[0], weights), kernel.weigh(&grid.planes[1], weights)];
        for turn in turn::each(entry.turns) {
            let (axis, mut cursor) = (turn.axis(), entry.cursor);
            let frames = entry.frames + turn.walk(&grid, &mut cursor);
            let crossing = grid.crossing_after(turn);
            if !kernel.peaks(&crossing).reach(grid.line_count(axis)) {
                let tidiness = tidiness[axis as usize] + kernel.weigh(&crossing, weights);
                let score = self.score(frames, &entry.menu, tidiness);
                by_size[size_class(&grid)].offer(Candidate::new(score, parent, turn));
                continue;
            }
            let mut child = grid.turned(turn);
            let frames = frames + child.settle_timed(&mut cursor);
            if child.is_empty() {
                self.finish(entry.step, turn, shifts, frames);
            } else if let Some(menu) = self.cookbook.menu(child.stock()) {
                let tidiness = kernel.weigh(&child.planes[0], weights)
                    + kernel.weigh(&child.planes[1], weights);
                let score = self.score(frames, &menu, tidiness);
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
        for candidate in shortlist.ranked() {
            let (parent, turn) = (&layer[candidate.parent()], candidate.turn());
            let (grid, mut cursor) = (Grid::from_key(parent.key), parent.cursor);
            let mut child = grid.turned(turn);
            let frames =
                parent.frames + turn.walk(&grid, &mut cursor) + child.settle_timed(&mut cursor);
            let menu = if child.lines == grid.lines { Some(&parent.menu) } else { None };
            if let Some(entry) = self.admit(&child, menu, cursor, (shifts, frames)) {
                next.push(Entry { step: self.trail.len() as u32, ..entry });
                self.trail.push((parent.step, turn));
                if next.len() == full {
                    break;
                }
            }
        }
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
        let (hash, places) = (key.scrambled(), self.seen.len());
        let seen = &mut self.seen[hash as usize & (places - 1)];
        if *seen >> 16 == hash >> 16 && u32::from(*seen as u16) <= frames {
            return None;
        }
        *seen = hash >> 16 << 16 | u64::from(frames);

        let budget = self.budget().checked_sub(self.prices.of(shifts, frames))?;
        let menu = match menu {
            Some(menu) => Rc::clone(menu),
            None => self.cookbook.menu(grid.stock())?,
        };
        let [rows, columns] = bounds::peaks(self.kernel, grid);
        let allowance =
            Allowance::of_cost(self.kernel, &menu, (Axis::Row, rows), (self.prices, budget));
        let turns = allowance.first_turns(grid, &menu, columns);
        (turns != 0).then_some(Entry { key, menu, cursor, frames, turns, step: 0 })
    }
}

#[inline(always)]
fn size_class(grid: &Grid) -> usize {
    8 * grid.line_count(Axis::Row) + grid.line_count(Axis::Column)
}
