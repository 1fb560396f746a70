//! Deepens the perimeter as the search goes, so that the two take about the same time.
//!
//! A proof's length is not known in advance. So the next table is built once the search has spent,
//! since the last table, about as many positions as the next will cost.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::stock::Stock;
use crate::solver::bounds::{Floors, Perimeter};
use crate::solver::control::{Halted, Meter};
use crate::solver::kernel::Kernel;

/// A table that is `STEP` frames deeper takes about `GROWTH` times the work and the writes.
const STEP: u8 = 3;
const GROWTH: u64 = 3;
/// After a table with fewer writes than this, the next is three steps deeper.
const FEW_WRITES: u64 = 2_000;
/// The class table's size for each expected write. It is not built with under one byte for each.
const BYTES_PER_WRITE: u64 = 4;

/// A table's depth, and its estimated cost.
#[derive(Clone, Copy)]
struct Estimate {
    depth: u8,
    writes: u64,
    positions: u64,
}

impl Estimate {
    const FIRST: Self = Self { depth: 0, writes: FEW_WRITES, positions: FEW_WRITES };

    fn after(table: &Perimeter, positions: u64) -> Self {
        let writes = table.writes as u64;
        let steps = if writes < FEW_WRITES { 3 } else { 1 };
        Self {
            depth: table.depth.saturating_add(steps * STEP),
            writes: writes * GROWTH.pow(steps.into()),
            positions: positions * GROWTH,
        }
    }
}

/// The deepest table that any thread has built, and the estimate for the next.
struct Latest {
    table: Option<Arc<Perimeter>>,
    next: Estimate,
}

/// One thread's handle on a perimeter that it shares with its clones.
#[derive(Clone)]
pub struct GrowingPerimeter {
    pub table: Option<Arc<Perimeter>>,
    latest: Arc<Mutex<Latest>>,
    /// `None` if the search gets no perimeter.
    root: Option<Stock>,
    /// The positions to search before the first table, or `None` for no table.
    first_wait: Option<u32>,
    /// The positions left to search before the next table.
    wait: u64,
    max_bytes: usize,
}

/// Whether a perimeter helps. A large board of many kinds has so many finishes near its floor that
/// no affordable table prunes more than the other bounds do.
fn applies_to(stock: Stock) -> bool {
    let kinds = stock.kinds.iter().filter(|&&count| count > 0).count();
    stock.wild == 0 && (stock.width * stock.height < 36 || kinds < 5)
}

fn lock(latest: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GrowingPerimeter {
    pub fn new(first_wait: Option<u32>, max_bytes: usize) -> Self {
        let latest = Arc::new(Mutex::new(Latest { table: None, next: Estimate::FIRST }));
        Self { table: None, latest, root: None, first_wait, wait: u64::MAX, max_bytes }
    }

    /// Prepares for a search from `stock`, keeping the table if it covers that stock.
    pub fn set_root(&mut self, stock: Stock) {
        self.table = lock(&self.latest).table.clone();
        if self.root == Some(stock) || self.table.as_ref().is_some_and(|it| it.covers(stock)) {
            return;
        }
        *self = Self::new(self.first_wait, self.max_bytes);
        if let Some(first_wait) = self.first_wait.filter(|_| applies_to(stock)) {
            (self.root, self.wait) = (Some(stock), first_wait.into());
        }
    }

    /// A handle for another thread. `self` drops its table until the next [`Self::set_root`], so
    /// that it does not keep an outdated table in memory.
    pub fn for_thread(&mut self) -> Self {
        self.table = None;
        let mut lent = self.clone();
        let latest = lock(&self.latest);
        if latest.table.is_some() {
            lent.wait = latest.next.positions;
        }
        lent
    }

    /// Counts positions that were searched, and says whether it is time to [`Self::grow`].
    #[inline(always)]
    pub fn is_due_after(&mut self, positions: u32) -> bool {
        self.wait = self.wait.saturating_sub(positions.into());
        self.wait == 0
    }

    #[cold]
    pub fn grow(
        &mut self,
        kernel: impl Kernel,
        meter: &mut Meter,
        floors: &mut Floors,
    ) -> Result<(), Halted> {
        let Some(root) = self.root else { return Ok(()) };
        let mut latest = lock(&self.latest);
        let depth_of = |table: &Option<Arc<Perimeter>>| table.as_ref().map(|it| it.depth);
        if depth_of(&latest.table) <= depth_of(&self.table) {
            let Estimate { depth, writes, positions } = latest.next;
            if depth > Perimeter::MAX_DEPTH || writes > self.max_bytes as u64 {
                self.wait = u64::MAX;
                return Ok(());
            }
            // A capped search builds a table only if as many positions will be left to use it.
            if meter.left / 2 < positions {
                self.wait = meter.left.saturating_add(1);
                return Ok(());
            }
            // Frees the old table first. If building the new one is halted, growth starts again.
            (self.table, latest.table) = (None, None);
            let bytes = (writes * BYTES_PER_WRITE).min(self.max_bytes as u64) as usize;
            let before = meter.left;
            latest.next = Estimate::FIRST;
            let table = Perimeter::new(kernel, (meter, floors), (root, depth), bytes)?;
            latest.next = Estimate::after(&table, before - meter.left);
            latest.table = Some(Arc::new(table));
        }
        (self.table, self.wait) = (latest.table.clone(), latest.next.positions);
        Ok(())
    }
}
