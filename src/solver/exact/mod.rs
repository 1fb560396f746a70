//! Depth-first searches that either find a plan within a budget or prove that there is none.

mod by_cost;
mod by_shifts;
mod growth;
mod last_shifts;
mod sleep;
#[cfg(test)]
mod tests;
mod transposition;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use growth::GrowingPerimeter;
use transposition::TranspositionTable;

use super::bounds::{BudgetFilter, RecipeCache, Splits};
use super::control::{Control, Halted, Meter};
use super::cost::Prices;
use super::grid::Grid;
use super::kernel::Kernel;
use super::shift::{self, ShiftCode};
use super::{Request, schedule};
use crate::game::Cursor;

/// What a plan must stay within.
#[derive(Clone, Copy)]
pub enum Budget {
    /// A number of shifts. The cursor plays no part, which allows a much faster search.
    Shifts(usize),
    /// A cost in shifts and frames together.
    Cost(Prices, u32),
}

/// Threads divide the plans among themselves by their first two shifts.
const SHARED_SHIFTS: usize = 2;
const SHARES: usize = 32 * 32;

/// Caches that outlive a search. They hold for any board, but for one kind of budget and prices.
pub struct Tables {
    cache: RecipeCache,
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

/// One thread's search, with its [`Tables`].
pub struct Prover<'a, K> {
    kernel: K,
    request: &'a Request,
    pub meter: Meter<'a>,
    pub cache: RecipeCache,
    refuted: TranspositionTable,
    perimeter: GrowingPerimeter,
    path: Vec<ShiftCode>,
    /// Reusable buffers for hitting sets.
    spare_sets: Vec<Vec<last_shifts::Hitting>>,
    /// Reusable buffers for lists of children.
    spare_children: Vec<Vec<by_cost::Child>>,
    /// This thread's share: the index of the only child to search at each of the first levels.
    share: Option<[usize; SHARED_SHIFTS]>,
}

impl<'a, K: Kernel> Prover<'a, K> {
    pub fn new(kernel: K, request: &'a Request, control: &'a Control, counts_frames: bool) -> Self {
        Self::with_tables(kernel, request, control, Tables::new(request, counts_frames))
    }

    pub fn with_tables(
        kernel: K,
        request: &'a Request,
        control: &'a Control,
        Tables { cache, refuted, perimeter }: Tables,
    ) -> Self {
        Self {
            kernel,
            request,
            meter: Meter::new(control, u64::MAX),
            cache,
            refuted,
            perimeter,
            path: Vec::new(),
            spare_sets: Vec::new(),
            spare_children: Vec::new(),
            share: None,
        }
    }

    pub fn into_tables(self) -> Tables {
        Tables { cache: self.cache, refuted: self.refuted, perimeter: self.perimeter }
    }

    /// The first plan within `budget` for a settled board that is not empty, if there is one.
    pub fn find(
        &mut self,
        grid: &Grid,
        cursor: Cursor,
        budget: Budget,
    ) -> Result<Option<Vec<ShiftCode>>, Halted> {
        self.path.clear();
        let found = match budget {
            Budget::Shifts(shifts) => self.enter_by_shifts(grid, shifts)?,
            Budget::Cost(prices, cost) => {
                self.aim(grid, budget);
                self.enter_by_cost(grid, cursor, prices, cost)?
            }
        };
        Ok(found.then(|| self.path.clone()))
    }

    /// Readies the perimeter, unless shifts come first: frames are then too loose for it to prune.
    fn aim(&mut self, grid: &Grid, budget: Budget) {
        if matches!(budget, Budget::Cost(prices, _) if prices.puts_frames_first()) {
            self.perimeter.set_root(grid.stock());
        }
    }

    /// The mask of shifts that can start a plan with one of `splits`.
    #[inline(always)]
    fn shift_mask(&self, grid: &Grid, filter: &BudgetFilter<K>, splits: Splits<K>) -> u32 {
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
        self.path.len() >= SHARED_SHIFTS
    }
}

/// Finds the plan that `main` would find with no cap, using several threads.
pub fn find_in_parallel<K: Kernel>(
    main: &mut Prover<K>,
    threads: usize,
    (grid, cursor): (&Grid, Cursor),
    budget: Budget,
) -> Result<Option<Vec<ShiftCode>>, Halted> {
    let next_share = AtomicUsize::new(0);
    let (kernel, request, control) = (main.kernel, main.request, main.meter.control);
    let counts_frames = main.cache.counts_frames;
    main.aim(grid, budget);
    let perimeter = main.perimeter.for_thread();
    let work = || {
        let mut prover = Prover::new(kernel, request, control, counts_frames);
        prover.perimeter = perimeter.clone();
        loop {
            let share = next_share.fetch_add(1, Relaxed);
            if share >= SHARES {
                return Ok(None);
            }
            prover.share = Some([share / 32, share % 32]);
            if let Some(codes) = prover.find(grid, cursor, budget)? {
                // Earlier shares are all taken and will be finished. Later ones cannot come first.
                next_share.store(SHARES, Relaxed);
                return Ok(Some((share, codes)));
            }
        }
    };
    let results: Result<Vec<_>, Halted> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    Ok(results?.into_iter().flatten().min_by_key(|&(share, _)| share).map(|(_, codes)| codes))
}
