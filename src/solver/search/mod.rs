//! Narrows the gap between the best plan found and the lower bound, until it closes or the effort
//! is spent.

mod deepen;
mod root;
mod standing;

pub use root::Root;
pub use standing::{Standing, Status};

use super::beam::{self, Beam, Heuristic, Survey};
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

/// The searches for one request. What they learn on one board serves them on the next.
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

    /// What the counts alone say of a board that is not empty.
    pub fn first_look(&mut self, start: Settled) -> Standing {
        let floor =
            self.by_cost.cookbook.recipe_set(start.grid.stock()).map(|recipes| recipes.floor);
        let bound = self.request.objective.rank(1, floor.unwrap_or(0) + frames::SHIFT).0;
        let status = if floor.is_some() { Status::Open } else { Status::Impossible };
        Standing { start, best: None, bound, status }
    }

    /// All that the request's effort finds out about its own board, which is not empty.
    pub fn solve(&mut self, root: &Root) -> Result<Standing, Cancelled> {
        let mut standing = self.first_look(root.start);
        for path in root.known_paths() {
            standing.offer(path, self.request.objective);
        }
        standing.raise_bound(self.request.book_bound.saturating_sub(root.opening()));
        let (phases, tie_break) =
            (schedule::phases(self.request), schedule::tie_break(self.request));
        self.narrow(&mut standing, &phases, tie_break, |bound| root.opening() + bound)?;
        Ok(standing)
    }

    /// Runs `phases` until one proves the answer. `reported` makes a bound the one to report.
    pub fn narrow(
        &mut self,
        standing: &mut Standing,
        phases: &[SearchPhase],
        tie_break: SearchPhase,
        reported: impl Fn(u32) -> u32,
    ) -> Result<(), Cancelled> {
        let objective = self.request.objective;
        if standing.meets_bound(objective) {
            standing.status = Status::Proved;
        }
        // Reaching a cap is no failure: what was found and proved until then stands.
        for (place, &phase) in phases.iter().enumerate() {
            if standing.status != Status::Open || place > 0 && self.control.is_spent() {
                break;
            }
            if phase.is_last_resort && standing.has_fair_plan() {
                continue;
            }
            // The heuristic for few frames is the surer to find some plan.
            let aim = if standing.best.is_some() { objective } else { Objective::Frames };
            self.run_beam(standing, phase, aim);
            let _ = self.run_exact(standing, phase.exact_positions, &reported);
            self.control.check()?;
        }
        if objective == Objective::Shifts
            && standing.status == Status::Proved
            && !self.control.is_spent()
        {
            let _ = self.break_tie(standing, tie_break);
        }
        self.control.check()
    }

    fn beam_settings(&self, phase: SearchPhase, aim: Objective) -> beam::Settings {
        beam::Settings {
            prices: self.prices(),
            heuristic: Heuristic::of(aim, phase.is_untidy),
            width: phase.beam_width,
            positions: phase.beam_positions,
        }
    }

    fn run_beam(&mut self, standing: &mut Standing, phase: SearchPhase, aim: Objective) {
        let (settings, meter) = (self.beam_settings(phase, aim), &mut Meter::of_beam(self.control));
        let (cookbook, best) = (&mut self.by_cost.cookbook, &mut standing.best);
        let _ = Beam::new(self.kernel, meter, cookbook, settings, best).run(standing.start);
    }

    /// The boards that a beam from `start` meets on plans that may cost `limit` or less.
    pub fn survey(
        &mut self,
        start: Settled,
        phase: SearchPhase,
        limit: u32,
    ) -> Result<Survey, Cancelled> {
        let settings = self.beam_settings(phase, self.request.objective);
        let (meter, best) = (&mut Meter::of_beam(self.control), &mut None);
        let mut survey = Survey { limit, boards: Vec::new() };
        let beam = Beam::new(self.kernel, meter, &mut self.by_cost.cookbook, settings, best);
        beam.surveying(&mut survey).run(start).map_err(|Halted| Cancelled)?;
        Ok(survey)
    }

    /// Looks for the fastest of the shortest plans.
    fn break_tie(&mut self, standing: &mut Standing, phase: SearchPhase) -> Result<(), Halted> {
        self.run_beam(standing, phase, Objective::Frames);
        self.by_cost.meter.left = phase.exact_positions.unwrap_or(u64::MAX);
        while let Some(cost) = standing.cost(self.prices()) {
            if !self.improve(standing, Budget::Cost(self.prices(), cost - 1), 1)? {
                break;
            }
        }
        Ok(())
    }

    fn run_exact(
        &mut self,
        standing: &mut Standing,
        cap: Option<u64>,
        reported: impl Fn(u32) -> u32,
    ) -> Result<(), Halted> {
        let positions = cap.unwrap_or(u64::MAX);
        (self.by_shifts.meter.left, self.by_cost.meter.left) = (positions, positions);
        if standing.best.is_none() {
            let mut meter = Meter::new(self.control, schedule::exhaustive_positions(cap));
            let cookbook = &mut self.by_cost.cookbook;
            match exhaustive::any_plan(&standing.start.grid, cookbook, &mut meter) {
                Ok(Some(turns)) => standing.best = Path::play(standing.start, turns),
                Ok(None) => {
                    standing.status = Status::Impossible;
                    return Ok(());
                }
                Err(Halted) => {}
            }
        }
        let threads = if cap.is_none() { self.request.threads } else { 1 };
        self.close_gap(standing, threads, reported)?;
        standing.status = Status::Proved;
        Ok(())
    }
}
