//! Finds and proves the best plans for a board. `docs/methods/solver.md` explains the method, and
//! `docs/glossary.md` terms such as stock, recipe, split and perimeter.
//!
//! ```
//! use yoshis_cookie::game::{Board, Cursor};
//! use yoshis_cookie::solver::{Control, Objective, Request, Verdict, solve};
//!
//! let board: Board = "FCFC/CFCF/FCFC/CFCF".parse()?;
//! let request = Request::new(board, Cursor::start(&board), Objective::Shifts);
//! let solution = solve(&request, &Control::default())?;
//! assert_eq!((solution.verdict, solution.shifts), (Verdict::Optimal, Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not inlined into code built for other instruction sets"
)]

mod advice;
mod beam;
mod bounds;
mod control;
mod cost;
pub(crate) mod disorder;
mod exact;
mod exhaustive;
mod grid;
mod kernel;
mod objective;
mod path;
mod request;
mod reusable;
mod schedule;
mod search;
mod shift;
mod solution;
mod techniques;
mod timed_plan;

pub use advice::{Alternatives, MAX_ALTERNATIVES, Move};
pub(crate) use control::Weight;
pub use control::{Cancelled, Control};
pub use objective::Objective;
pub use request::{Effort, Instructions, Request};
pub use reusable::Solver;
pub use solution::{Reason, Solution, Verdict};
#[doc(hidden)]
pub use techniques::Techniques;
pub use timed_plan::TimedPlan;

use crate::game::Plan;

/// The best plan that `request`'s effort finds. The same request gives the same answer on every
/// machine, and whatever the kinds are called.
pub fn solve(request: &Request, control: &Control) -> Result<Solution, Cancelled> {
    Solver::default().solve(request, control)
}

/// Every shift of a line of two or more, each with the best plan found that begins with it. The
/// best come first, and those with no plan last. The first is never worse than [`solve`]'s plan.
pub fn moves(request: &Request, control: &Control) -> Result<Vec<Move>, Cancelled> {
    Solver::default().moves(request, control)
}

/// The best plans found, up to `count` and [`MAX_ALTERNATIVES`], of which no two clear the same
/// lines in the same order. The first is never worse than [`solve`]'s plan.
pub fn alternatives(
    request: &Request,
    count: usize,
    control: &Control,
) -> Result<Alternatives, Cancelled> {
    Solver::default().alternatives(request, count, control)
}

/// Whether every plan takes at least `bound` shifts or frames, by one exact search with no cap.
pub fn is_lower_bound(request: &Request, bound: u32, control: &Control) -> Result<bool, Cancelled> {
    Ok(plan_below(request, bound, control)?.is_none())
}

/// A counterexample to [`is_lower_bound`], or `None` if the bound holds.
#[doc(hidden)]
pub fn plan_below(
    request: &Request,
    bound: u32,
    control: &Control,
) -> Result<Option<Plan>, Cancelled> {
    Solver::default().plan_below(request, bound, control)
}
