//! Depth-first searches that either find a plan within a budget or prove that there is none.

mod by_cost;
mod by_shifts;
mod growth;
mod last_shifts;
mod sleep;
#[cfg(test)]
mod tests;
mod transposition;

use std::panic::resume_unwind;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use growth::GrowingPerimeter;
use transposition::TranspositionTable;

use super::bounds::{BudgetFilter, RecipeCache, Splits};
use super::control::{Control, Halted, Meter};
use super::cost::Prices;
use super::grid::Grid;
use super::kernel::{Kernel, with_kernel};
use super::path::Settled;
use super::shift::{self, ShiftCode};
use super::{Request, schedule};

/// What a plan must stay within.
#[derive(Clone, Copy)]
pub enum Budget {
    /// A number of shifts. The cursor plays no part, which allows a much faster search.
    Shifts(usize),
    /// A cost in shifts and frames together.
    Cost(Prices, u32),
}

/// Each share of a parallel search fixes a plan's first two shifts, with up to 32 choices for each.
const DIVIDING_SHIFTS: usize = 2;
const SHARES: usize = 32 * 32;

/// Caches that outlive a search. They are valid for any board, but only with the same kind of
/// budget and the same prices.
pub struct Tables {
    pub cache: RecipeCache,
    refuted: TranspositionTable,
    perimeter: GrowingPerimeter,
}

impl Tables {
    pub fn new(request: &Request, counts_frames: bool) -> Self {
        let (techniques, bytes) = (request.techniques, schedule::table_bytes(request));
        Self {
            cache: RecipeCache::new(counts_frames, techniques.two_axis),
            refuted: TranspositionTable::new(bytes, techniques.near_cursors),
            perimeter: GrowingPerimeter::new(techniques.perimeter_after, bytes),
        }
    }
}

/// One thread's search.
pub struct Prover<'a> {
    request: &'a Request,
    pub meter: Meter<'a>,
    pub tables: Tables,
    path: Vec<ShiftCode>,
    /// Reusable buffers for hitting sets: sets of lines that a plan could shift. See `last_shifts`.
    spare_sets: Vec<Vec<last_shifts::Hitting>>,
    /// Reusable buffers for lists of children.
    spare_children: Vec<Vec<by_cost::Child>>,
    /// This thread's share: the index of the only child to search at each of the first levels.
    share: Option<[usize; DIVIDING_SHIFTS]>,
}

impl<'a> Prover<'a> {
    pub fn new(request: &'a Request, control: &'a Control, tables: Tables) -> Self {
        let meter = Meter::new(control, u64::MAX);
        let (path, spare_sets, spare_children) = Default::default();
        Self { request, meter, tables, path, spare_sets, spare_children, share: None }
    }

    /// The first plan within `budget` for a settled board that is not empty, if there is one.
    pub fn find(
        &mut self,
        start: Settled,
        budget: Budget,
    ) -> Result<Option<Vec<ShiftCode>>, Halted> {
        self.path.clear();
        self.prepare_perimeter(&start.grid, budget);
        let found = with_kernel!(self.request.instructions, |kernel| match budget {
            Budget::Shifts(shifts) => self.enter_by_shifts(kernel, &start.grid, shifts)?,
            Budget::Cost(prices, cost) => self.enter_by_cost(kernel, start, prices, cost)?,
        });
        Ok(found.then(|| self.path.clone()))
    }

    /// Prepares the perimeter, a table of quick finishes. The table prunes by frames, so it helps
    /// only if frames are the objective.
    fn prepare_perimeter(&mut self, grid: &Grid, budget: Budget) {
        if matches!(budget, Budget::Cost(prices, _) if prices.puts_frames_first()) {
            self.tables.perimeter.set_root(grid.stock());
        }
    }

    /// The mask of shifts that can start a plan whose numbers of row and column shifts are in
    /// `splits`.
    #[inline(always)]
    fn shift_mask<K: Kernel>(
        &self,
        grid: &Grid,
        filter: &BudgetFilter<K>,
        splits: Splits<K>,
    ) -> u32 {
        if self.request.techniques.untouched_lines {
            filter.shift_mask(grid, splits)
        } else {
            shift::all(grid)
        }
    }

    /// The shifts of `mask` that are in this thread's share.
    #[inline(always)]
    fn own(&self, mask: u32) -> u32 {
        self.own_index()
            .map_or(mask, |index| shift::each(mask).nth(index).map_or(0, ShiftCode::bit))
    }

    #[inline(always)]
    fn own_children<'c, T>(&self, children: &'c [T]) -> &'c [T] {
        self.own_index().map_or(children, |index| children.get(index..=index).unwrap_or_default())
    }

    #[inline(always)]
    fn own_index(&self) -> Option<usize> {
        self.share?.get(self.path.len()).copied()
    }

    /// Whether this thread sees every plan from here, so that finding none is a proof.
    #[inline(always)]
    fn sees_all(&self) -> bool {
        self.path.len() >= DIVIDING_SHIFTS
    }
}

/// Uses several threads to find the same plan as `single` would, with no limit on positions.
pub fn find_in_parallel(
    single: &mut Prover,
    threads: usize,
    start: Settled,
    budget: Budget,
) -> Result<Option<Vec<ShiftCode>>, Halted> {
    let next_share = AtomicUsize::new(0);
    let (request, control) = (single.request, single.meter.control);
    let counts_frames = single.tables.cache.counts_frames;
    single.prepare_perimeter(&start.grid, budget);
    let perimeter = single.tables.perimeter.for_thread();
    let work = || {
        let mut prover = Prover::new(request, control, Tables::new(request, counts_frames));
        prover.tables.perimeter = perimeter.clone();
        loop {
            let share = next_share.fetch_add(1, Relaxed);
            if share >= SHARES {
                return Ok(None);
            }
            prover.share = Some([share / 32, share % 32]);
            if let Some(codes) = prover.find(start, budget)? {
                // Earlier shares are all taken and will be finished. Later ones cannot come first.
                next_share.store(SHARES, Relaxed);
                return Ok(Some((share, codes)));
            }
        }
    };
    let results: Result<Vec<_>, Halted> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    });
    Ok(results?.into_iter().flatten().min_by_key(|&(share, _)| share).map(|(_, codes)| codes))
}
