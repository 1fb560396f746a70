//! Finds and proves the best plans for a board. `docs/solver.md` explains the method.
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

mod beam;
mod bounds;
mod control;
mod cost;
mod exact;
mod exhaustive;
mod grid;
mod kernel;
mod request;
mod schedule;
mod search;
mod solution;
mod techniques;
mod turn;

pub use control::{Cancelled, Control};
use kernel::{Kernel, Portable};
pub use request::{Effort, Instructions, Objective, Request};
use search::{Found, Search};
pub use solution::{Reason, Solution, Verdict};
#[doc(hidden)]
pub use techniques::Techniques;

use crate::game::{Outcome, Plan, Play};

/// Calls a function with the kernel for a request's instructions as its first argument.
macro_rules! with_kernel {
    ($function:ident($request:ident, $($argument:ident),+)) => {{
        #[cfg(target_arch = "x86_64")]
        match ($request.instructions, kernel::x86::Avx2::detect(), kernel::x86::Avx512::detect()) {
            (Instructions::Avx2, Some(kernel), _) => return $function(kernel, $request, $($argument),+),
            (Instructions::Avx512, _, Some(kernel)) => return $function(kernel, $request, $($argument),+),
            _ => {}
        }
        $function(Portable, $request, $($argument),+)
    }};
}

/// The best plan that `request`'s effort finds. The same request gives the same answer on every
/// machine, and whatever the kinds are called.
pub fn solve(request: &Request, control: &Control) -> Result<Solution, Cancelled> {
    with_kernel!(solve_with(request, control))
}

/// Whether every plan takes at least `bound` of the objective. It is one exact search, with no cap
/// whatever the effort.
pub fn is_lower_bound(request: &Request, bound: u32, control: &Control) -> Result<bool, Cancelled> {
    with_kernel!(is_lower_bound_with(request, bound, control))
}

fn is_lower_bound_with(
    kernel: impl Kernel,
    request: &Request,
    bound: u32,
    control: &Control,
) -> Result<bool, Cancelled> {
    let settled = Play::bare(request.board, request.cursor).settled();
    if settled.board().is_empty() {
        return Ok(bound <= request.objective.rank(0, settled.frames()).0);
    }
    let request = Request { effort: Effort::Unlimited, ..request.clone() };
    Search::new(kernel, &request, control, &settled).rules_out_below(bound)
}

fn solve_with(
    kernel: impl Kernel,
    request: &Request,
    control: &Control,
) -> Result<Solution, Cancelled> {
    control.check()?;
    let start = Play::bare(request.board, request.cursor);
    let settled = start.settled();
    let (plan, lower_bound) = if settled.board().is_empty() {
        (Plan::default(), request.objective.rank(0, settled.frames()).0)
    } else if settled.board().is_dead() {
        return Ok(Solution::dead(settled.board()));
    } else {
        let mut search = Search::new(kernel, request, control, &settled);
        search.run()?;
        match (search.plan(), search.lower_bound()) {
            (Some(plan), Some(lower_bound)) => (plan, lower_bound),
            (_, None) => return Ok(Solution::without_plan(Reason::NoWayThrough, None)),
            (None, bound) => return Ok(Solution::without_plan(Reason::OutOfEffort, bound)),
        }
    };
    let end = start.run(&plan).ok().filter(|end| end.outcome() == Outcome::Cleared);
    let end = end.expect("the plain rules clear the board with the solver's plan");
    Ok(Solution::of_plan(plan, (end.shifts(), end.frames()), request.objective, lower_bound))
}
