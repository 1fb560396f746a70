//! A solver that keeps its tables between requests.

use super::advice::{self, Alternatives, MAX_ALTERNATIVES, Move};
use super::control::{Cancelled, Control};
use super::exact::{Prover, Tables};
use super::request::{Effort, Request};
use super::schedule;
use super::search::{Root, Searcher};
use super::solution::Solution;
use super::techniques::Techniques;
use crate::game::Plan;

/// This module's functions as methods that keep their tables, which saves work on related boards.
///
/// Earlier proofs let a capped search go further, so an answer that is not proved may depend on the
/// calls before it. The same calls in the same order always get the same answers. A solver's memory
/// grows with the variety of boards that it sees, until it is dropped.
///
/// ```
/// use yoshis_cookie::game::{Board, Cursor};
/// use yoshis_cookie::solver::{Control, Objective, Request, Solver};
///
/// let board: Board = "FCFC/CFCF/FCFC/CFCF".parse()?;
/// let request = Request::new(board, Cursor::start(&board), Objective::Shifts);
/// let (mut solver, control) = (Solver::default(), Control::default());
/// assert_eq!(solver.solve(&request, &control)?.shifts, Some(2));
/// assert_eq!(solver.moves(&request, &control)?.len(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    /// Indexed by objective, because costs in one mean nothing in the other.
    cached: [Option<Cached>; 2],
}

struct Cached {
    /// The techniques and the size in bytes that the tables were made for.
    made_for: (Techniques, usize),
    by_shifts: Tables,
    by_cost: Tables,
}

impl Solver {
    /// [`solve`](super::solve), with this solver's tables.
    pub fn solve(&mut self, request: &Request, control: &Control) -> Result<Solution, Cancelled> {
        control.check()?;
        let root = Root::new(request);
        match root.without_search() {
            Some(solution) => Ok(solution),
            None => Ok(root.solution(&self.run(request, control, |it| it.solve(&root))?)),
        }
    }

    /// [`moves`](super::moves), with this solver's tables.
    pub fn moves(&mut self, request: &Request, control: &Control) -> Result<Vec<Move>, Cancelled> {
        control.check()?;
        self.run(request, control, |it| advice::moves(it, &Root::new(request)))
    }

    /// [`alternatives`](super::alternatives), with this solver's tables.
    pub fn alternatives(
        &mut self,
        request: &Request,
        count: usize,
        control: &Control,
    ) -> Result<Alternatives, Cancelled> {
        control.check()?;
        let (root, count) = (Root::new(request), count.min(MAX_ALTERNATIVES));
        self.run(request, control, |it| advice::alternatives(it, &root, count))
    }

    /// Many plans within `slack` of the known ones, in the objective's unit, for a book or a route
    /// to choose from. The board must be settled.
    pub(crate) fn variants(
        &mut self,
        request: &Request,
        slack: u32,
        control: &Control,
    ) -> Result<Vec<super::TimedPlan>, Cancelled> {
        self.run(request, control, |it| advice::variants(it, &Root::new(request), slack))
    }

    pub(super) fn plan_below(
        &mut self,
        request: &Request,
        bound: u32,
        control: &Control,
    ) -> Result<Option<Plan>, Cancelled> {
        let request = &Request { effort: Effort::Unlimited, ..request.clone() };
        let root = Root::new(request);
        let Some(most) = bound.checked_sub(root.opening() + 1) else { return Ok(None) };
        if root.board().is_empty() {
            return Ok(Some(Plan::default()));
        }
        let path = self.run(request, control, |it| it.path_within(root.start, most))?;
        Ok(path.map(|path| root.timed(&path).plan))
    }

    /// Calls `answer` with a searcher that uses the cached tables, and caches them again.
    fn run<T>(
        &mut self,
        request: &Request,
        control: &Control,
        answer: impl FnOnce(&mut Searcher) -> T,
    ) -> T {
        let made_for = (request.techniques, schedule::table_bytes(request));
        let place = &mut self.cached[request.objective as usize];
        let cached =
            place.take().filter(|cached| cached.made_for == made_for).unwrap_or_else(|| Cached {
                made_for,
                by_shifts: Tables::new(request, false),
                by_cost: Tables::new(request, true),
            });
        let prover = |tables| Prover::new(request, control, tables);
        let (by_shifts, by_cost) = (prover(cached.by_shifts), prover(cached.by_cost));
        let mut searcher = Searcher { request, control, by_shifts, by_cost };
        let answer = answer(&mut searcher);
        let (by_shifts, by_cost) = (searcher.by_shifts.tables, searcher.by_cost.tables);
        *place = Some(Cached { made_for, by_shifts, by_cost });
        answer
    }
}
