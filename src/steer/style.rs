//! What differs between players: which strategies they can play, and what each costs them.

use std::rc::Rc;

use super::appearances::Appearances;
use super::setups::{SetupId, Setups};
use super::trace::Trace;
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Plan, Play, Stage};
use crate::people::CuedPlan;
use crate::solver::Objective;

/// A plan for a pattern, and the places in it at which new lines appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    /// Which of the pattern's plans is played: an index into its [`Trace`]s.
    pub trace: u8,
    pub appearances: Appearances,
    /// A caller's plan, played as written, may lead to several boards. This says which outcome the
    /// route follows, from 1 for the likeliest. It is 0 for any other strategy.
    pub outcome: u8,
    /// The estimated frames, plus penalties.
    pub cost: u32,
}

impl Strategy {
    pub fn new(trace: u8, appearances: Appearances) -> Self {
        Self { trace, appearances, outcome: 0, cost: 0 }
    }
}

/// A strategy on one dealt stage, when the round's clock shows `seconds` at the start of the stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attempt {
    pub id: SetupId,
    pub seconds: u32,
    pub strategy: Strategy,
}

/// The result of checking a strategy against the timers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checked {
    pub cost: u32,
    /// The round's clock after the stage: exact for perfect input, an upper bound for a person who
    /// keeps to their `pace` and `tap`, and the mean for the simulated runner.
    pub seconds: u32,
}

/// How one stage of a route is played.
#[derive(Clone, Debug)]
pub struct StagePlan {
    pub cued: CuedPlan,
    /// For a person: the places in the plan at which lines must appear for the route's next board
    /// to be dealt. `None` for a plan that steering did not work out.
    pub appearances: Option<Appearances>,
}

impl From<Plan> for StagePlan {
    fn from(plan: Plan) -> Self {
        Self { cued: plan.into(), appearances: None }
    }
}

/// What a route costs beside its frames. Each penalty is in frames.
#[derive(Clone, Copy)]
pub struct Penalties {
    pub shift: u32,
    pub cue: u32,
    /// For each board that the player has to learn. It is 0 for a player who learns nothing.
    pub new_board: u32,
    /// For a second plan on a board that the player has already learnt.
    pub second_plan: u32,
    /// For each menu count by which the route's window is narrower than the one wanted.
    pub missing_count: u32,
}

impl Penalties {
    /// The penalties for a person. If the objective is shifts, one shift outweighs any stage's
    /// frames.
    pub fn of(objective: Objective) -> Self {
        let (shift, cue, new_board, second_plan) = match objective {
            Objective::Shifts => (4_000, 4_000, 400, 4_000),
            Objective::Frames => (0, 40, 40, 400),
        };
        Self { shift, cue, new_board, second_plan, missing_count: 1 }
    }

    /// Whether the player has to learn the route's boards.
    pub fn has_learning(self) -> bool {
        self.new_board > 0
    }

    /// The cost of playing `trace` with `appearances`, if that takes `frames`. In the last stage of
    /// a TAS, the frames after the last press are free.
    pub fn cost(self, trace: &Trace, appearances: Appearances, frames: u32) -> u32 {
        frames - trace.free_frames
            + self.shift * trace.shifts.len() as u32
            + self.cue * appearances.count() as u32
    }
}

/// How one kind of player times a stage: `Perfect` for perfect input, `Paced` for a person, and
/// `CostCache` for the simulated runner. In every method, `seconds` is the round's clock when the
/// stage begins.
pub trait PlayStyle {
    fn penalties(&self) -> Penalties;

    /// Whether the heuristic is the exact cost of the rest of the run. If not, it is a lower bound
    /// on the cost of one stage.
    fn has_exact_heuristic(&self) -> bool {
        false
    }

    /// The highest estimate among `ids`, which share a pattern: for the rest of the run if the
    /// heuristic is exact, and otherwise for this stage. It ignores the round's clock.
    fn heuristic(&mut self, setups: &mut Setups, ids: &[SetupId]) -> u32;

    /// The period of the round's clock that `seconds` falls in. Within one period, `stage` has the
    /// same strategies.
    fn period(&self, _stage: Stage, seconds: u32) -> u32 {
        seconds / ROUND_PERIOD
    }

    /// The strategies that the timers seem to allow, the cheapest first.
    fn strategies(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Rc<[Strategy]>;

    /// The next stage's setup after `attempt`, and the strategy's cost on this setup.
    fn successor(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<(SetupId, u32)> {
        let Attempt { id, strategy, .. } = attempt;
        let carry = setups[id].next_stage(setups.trace(id, strategy), strategy.appearances)?;
        Some((setups.dealt(carry), strategy.cost))
    }

    /// Checks `attempt` against the timers, which is slower than estimating it. `None` if it fails.
    fn check(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<Checked>;

    /// The plan of `attempt`, as the route writes it for this player.
    fn stage_plan(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<StagePlan>;

    /// One frame-exact play of `plan` by this player, for the rules to replay. `None` if no play was
    /// found that reaches the route's next board.
    fn timed_plan(&self, start: &Play, plan: &StagePlan) -> Option<Plan>;
}
