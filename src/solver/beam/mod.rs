//! A beam search: good plans fast, with no proof.
//!
//! Each layer is one shift deeper. The beam keeps the best boards of each size separately, because
//! no score compares a nearly sorted large board fairly with a jumbled small one.

pub(super) mod heuristic;
mod shortlist;

use std::rc::Rc;

use heuristic::{Features, Heuristic};
use shortlist::{ChildKey, Shortlist};

use super::bounds::{self, BudgetFilter, RecipeCache, RecipeSet};
use super::control::{Halted, Meter};
use super::cost::Prices;
use super::grid::{Grid, PackedGrid};
use super::kernel::Kernel;
use super::path::{Link, Path, Settled, codes_to};
use super::schedule::SearchPhase;
use super::search::Searcher;
use super::{Objective, shift};
use crate::game::{Axis, Cursor, frames};

/// No board that has a plan comes near this many shifts.
const MAX_SHIFTS: u32 = 60;

/// The bounds seldom prune a board whose budget can shift all but this many of its lines.
const FEW_LINES: usize = 4;
/// Building an entry costs about as much as scoring this many children.
const POSITIONS_PER_ENTRY: u32 = 10;
/// A beam that is short of positions narrows, but never below this width, so that it finishes.
const MIN_WIDTH: u64 = 4;
/// Roughly the positions that one entry and its children use over the next eight shifts.
const POSITIONS_AHEAD: u64 = 8 * 32;

/// Children are built in batches, so that their slots in `Beam::seen` are prefetched together.
const BATCH: usize = 8;

/// A settled board in the beam.
struct Entry {
    key: PackedGrid,
    recipes: Rc<RecipeSet>,
    cursor: Cursor,
    frames: u32,
    /// The mask of shifts that can still lead to a plan within the budget.
    mask: u32,
    /// The entry's index in `Beam::links`.
    step: usize,
}

/// A board that may become an entry.
struct Child<'a> {
    position: Settled,
    /// The parent's recipes, or `None` if a pass has changed the stock.
    recipes: Option<&'a Rc<RecipeSet>>,
    shifts: u32,
    frames: u32,
    link: Link,
}

/// Makes a beam follow every plan within `limit`, not only better ones, and record their boards.
pub struct Collector {
    pub limit: u32,
    /// Each entry's board, and the cost of reaching it.
    pub boards: Vec<(PackedGrid, u32)>,
}

pub struct Beam<'a, K> {
    kernel: K,
    meter: Meter<'a>,
    cache: &'a mut RecipeCache,
    prices: Prices,
    heuristic: &'static Heuristic,
    /// The number of boards of each size to keep.
    width: usize,
    positions_left: u64,
    /// How each entry was reached.
    links: Vec<Link>,
    /// Slots of a board's hash (high 48 bits) and fewest frames. A collision only loses a board.
    seen: Vec<u64>,
    best: &'a mut Option<Path>,
    collector: Option<&'a mut Collector>,
}

impl<'a, K: Kernel> Beam<'a, K> {
    /// A search with the heuristic for `aim`, which replaces `best` with any better plan.
    pub fn new(
        kernel: K,
        searcher: &'a mut Searcher,
        phase: SearchPhase,
        aim: Objective,
        best: &'a mut Option<Path>,
        collector: Option<&'a mut Collector>,
    ) -> Self {
        Self {
            kernel,
            meter: Meter::of_beam(searcher.control),
            prices: searcher.prices(),
            cache: &mut searcher.by_cost.tables.cache,
            heuristic: Heuristic::of(aim, phase.low_bonus),
            width: phase.beam_width,
            positions_left: phase.beam_positions,
            links: Vec::new(),
            seen: vec![0; (64 * phase.beam_width).next_power_of_two()],
            best,
            collector,
        }
    }

    pub fn run(mut self, start: Settled) -> Result<(), Halted> {
        self.kernel.run(
            #[inline(always)]
            || {
                let start =
                    Child { position: start, recipes: None, shifts: 0, frames: 0, link: None };
                let mut layer = Vec::from_iter(self.admit(&start));
                for shifts in 1..=MAX_SHIFTS {
                    let mut by_size = vec![Shortlist::new(3 * self.width); 64];
                    for parent in 0..layer.len() {
                        let positions = POSITIONS_PER_ENTRY + layer[parent].mask.count_ones();
                        self.meter.spend(positions)?;
                        self.positions_left = self.positions_left.saturating_sub(positions.into());
                        self.offer_children(&layer[parent], parent, shifts, &mut by_size);
                    }
                    by_size.retain(|shortlist| !shortlist.is_empty());
                    let affordable =
                        self.positions_left / (POSITIONS_AHEAD * by_size.len().max(1) as u64);
                    self.width = affordable.max(MIN_WIDTH).min(self.width as u64) as usize;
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

    /// The highest cost at which a plan beats the best so far.
    #[inline(always)]
    fn to_beat_best(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX / 2, |best| best.cost(self.prices) - 1)
    }

    /// The highest cost at which a plan is still followed.
    #[inline(always)]
    fn budget(&self) -> u32 {
        self.collector.as_ref().map_or_else(|| self.to_beat_best(), |collector| collector.limit)
    }

    #[inline(always)]
    fn features(&self, grid: &Grid, recipes: &RecipeSet, axis: Axis) -> Features {
        let lines = (axis, grid.line_count(axis.other()));
        self.heuristic.features(self.kernel, recipes, lines, &grid.planes[axis as usize])
    }

    #[inline(always)]
    fn offer_children(
        &mut self,
        entry: &Entry,
        parent: usize,
        shifts: u32,
        by_size: &mut [Shortlist],
    ) {
        let (kernel, grid, recipes) = (self.kernel, Grid::from_key(entry.key), &*entry.recipes);
        let features =
            [self.features(&grid, recipes, Axis::Row), self.features(&grid, recipes, Axis::Column)];
        for shift in shift::each(entry.mask) {
            let (axis, mut cursor) = (shift.axis(), entry.cursor);
            let frames = entry.frames + shift.walk(&grid, &mut cursor);
            let crossing = grid.crossing_after(shift);
            if !kernel.peaks(&crossing).reach(grid.line_count(axis)) {
                let lines = (axis.other(), grid.line_count(axis));
                let crossing = self.heuristic.features(kernel, recipes, lines, &crossing);
                let score =
                    self.heuristic.score(frames, recipes, &features[axis as usize], &crossing);
                by_size[size_class(&grid)].offer(ChildKey::new(score, parent, shift));
                continue;
            }
            let mut child = grid.shifted(shift);
            let frames = frames + child.settle_timed(&mut cursor);
            if child.is_empty() {
                self.finish(Some((entry.step, shift)), shifts, frames);
            } else if let Some(recipes) = self.cache.recipe_set(child.stock()) {
                let rows = self.features(&child, &recipes, Axis::Row);
                let columns = self.features(&child, &recipes, Axis::Column);
                let score = self.heuristic.score(frames, &recipes, &rows, &columns);
                by_size[size_class(&child)].offer(ChildKey::new(score, parent, shift));
            }
        }
    }

    fn finish(&mut self, last: Link, shifts: u32, frames: u32) {
        if self.prices.of(shifts, frames) <= self.to_beat_best() {
            *self.best = Some(Path { codes: codes_to(last, |step| self.links[step]), frames });
        }
    }

    /// Adds the best of `shortlist` to `next`, up to the beam's width.
    #[inline(always)]
    fn build(&mut self, shortlist: Shortlist, layer: &[Entry], shifts: u32, next: &mut Vec<Entry>) {
        let full = next.len() + self.width;
        let mut children = Vec::with_capacity(BATCH);
        for batch in shortlist.ranked().chunks(BATCH.min(self.width)) {
            for candidate in batch {
                let (parent, shift) = (&layer[candidate.parent()], candidate.shift());
                let grid = Grid::from_key(parent.key);
                let mut position = Settled { grid, cursor: parent.cursor };
                let frames = parent.frames + position.play(shift);
                let recipes = (position.grid.lines == grid.lines).then_some(&parent.recipes);
                let hash = self.hash(position.grid.key(), position.cursor);
                self.kernel.prefetch(self.seen_at(hash));
                let link = Some((parent.step, shift));
                children.push(Child { position, recipes, shifts, frames, link });
            }
            for child in &children {
                if let Some(entry) = self.admit(child) {
                    next.push(entry);
                    if next.len() == full {
                        return;
                    }
                }
            }
            children.clear();
        }
    }

    #[inline(always)]
    fn hash(&self, key: PackedGrid, cursor: Cursor) -> u64 {
        let place = 8 * cursor.line(Axis::Row) + cursor.line(Axis::Column);
        key.stable_hash() ^ if self.heuristic.uses_cursor { place as u64 } else { 0 }
    }

    #[inline(always)]
    fn seen_at(&mut self, hash: u64) -> &mut u64 {
        let places = self.seen.len();
        &mut self.seen[hash as usize & (places - 1)]
    }

    /// Builds a child's entry, unless its board was reached as cheaply before or is over budget.
    #[inline(always)]
    fn admit(&mut self, child: &Child) -> Option<Entry> {
        let &Child { position: Settled { ref grid, cursor }, recipes, shifts, frames, link } =
            child;
        let key = grid.key();
        let hash = self.hash(key, cursor);
        let seen = self.seen_at(hash);
        if *seen >> 16 == hash >> 16 && u32::from(*seen as u16) <= frames {
            return None;
        }
        *seen = hash >> 16 << 16 | u64::from(frames);

        let cost = self.prices.of(shifts, frames);
        let budget = self.budget().checked_sub(cost)?;
        let recipes = match recipes {
            Some(recipes) => Rc::clone(recipes),
            None => self.cache.recipe_set(grid.stock())?,
        };
        let lines = grid.line_count(Axis::Row) + grid.line_count(Axis::Column);
        let many = lines.saturating_sub(FEW_LINES).max(FEW_LINES) as u32;
        let mask = if self.prices.of(many, many * frames::SHIFT + recipes.floor) <= budget {
            shift::all(grid)
        } else {
            let [rows, columns] = bounds::peaks(self.kernel, grid);
            BudgetFilter::of_cost(self.kernel, &recipes, (Axis::Row, rows), (self.prices, budget))
                .first_shifts(grid, &recipes, columns)
        };
        if mask == 0 {
            return None;
        }
        if let Some(collector) = &mut self.collector {
            collector.boards.push((key, cost));
        }
        self.links.push(link);
        Some(Entry { key, recipes, cursor, frames, mask, step: self.links.len() - 1 })
    }
}

#[inline(always)]
fn size_class(grid: &Grid) -> usize {
    8 * grid.line_count(Axis::Row) + grid.line_count(Axis::Column)
}
