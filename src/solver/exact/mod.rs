//! Depth-first searches that either find a plan within a budget or prove that there is none.

mod by_cost;
mod by_shifts;
mod growth;
mod last_shifts;
mod refuted;
mod sleep;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use growth::GrowingPerimeter;
use refuted::Refuted;

use super::bounds::{Allowance, Cookbook, Splits};
use super::control::{Control, Halted, Meter};
use super::cost::Prices;
use super::grid::Grid;
use super::kernel::Kernel;
use super::turn::{self, Turn};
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

/// Threads share out the plans by their first two turns.
const SHARED_TURNS: usize = 2;
const SHARES: usize = 32 * 32;

/// What searches have proved. It is true of any board, but for one kind of budget and one set of
/// prices only.
pub struct Tables {
    cookbook: Cookbook,
    refuted: Refuted,
    perimeter: GrowingPerimeter,
}

impl Tables {
    pub fn new(request: &Request, counts_frames: bool) -> Self {
        let (techniques, bytes) = (request.techniques, schedule::table_bytes(request));
        Self {
            cookbook: Cookbook::new(counts_frames, techniques.two_axis),
            refuted: Refuted::new(bytes, techniques.near_cursors),
            perimeter: GrowingPerimeter::new(techniques.perimeter_after, bytes),
        }
    }
}

/// One thread's search, with its [`Tables`].
pub struct Prover<'a, K> {
    kernel: K,
    request: &'a Request,
    pub meter: Meter<'a>,
    pub cookbook: Cookbook,
    refuted: Refuted,
    perimeter: GrowingPerimeter,
    path: Vec<Turn>,
    /// Room for hitting sets, kept from one board to the next.
    spare_sets: Vec<Vec<last_shifts::Hitting>>,
    /// Likewise for lists of children.
    spare_children: Vec<Vec<by_cost::Child>>,
    /// The only children that this thread searches at its first steps, by their order.
    share: Option<[usize; SHARED_TURNS]>,
}

impl<'a, K: Kernel> Prover<'a, K> {
    pub fn new(kernel: K, request: &'a Request, control: &'a Control, counts_frames: bool) -> Self {
        Self::with_tables(kernel, request, control, Tables::new(request, counts_frames))
    }

    pub fn with_tables(
        kernel: K,
        request: &'a Request,
        control: &'a Control,
        Tables { cookbook, refuted, perimeter }: Tables,
    ) -> Self {
        Self {
            kernel,
            request,
            meter: Meter::new(control, u64::MAX),
            cookbook,
            refuted,
            perimeter,
            path: Vec::new(),
            spare_sets: Vec::new(),
            spare_children: Vec::new(),
            share: None,
        }
    }

    pub fn into_tables(self) -> Tables {
        Tables { cookbook: self.cookbook, refuted: self.refuted, perimeter: self.perimeter }
    }

    /// The first plan within `budget` for a settled board that is not empty, if there is one.
    pub fn find(
        &mut self,
        grid: &Grid,
        cursor: Cursor,
        budget: Budget,
    ) -> Result<Option<Vec<Turn>>, Halted> {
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

    /// Where shifts come first, a budget leaves so many frames that a perimeter rules out nothing.
    fn aim(&mut self, grid: &Grid, budget: Budget) {
        if matches!(budget, Budget::Cost(prices, _) if prices.puts_frames_first()) {
            self.perimeter.aim_at(grid.stock());
        }
    }

    /// The turns that can start a plan with one of `splits`.
    #[inline(always)]
    fn turns(&self, grid: &Grid, allowance: &Allowance<K>, splits: Splits<K>) -> u32 {
        if self.request.techniques.untouched_lines {
            allowance.turns(grid, splits)
        } else {
            turn::all(grid)
        }
    }

    /// Those of `turns` that are this thread's to try.
    #[inline(always)]
    fn own(&self, turns: u32) -> u32 {
        self.own_place().map_or(turns, |place| turn::each(turns).nth(place).map_or(0, Turn::bit))
    }

    #[inline(always)]
    fn own_children<'c, T>(&self, children: &'c [T]) -> &'c [T] {
        self.own_place().map_or(children, |place| children.get(place..=place).unwrap_or_default())
    }

    #[inline(always)]
    fn own_place(&self) -> Option<usize> {
        self.share?.get(self.path.len()).copied()
    }

    /// Whether this thread sees every plan from here, so that finding none is a proof.
    #[inline(always)]
    fn sees_all(&self) -> bool {
        self.path.len() >= SHARED_TURNS
    }
}

/// The same plan as `model` would find, with no cap, found by several threads.
pub fn find_in_parallel<K: Kernel>(
    model: &mut Prover<K>,
    threads: usize,
    (grid, cursor): (&Grid, Cursor),
    budget: Budget,
) -> Result<Option<Vec<Turn>>, Halted> {
    let next_share = AtomicUsize::new(0);
    let (kernel, request, control) = (model.kernel, model.request, model.meter.control);
    let counts_frames = model.cookbook.counts_frames;
    model.aim(grid, budget);
    let perimeter = model.perimeter.lend();
    let work = || {
        let mut prover = Prover::new(kernel, request, control, counts_frames);
        prover.perimeter = perimeter.clone();
        loop {
            let share = next_share.fetch_add(1, Relaxed);
            if share >= SHARES {
                return Ok(None);
            }
            prover.share = Some([share / 32, share % 32]);
            if let Some(turns) = prover.find(grid, cursor, budget)? {
                // Earlier shares are all taken and will be finished; later ones cannot win.
                next_share.store(SHARES, Relaxed);
                return Ok(Some((share, turns)));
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
    Ok(results?.into_iter().flatten().min_by_key(|&(share, _)| share).map(|(_, turns)| turns))
}
