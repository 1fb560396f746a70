//! Plans that play through incoming cookies. `docs/methods/incoming.md` explains the method.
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
pub(crate) mod by_hand;
mod clearing;
mod estimate;
mod exact;
#[cfg(test)]
mod fitting;
pub(crate) mod last_press;
mod leftovers;
mod line_gaps;
pub(crate) mod moves;
pub(crate) mod onward;
mod polish;
mod progress;

use beam::{Beam, FIRST_WIDTH, Goal};
use clearing::ClearGoal;
use exact::Exact;
use moves::to_plan;
use polish::polish;
pub use progress::{Progress, progress};

use crate::game::{Outcome, Plan, Play, Position, Script};
use crate::solver::{self, Cancelled, Control, Effort, Objective};

/// A beam's width, and the lowest efforts at which it runs.
struct BeamRun {
    width: usize,
    /// The lowest effort that runs the beam while there is no plan.
    to_find: Effort,
    /// The lowest effort that runs the beam once there is a plan.
    to_improve: Effort,
}

impl BeamRun {
    fn runs(&self, effort: Effort, has_plan: bool, control: &Control) -> bool {
        let least_effort = if has_plan { self.to_improve } else { self.to_find };
        effort >= least_effort && (self.width == FIRST_WIDTH || !control.is_over_budget())
    }
}

/// The beam widths to run: of `all`, which has one for each effort, those up to `effort`.
fn widths(effort: Effort, all: [usize; 3]) -> impl Iterator<Item = usize> {
    all.into_iter().take(effort as usize + 1)
}

/// An effort that no request reaches, since efforts are capped at `Deep`.
const NEVER: Effort = Effort::Unlimited;

/// The beams, in the order that they run. Each must beat the best plan so far.
const BEAMS: [BeamRun; 4] = [
    BeamRun { width: FIRST_WIDTH, to_find: Effort::Quick, to_improve: Effort::Quick },
    BeamRun { width: 320, to_find: Effort::Quick, to_improve: Effort::Normal },
    BeamRun { width: 2_000, to_find: Effort::Normal, to_improve: NEVER },
    BeamRun { width: 8_000, to_find: Effort::Deep, to_improve: Effort::Deep },
];

/// A moment of a stage to clear, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Where the plan starts.
    pub position: Position,
    /// What to minimise.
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
/// rules have replayed it, and the same request always gives the same plan.
///
/// The plan is never worse than the known plan. With no known plan, it is never worse than
/// [`solver::solve`]'s at the same effort, if that one clears the stage.
pub fn solve(request: &Request, control: &Control) -> Result<Option<Plan>, Cancelled> {
    control.check()?;
    let origin = Play::from(request.position);
    let (start, mut request) = (origin.ready(), request.clone());
    let known = request.known_plan.as_ref().and_then(|plan| origin.cleared_by(plan));
    if let (None, Some(cursor)) = (known, start.cursor()) {
        let mut by_shifts = solver::Request::new(*start.board(), cursor, request.objective);
        by_shifts.effort = request.effort.min(Effort::Deep);
        request.known_plan = solver::solve(&by_shifts, control)?.plan;
    }
    improve(&request, control)
}

/// [`solve`] with no search by shifts alone. A higher effort is never worse: it runs the same beams
/// first.
pub(crate) fn improve(request: &Request, control: &Control) -> Result<Option<Plan>, Cancelled> {
    let Request { position, objective, .. } = *request;
    let (origin, effort) = (Play::from(position), request.effort.min(Effort::Deep));
    let lead_in = Script::ready(origin);
    let (start, mut goal) = (*lead_in.play(), ClearGoal::new(objective));
    let replayed =
        |goal: &ClearGoal, plan: Plan| Some((goal.rank(&origin.run(&plan).ok()?)?, plan));
    if start.outcome() != Outcome::Unfinished {
        return Ok(replayed(&goal, lead_in.plan()).map(|(_, plan)| plan));
    }

    let mut best = request.known_plan.clone().and_then(|plan| replayed(&goal, plan));
    let beams = if position.stage().is_some() { &BEAMS[..] } else { &[] };
    // A beam has to beat the earlier beams' unpolished plans, since polishing may gain it more.
    let mut to_beat = best.as_ref().map(|&(rank, _)| rank);
    for beam in beams {
        if beam.runs(effort, best.is_some(), control)
            && let Some((rank, moves)) =
                Beam::new(&mut goal, Exact::from(start), to_beat, beam.width, control).run()?
        {
            to_beat = Some(rank);
            let plan =
                to_plan(lead_in.clone(), &polish(&|end| goal.rank(end), start, moves, control)?);
            let found = replayed(&goal, plan);
            let found = found.expect("the rules made each move");
            best = best.filter(|best| *best <= found).or(Some(found));
        }
    }
    Ok(best.map(|(_, plan)| plan))
}
