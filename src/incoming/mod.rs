//! Plans that play through incoming cookies. `docs/incoming.md` explains the method.
//!
//! ```
//! use yoshis_cookie::game::{Carry, Outcome, Round, Speed};
//! use yoshis_cookie::incoming::{Request, solve};
//! use yoshis_cookie::solver::{Control, Objective};
//!
//! // No shifts alone clear an expert stage: its shell needs a Yoshi cookie.
//! let start = Carry::from_menu(1, Round::new(11).unwrap(), Speed::Medium).deal().play();
//! let request = Request::new(*start.position(), Objective::Frames);
//! let plan = solve(&request, &Control::default())?.expect("a plan is found");
//! assert_eq!(start.run(&plan)?.outcome(), Outcome::Cleared);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod clearing;
mod estimate;
#[cfg(test)]
mod fitting;
mod leftovers;
mod moves;
mod nearness;
mod progress;

use beam::{Beam, Goal, Limits};
use clearing::Clearing;
pub use progress::{Progress, progress};

use crate::game::{Action, Outcome, Plan, Play, Position};
use crate::solver::{self, Cancelled, Control, Effort, Objective};

/// A moment of a stage to clear, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Where the plan starts.
    pub position: Position,
    /// What to have least of.
    pub objective: Objective,
    /// How hard to try. This search proves nothing, so [`Effort::Unlimited`] counts as
    /// [`Effort::Deep`].
    pub effort: Effort,
    /// A plan to beat. It is ignored unless it clears the board.
    pub known_plan: Option<Plan>,
}

impl Request {
    /// A search at the default effort.
    pub fn new(position: Position, objective: Objective) -> Self {
        Self { position, objective, effort: Effort::default(), known_plan: None }
    }
}

/// The best plan that `request`'s effort finds, which may wait, hold B and let lines land. The
/// plain rules have replayed it, and the same request gives the same plan on every machine.
///
/// It is never worse than the known plan. With none, it is never worse than
/// [`solver::solve`]'s at the same effort, if that one clears the stage.
pub fn solve(request: &Request, control: &Control) -> Result<Option<Plan>, Cancelled> {
    control.check()?;
    let (origin, mut goal) = (Play::from(request.position), Clearing::new(request.objective));
    let start = origin.ready();
    if start.outcome() == Outcome::GameOver {
        return Ok(None);
    }
    let effort = request.effort.min(Effort::Deep);
    let ranked = |plan: Plan| Some((goal.rank(&origin.run(&plan).ok()?)?, plan));
    let mut best = request.known_plan.clone().and_then(ranked);
    if best.is_none() {
        best = plan_without_landings(origin, request.objective, effort, control)?.and_then(ranked);
    }
    if start.outcome() == Outcome::Cleared || start.position().stage().is_none() {
        return Ok(best.map(|(_, plan)| plan));
    }

    let record = best.as_ref().map(|&(rank, _)| rank);
    for limits in attempts(effort) {
        if let Some(plan) = Beam::new(&mut goal, start, record, limits, control).run()? {
            let end = origin.run(&plan).map(|end| end.outcome());
            assert_eq!(end, Ok(Outcome::Cleared), "the plain rules replay {plan}");
            return Ok(Some(plan));
        }
        if best.is_some() {
            break;
        }
    }
    Ok(best.map(|(_, plan)| plan))
}

/// An effort's beam, and the wider ones that follow while there is no plan at all.
fn attempts(effort: Effort) -> impl Iterator<Item = Limits> {
    let widths: &[usize] = match effort {
        Effort::Quick => &[24, 100, 400],
        Effort::Normal => &[400, 2_000],
        Effort::Deep | Effort::Unlimited => &[8_000],
    };
    widths.iter().map(|&width| Limits { width, positions: 3_000 * width as u64 })
}

/// The exact solver's plan for the board, as if no line were coming.
fn plan_without_landings(
    origin: Play,
    objective: Objective,
    effort: Effort,
    control: &Control,
) -> Result<Option<Plan>, Cancelled> {
    let start = origin.ready();
    let Some(cursor) = start.cursor() else {
        // Only a kept shift needs frames to run on.
        let frames = start.timer_frames();
        return Ok(Some(Plan::from_iter((frames > 0).then_some(Action::Wait(frames)))));
    };
    let mut request = solver::Request::new(*start.board(), cursor, objective);
    request.effort = effort;
    Ok(solver::solve(&request, control)?.plan)
}
