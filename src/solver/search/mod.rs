//! Narrows the gap between the best plan and the lower bound, until it closes or effort runs out.

mod deepen;
mod progress;
mod root;

pub use progress::{Progress, Status};
pub use root::Root;

use super::beam::{self, Beam, Collector, Heuristic};
use super::control::{Cancelled, Control, Halted, Meter};
use super::cost::Prices;
use super::exact::{Budget, Prover};
use super::exhaustive;
use super::kernel::Kernel;
use super::objective::Objective;
use super::path::{Path, Settled};
use super::request::Request;
use super::schedule::{self, SearchPhase};
use crate::game::frames;

/// The searches for one request. They keep their tables from one board to the next.
pub struct Searcher<'a, K> {
    pub kernel: K,
    pub request: &'a Request,
    pub control: &'a Control,
    pub by_shifts: Prover<'a, K>,
    pub by_cost: Prover<'a, K>,
}

impl<K: Kernel> Searcher<'_, K> {
    pub fn prices(&self) -> Prices {
        Prices::new(self.request.objective)
    }

    /// The starting point for a non-empty board: no plan, and the counts bound.
    pub fn initial_progress(&mut self, start: Settled) -> Progress {
        let floor = self.by_cost.cache.recipe_set(start.grid.stock()).map(|recipes| recipes.floor);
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
        let (phases, tie_break) =
            (schedule::phases(self.request), schedule::tie_break(self.request));
        self.narrow(&mut progress, &phases, tie_break, |bound| root.opening() + bound)?;
        Ok(progress)
    }

    /// Runs `phases` until one proves the answer. `reported` converts a bound for `Control`.
    pub fn narrow(
        &mut self,
        progress: &mut Progress,
        phases: &[SearchPhase],
        tie_break: SearchPhase,
        reported: impl Fn(u32) -> u32,
    ) -> Result<(), Cancelled> {
        let objective = self.request.objective;
        if progress.meets_bound(objective) {
            progress.status = Status::Proved;
        }
        // Reaching a cap is not an error: the plan and the bound so far are kept.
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
            let _ = self.run_exact(progress, phase.exact_positions, &reported);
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

    fn beam_settings(&self, phase: SearchPhase, aim: Objective) -> beam::Settings {
        beam::Settings {
            prices: self.prices(),
            heuristic: Heuristic::of(aim, phase.low_bonus),
            width: phase.beam_width,
            positions: phase.beam_positions,
        }
    }

    fn run_beam(&mut self, progress: &mut Progress, phase: SearchPhase, aim: Objective) {
        let (settings, meter) = (self.beam_settings(phase, aim), &mut Meter::of_beam(self.control));
        let (cache, best) = (&mut self.by_cost.cache, &mut progress.best);
        let _ = Beam::new(self.kernel, meter, cache, settings, best).run(progress.start);
    }

    /// The boards that a beam from `start` visits on plans that may cost `limit` or less.
    pub fn collect_boards(
        &mut self,
        start: Settled,
        phase: SearchPhase,
        limit: u32,
    ) -> Result<Collector, Cancelled> {
        let settings = self.beam_settings(phase, self.request.objective);
        let (meter, best) = (&mut Meter::of_beam(self.control), &mut None);
        let mut collector = Collector { limit, boards: Vec::new() };
        let beam = Beam::new(self.kernel, meter, &mut self.by_cost.cache, settings, best);
        beam.collecting(&mut collector).run(start).map_err(|Halted| Cancelled)?;
        Ok(collector)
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
        reported: impl Fn(u32) -> u32,
    ) -> Result<(), Halted> {
        let positions = cap.unwrap_or(u64::MAX);
        (self.by_shifts.meter.left, self.by_cost.meter.left) = (positions, positions);
        if progress.best.is_none() {
            let mut meter = Meter::new(self.control, schedule::exhaustive_positions(cap));
            let cache = &mut self.by_cost.cache;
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
