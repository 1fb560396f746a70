//! Converts a request's board for the searches, and their results back into a solution.

use super::progress::{Progress, Status};
use crate::game::{Board, Play};
use crate::solver::grid::Grid;
use crate::solver::path::{Path, Settled};
use crate::solver::request::Request;
use crate::solver::shift;
use crate::solver::solution::{Reason, Solution};
use crate::solver::timed_plan::TimedPlan;

/// A request's board once the lines that already match have cleared.
pub struct Root<'a> {
    request: &'a Request,
    pub settled: Play,
    /// The position with its kinds renamed canonically, so that their names change no answer.
    pub start: Settled,
}

impl<'a> Root<'a> {
    pub fn new(request: &'a Request) -> Self {
        let settled = Play::bare(request.board, request.cursor).settled();
        let grid = Grid::new(&settled.board().canonical());
        let start = Settled { grid, cursor: settled.cursor().unwrap_or(request.cursor) };
        Self { request, settled, start }
    }

    pub fn board(&self) -> &Board {
        self.settled.board()
    }

    /// The cost, in the objective's unit, of the clears before the first shift.
    pub fn opening(&self) -> u32 {
        self.request.objective.rank(0, self.settled.frames()).0
    }

    /// The answer, if the board is empty or dead.
    pub fn without_search(&self) -> Option<Solution> {
        if self.board().is_empty() {
            let nothing = self.timed(&Path { codes: Vec::new(), frames: 0 });
            return Some(Solution::of_plan(nothing, self.request.objective, self.opening()));
        }
        self.board().is_dead().then(|| Solution::dead(self.board()))
    }

    /// The book's and the caller's plans, keeping only those that clear the board.
    pub fn known_paths(&self) -> Vec<Path> {
        let plans = self.request.book_plans.iter().chain(&self.request.known_plan);
        plans.filter_map(|plan| Path::read(self.start, plan)).collect()
    }

    /// Converts `path` to a plan, and checks it by replaying it with the rules.
    pub fn timed(&self, path: &Path) -> TimedPlan {
        TimedPlan::replay(self.settled, shift::plan(self.start.grid, &path.codes))
            .expect("the rules clear the board with the solver's plan")
    }

    /// The answer for `progress`, whose start must be this root's.
    pub fn solution(&self, progress: &Progress) -> Solution {
        let bound = self.opening() + progress.bound;
        match (&progress.best, progress.status) {
            (Some(best), _) => Solution::of_plan(self.timed(best), self.request.objective, bound),
            (None, Status::Impossible) => Solution::without_plan(Reason::NoWayThrough, None),
            (None, _) => Solution::without_plan(Reason::OutOfEffort, Some(bound)),
        }
    }
}
