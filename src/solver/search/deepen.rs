//! Iterative deepening: exact searches with ever larger budgets.

use super::{Searcher, Standing};
use crate::solver::control::{Cancelled, Halted};
use crate::solver::cost;
use crate::solver::exact::{self, Budget};
use crate::solver::kernel::Kernel;
use crate::solver::objective::Objective;
use crate::solver::path::{Path, Settled};

/// Each deepening by frames allows this many more: about one more shift.
const FRAME_STEP: u32 = 9;

impl<K: Kernel> Searcher<'_, K> {
    /// Some plan that takes at most `most` of the objective, by one exact search with no cap.
    pub fn path_within(&mut self, start: Settled, most: u32) -> Result<Option<Path>, Cancelled> {
        let budget = match self.request.objective {
            Objective::Shifts => Budget::Shifts(most.min(cost::MOST_SHIFTS) as usize),
            Objective::Frames => Budget::Cost(
                self.prices(),
                self.prices().of(cost::MOST_SHIFTS, most.min(cost::MOST_FRAMES)),
            ),
        };
        let mut standing = self.first_look(start);
        self.improve(&mut standing, budget, self.request.threads).map_err(|Halted| Cancelled)?;
        Ok(standing.best)
    }

    /// Deepens until the lower bound meets the best plan.
    pub(super) fn close_gap(
        &mut self,
        standing: &mut Standing,
        threads: usize,
        reported: impl Fn(u32) -> u32,
    ) -> Result<(), Halted> {
        let prices = self.prices();
        loop {
            let bound = standing.bound;
            self.control.report_lower_bound(reported(bound));
            let best = standing.best.as_ref().map(|best| (best.shifts(), best.frames));
            let (shifts, frames) = best.unwrap_or((u32::MAX, u32::MAX));
            match self.request.objective {
                Objective::Shifts if bound >= shifts => return Ok(()),
                Objective::Shifts => {
                    if !self.improve(standing, Budget::Shifts(bound as usize), threads)? {
                        standing.bound += 1;
                    }
                }

                Objective::Frames => {
                    // Steps are counted back from the best plan, so that none is nearly repeated.
                    let step = frames.saturating_sub(bound + 1) % FRAME_STEP + 1;
                    let next_bound = frames.min(bound + step);
                    let cost = match &standing.best {
                        Some(best) if next_bound == frames => best.cost(prices),
                        _ => prices.of(0, next_bound),
                    };
                    if !self.improve(standing, Budget::Cost(prices, cost - 1), threads)? {
                        standing.raise_bound(next_bound);
                        if next_bound == frames {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    /// Whether there is a plan within `budget`, which then becomes the best.
    pub(super) fn improve(
        &mut self,
        standing: &mut Standing,
        budget: Budget,
        threads: usize,
    ) -> Result<bool, Halted> {
        let Settled { grid, cursor } = standing.start;
        let prover = match budget {
            Budget::Shifts(_) => &mut self.by_shifts,
            Budget::Cost(..) => &mut self.by_cost,
        };
        let turns = if threads > 1 {
            exact::find_in_parallel(prover, threads, (&grid, cursor), budget)?
        } else {
            prover.find(&grid, cursor, budget)?
        };
        let Some(turns) = turns else { return Ok(false) };
        let path = Path::play(standing.start, turns);
        standing.best = Some(path.expect("the exact search's plan clears the board"));
        Ok(true)
    }
}
