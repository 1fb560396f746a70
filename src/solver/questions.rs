//! A solver that can be asked again.

use super::advice::{self, Alternatives, MAX_ALTERNATIVES, Move};
use super::control::{Cancelled, Control};
use super::exact::{Prover, Tables};
#[cfg(target_arch = "x86_64")]
use super::kernel::x86::{Avx2, Avx512};
use super::kernel::{Kernel, Portable};
use super::request::{Effort, Instructions, Request};
use super::schedule;
use super::search::{Root, Searcher};
use super::solution::Solution;
use super::techniques::Techniques;
use crate::game::Plan;

/// Answers the questions of this module, and keeps its tables from one to the next. That spares it
/// the work that related boards share.
///
/// What it has proved lets a capped search go further, so an answer that is not proved may depend
/// on the questions before it. The same questions in the same order always get the same answers.
/// Its memory grows with the variety of boards that it meets, until it is dropped.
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
    /// By objective, because costs in one mean nothing in the other.
    kept: [Option<Kept>; 2],
}

struct Kept {
    /// The techniques and the bytes that the tables were made for.
    fit: (Techniques, usize),
    by_shifts: Tables,
    by_cost: Tables,
}

/// Gives `$answer` a [`Searcher`] with the kernel for the request's instructions.
macro_rules! ask {
    ($solver:ident, $request:expr, $control:ident, $answer:expr) => {
        match $request.instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 if let Some(kernel) = Avx2::detect() => {
                $solver.lend(kernel, $request, $control, $answer)
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 if let Some(kernel) = Avx512::detect() => {
                $solver.lend(kernel, $request, $control, $answer)
            }
            _ => $solver.lend(Portable, $request, $control, $answer),
        }
    };
}

impl Solver {
    /// As [`solve`](super::solve).
    pub fn solve(&mut self, request: &Request, control: &Control) -> Result<Solution, Cancelled> {
        control.check()?;
        let root = Root::new(request);
        match root.without_search() {
            Some(solution) => Ok(solution),
            None => Ok(root.solution(&ask!(self, request, control, |it| it.solve(&root))?)),
        }
    }

    /// As [`moves`](super::moves).
    pub fn moves(&mut self, request: &Request, control: &Control) -> Result<Vec<Move>, Cancelled> {
        control.check()?;
        ask!(self, request, control, |it| advice::moves(it, &Root::new(request)))
    }

    /// As [`alternatives`](super::alternatives).
    pub fn alternatives(
        &mut self,
        request: &Request,
        count: usize,
        control: &Control,
    ) -> Result<Alternatives, Cancelled> {
        control.check()?;
        let (root, count) = (Root::new(request), count.min(MAX_ALTERNATIVES));
        ask!(self, request, control, |it| advice::alternatives(it, &root, count))
    }

    /// Many plans within `slack` of the known ones, in the objective's unit, for a book or a route
    /// to choose from. The board must be settled.
    #[cfg(feature = "program")]
    pub(crate) fn variants(
        &mut self,
        request: &Request,
        slack: u32,
        control: &Control,
    ) -> Result<Vec<super::TimedPlan>, Cancelled> {
        ask!(self, request, control, |it| advice::variants(it, &Root::new(request), slack))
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
        let path = ask!(self, request, control, |it| it.path_within(root.start, most))?;
        Ok(path.map(|path| root.timed(&path).plan))
    }

    /// Lends the tables to `answer`.
    fn lend<K: Kernel, T>(
        &mut self,
        kernel: K,
        request: &Request,
        control: &Control,
        answer: impl FnOnce(&mut Searcher<K>) -> T,
    ) -> T {
        let fit = (request.techniques, schedule::table_bytes(request));
        let place = &mut self.kept[request.objective as usize];
        let kept = place.take().filter(|kept| kept.fit == fit).unwrap_or_else(|| Kept {
            fit,
            by_shifts: Tables::new(request, false),
            by_cost: Tables::new(request, true),
        });
        let prover = |tables| Prover::with_tables(kernel, request, control, tables);
        let (by_shifts, by_cost) = (prover(kept.by_shifts), prover(kept.by_cost));
        let mut searcher = Searcher { kernel, request, control, by_shifts, by_cost };
        let answer = answer(&mut searcher);
        let Searcher { by_shifts, by_cost, .. } = searcher;
        *place =
            Some(Kept { fit, by_shifts: by_shifts.into_tables(), by_cost: by_cost.into_tables() });
        answer
    }
}
