//! Deepens the perimeter as the search goes, so that the two take about the same time.
//!
//! Nobody knows beforehand how long a proof will be. So the next table is built when the search
//! has spent, since the last, about what the next will cost.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::stock::Stock;
use crate::solver::bounds::{Floors, Perimeter};
use crate::solver::control::{Halted, Meter};
use crate::solver::kernel::Kernel;

/// A table that is `STEP` frames deeper takes about `GROWTH` times the work and the notes.
const STEP: u8 = 3;
const GROWTH: u64 = 3;
/// After a table with fewer notes than this, the next takes three steps at once.
const FEW_NOTES: u64 = 2_000;
/// What a sketch gets for each note. With less than one byte, it is not worth building.
const BYTES_A_NOTE: u64 = 4;

/// A table's depth, and a guess at what it will take.
#[derive(Clone, Copy)]
struct Estimate {
    depth: u8,
    notes: u64,
    positions: u64,
}

impl Estimate {
    const FIRST: Self = Self { depth: 0, notes: FEW_NOTES, positions: FEW_NOTES };

    fn after(table: &Perimeter, positions: u64) -> Self {
        let notes = table.notes as u64;
        let steps = if notes < FEW_NOTES { 3 } else { 1 };
        Self {
            depth: table.depth.saturating_add(steps * STEP),
            notes: notes * GROWTH.pow(steps.into()),
            positions: positions * GROWTH,
        }
    }
}

/// The deepest table that any thread has built, and the one to follow it.
struct Latest {
    table: Option<Arc<Perimeter>>,
    next: Estimate,
}

/// One thread's hold on a perimeter that it shares with its clones.
#[derive(Clone)]
pub struct GrowingPerimeter {
    pub table: Option<Arc<Perimeter>>,
    latest: Arc<Mutex<Latest>>,
    /// `None` if the search gets no perimeter.
    root: Option<Stock>,
    /// The positions to search before the first table, or `None` for no table.
    patience: Option<u32>,
    /// The positions to search before the next.
    wait: u64,
    most_bytes: usize,
}

/// A large board of many kinds has so many finishes near its floor that no table in reach sees
/// further than the other bounds do.
fn suits(stock: Stock) -> bool {
    let kinds = stock.kinds.iter().filter(|&&count| count > 0).count();
    stock.wild == 0 && (stock.width * stock.height < 36 || kinds < 5)
}

fn lock(latest: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GrowingPerimeter {
    pub fn new(patience: Option<u32>, most_bytes: usize) -> Self {
        let latest = Arc::new(Mutex::new(Latest { table: None, next: Estimate::FIRST }));
        Self { table: None, latest, root: None, patience, wait: u64::MAX, most_bytes }
    }

    /// Prepares for a search from `stock`. The table stays if it knows that stock.
    pub fn aim_at(&mut self, stock: Stock) {
        self.table = lock(&self.latest).table.clone();
        if self.root == Some(stock) || self.table.as_ref().is_some_and(|it| it.knows(stock)) {
            return;
        }
        *self = Self::new(self.patience, self.most_bytes);
        if let Some(patience) = self.patience.filter(|_| suits(stock)) {
            (self.root, self.wait) = (Some(stock), patience.into());
        }
    }

    /// A hold for another thread. This one lets go until it is aimed again, so that it does not
    /// keep a table alive that the others have outgrown.
    pub fn lend(&mut self) -> Self {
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
            let Estimate { depth, notes, positions } = latest.next;
            if depth > Perimeter::DEEPEST || notes > self.most_bytes as u64 {
                self.wait = u64::MAX;
                return Ok(());
            }
            // A table is no use to a capped search unless there are positions left to use it with.
            if meter.left / 2 < positions {
                self.wait = meter.left.saturating_add(1);
                return Ok(());
            }
            // The old table goes first, to make room. If the new one is halted, growth starts over.
            (self.table, latest.table) = (None, None);
            let bytes = (notes * BYTES_A_NOTE).min(self.most_bytes as u64) as usize;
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
