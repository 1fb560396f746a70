//! Narrows the gap between the best plan and the lower bound, until it closes or effort runs out.

mod deepen;
mod progress;
mod root;

pub use progress::{Progress, Status};
pub use root::Root;

use super::beam::{Beam, Collector};
use super::control::{Cancelled, Control, Halted, Meter};
use super::cost::Prices;
use super::exact::{Budget, Prover};
use super::exhaustive;
use super::kernel::with_kernel;
use super::objective::Objective;
use super::path::{Path, Settled};
use super::request::Request;
use super::schedule::{self, SearchPhase};
use crate::game::frames;

/// The searches for one request. Rating moves also searches the board after each first shift, and
/// those searches share the tables.
pub struct Searcher<'a> {
    pub request: &'a Request,
    pub control: &'a Control,
    pub by_shifts: Prover<'a>,
    pub by_cost: Prover<'a>,
}

impl Searcher<'_> {
    pub fn prices(&self) -> Prices {
        Prices::new(self.request.objective)
    }

    /// The starting point for a non-empty board: no plan yet, and a lower bound from its stock's
    /// floor.
    pub fn initial_progress(&mut self, start: Settled) -> Progress {
        let floor = self.by_cost.tables.cache.recipe_set(start.grid.stock()).map(|it| it.floor);
        let bound = self.request.objective.rank(1, floor.unwrap_or(0) + frames::SHIFT).0;
        let status = if floor.is_some() { Status::Open } else { Status::Impossible };
        Progress { start, best: None, bound, status }
    }

    /// Searches the request's own board, which is not empty, with all of its effort.
    pub fn solve(&mut self, root: &Root) -> Result<Progress, Cancelled> {
        let mut progress = self.initial_progress(root.start);
        for path in root.known_paths() {
            progress.offer(path, self.request.objective);
        }
        progress.raise_bound(self.request.book_bound.saturating_sub(root.opening()));
        let phases = schedule::phases(self.request);
        let tie_break = schedule::tie_break(self.request);
        self.narrow(&mut progress, &phases, tie_break, &|bound| root.opening() + bound)?;
        Ok(progress)
    }

    /// Runs `phases` until one proves the answer. `reported` turns a bound for this position into
    /// one for the whole request, which `Control` shows as progress.
    pub fn narrow(
        &mut self,
        progress: &mut Progress,
        phases: &[SearchPhase],
        tie_break: SearchPhase,
        reported: &dyn Fn(u32) -> u32,
    ) -> Result<(), Cancelled> {
        let objective = self.request.objective;
        if progress.meets_bound(objective) {
            progress.status = Status::Proved;
        }
        for (index, &phase) in phases.iter().enumerate() {
            if progress.status != Status::Open || index > 0 && self.control.is_over_budget() {
                break;
            }
            if phase.is_last_resort && progress.has_reasonable_plan() {
                continue;
            }
            // The heuristic for frames is the more likely to find a first plan.
            let aim = if progress.best.is_some() { objective } else { Objective::Frames };
            self.run_beam(progress, phase, aim);
            // Running out of positions is not an error: the plan and the bound so far are kept.
            let _ = self.run_exact(progress, phase.exact_positions, reported);
            self.control.check()?;
        }
        if objective == Objective::Shifts
            && progress.status == Status::Proved
            && !self.control.is_over_budget()
        {
            let _ = self.break_tie(progress, tie_break);
        }
        self.control.check()
    }

    /// Runs a beam with the heuristic for `aim`, and keeps any better plan in `progress`.
    fn run_beam(&mut self, progress: &mut Progress, phase: SearchPhase, aim: Objective) {
        let _ = with_kernel!(self.request.instructions, |kernel| {
            Beam::new(kernel, self, phase, aim, &mut progress.best, None).run(progress.start)
        });
    }

    /// The boards that a beam from `start` visits on plans that may cost `limit` or less.
    pub fn collect_boards(
        &mut self,
        start: Settled,
        phase: SearchPhase,
        limit: u32,
    ) -> Result<Collector, Cancelled> {
        let aim = self.request.objective;
        let mut collector = Collector { limit, boards: Vec::new() };
        let result = with_kernel!(self.request.instructions, |kernel| {
            Beam::new(kernel, self, phase, aim, &mut None, Some(&mut collector)).run(start)
        });
        result.map(|()| collector).map_err(|Halted| Cancelled)
    }

    /// Looks for the fastest of the shortest plans.
    fn break_tie(&mut self, progress: &mut Progress, phase: SearchPhase) -> Result<(), Halted> {
        self.run_beam(progress, phase, Objective::Frames);
        self.by_cost.meter.left = phase.exact_positions.unwrap_or(u64::MAX);
        while let Some(cost) = progress.cost(self.prices()) {
            if !self.improve(progress, Budget::Cost(self.prices(), cost - 1), 1)? {
                break;
            }
        }
        Ok(())
    }

    fn run_exact(
        &mut self,
        progress: &mut Progress,
        cap: Option<u64>,
        reported: &dyn Fn(u32) -> u32,
    ) -> Result<(), Halted> {
        let positions = cap.unwrap_or(u64::MAX);
        (self.by_shifts.meter.left, self.by_cost.meter.left) = (positions, positions);
        if progress.best.is_none() {
            let mut meter = Meter::new(self.control, schedule::exhaustive_positions(cap));
            let cache = &mut self.by_cost.tables.cache;
            match exhaustive::any_plan(&progress.start.grid, cache, &mut meter) {
                Ok(Some(codes)) => progress.best = Path::play(progress.start, codes),
                Ok(None) => {
                    progress.status = Status::Impossible;
                    return Ok(());
                }
                Err(Halted) => {}
            }
        }
        let threads = if cap.is_none() { self.request.threads } else { 1 };
        self.close_gap(progress, threads, reported)?;
        progress.status = Status::Proved;
        Ok(())
    }
}
