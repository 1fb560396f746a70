//! Iterative deepening: exact searches with ever larger budgets.

use super::{Progress, Searcher};
use crate::solver::control::{Cancelled, Halted};
use crate::solver::cost;
use crate::solver::exact::{self, Budget};
use crate::solver::objective::Objective;
use crate::solver::path::{Path, Settled};

/// Each iteration by frames raises the budget by this many frames: about one shift.
const FRAME_STEP: u32 = 9;

impl Searcher<'_> {
    /// Any plan of at most `most` shifts or frames, by one exact search with no cap.
    pub fn path_within(&mut self, start: Settled, most: u32) -> Result<Option<Path>, Cancelled> {
        let budget = match self.request.objective {
            Objective::Shifts => Budget::Shifts(most.min(cost::MAX_SHIFTS) as usize),
            Objective::Frames => Budget::Cost(
                self.prices(),
                self.prices().of(cost::MAX_SHIFTS, most.min(cost::MAX_FRAMES)),
            ),
        };
        let mut progress = self.initial_progress(start);
        self.improve(&mut progress, budget, self.request.threads).map_err(|Halted| Cancelled)?;
        Ok(progress.best)
    }

    /// Deepens until the lower bound meets the best plan.
    pub(super) fn close_gap(
        &mut self,
        progress: &mut Progress,
        threads: usize,
        reported: &dyn Fn(u32) -> u32,
    ) -> Result<(), Halted> {
        let prices = self.prices();
        loop {
            let bound = progress.bound;
            self.control.report_lower_bound(reported(bound));
            let best = progress.best.as_ref().map(|best| (best.shifts(), best.frames));
            let (shifts, frames) = best.unwrap_or((u32::MAX, u32::MAX));
            match self.request.objective {
                Objective::Shifts if bound >= shifts => return Ok(()),
                Objective::Shifts => {
                    if !self.improve(progress, Budget::Shifts(bound as usize), threads)? {
                        progress.bound += 1;
                    }
                }

                Objective::Frames => {
                    // Steps count back from the best plan, so that the last is not a tiny one.
                    let step = frames.saturating_sub(bound + 1) % FRAME_STEP + 1;
                    let next_bound = frames.min(bound + step);
                    let cost = match &progress.best {
                        Some(best) if next_bound == frames => best.cost(prices),
                        _ => prices.of(0, next_bound),
                    };
                    if !self.improve(progress, Budget::Cost(prices, cost - 1), threads)? {
                        progress.raise_bound(next_bound);
                        if next_bound == frames {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    /// Searches for a plan within `budget`, stores any as the best, and returns whether it did.
    pub(super) fn improve(
        &mut self,
        progress: &mut Progress,
        budget: Budget,
        threads: usize,
    ) -> Result<bool, Halted> {
        let prover = match budget {
            Budget::Shifts(_) => &mut self.by_shifts,
            Budget::Cost(..) => &mut self.by_cost,
        };
        let codes = if threads > 1 {
            exact::find_in_parallel(prover, threads, progress.start, budget)?
        } else {
            prover.find(progress.start, budget)?
        };
        let Some(codes) = codes else { return Ok(false) };
        let path = Path::play(progress.start, codes);
        progress.best = Some(path.expect("the exact search's plan clears the board"));
        Ok(true)
    }
}
