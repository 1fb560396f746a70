//! Between a request and the searches: its board on the way in, and their plans on the way out.

use super::standing::{Standing, Status};
use crate::game::{Board, Play};
use crate::solver::grid::Grid;
use crate::solver::path::{Path, Settled};
use crate::solver::request::Request;
use crate::solver::solution::{Reason, Solution};
use crate::solver::timed_plan::TimedPlan;
use crate::solver::turn;

/// A request's board once the lines that already match have cleared.
pub struct Root<'a> {
    request: &'a Request,
    pub settled: Play,
    /// With the kinds renamed, so that their names change no answer.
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

    /// What the opening clears took of the objective.
    pub fn opening(&self) -> u32 {
        self.request.objective.rank(0, self.settled.frames()).0
    }

    /// The answer, if the board is empty or dead.
    pub fn without_search(&self) -> Option<Solution> {
        if self.board().is_empty() {
            let nothing = self.timed(&Path { turns: Vec::new(), frames: 0 });
            return Some(Solution::of_plan(nothing, self.request.objective, self.opening()));
        }
        self.board().is_dead().then(|| Solution::dead(self.board()))
    }

    /// The book's plans and the caller's, of those that clear the board.
    pub fn known_paths(&self) -> Vec<Path> {
        let plans = self.request.book_plans.iter().chain(&self.request.known_plan);
        plans.filter_map(|plan| Path::read(self.start, plan)).collect()
    }

    /// Has the plain rules replay a plan of the searches.
    pub fn timed(&self, path: &Path) -> TimedPlan {
        TimedPlan::replay(self.settled, turn::plan(self.start.grid, &path.turns))
            .expect("the plain rules clear the board with the solver's plan")
    }

    /// The answer for a standing whose start is this root's.
    pub fn solution(&self, standing: &Standing) -> Solution {
        let bound = self.opening() + standing.bound;
        match (&standing.best, standing.status) {
            (Some(best), _) => Solution::of_plan(self.timed(best), self.request.objective, bound),
            (None, Status::Impossible) => Solution::without_plan(Reason::NoWayThrough, None),
            (None, _) => Solution::without_plan(Reason::OutOfEffort, Some(bound)),
        }
    }
}
