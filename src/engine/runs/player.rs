//! Who plays a route.

use std::sync::Arc;

use crate::engine::solve::{Cause, IncomingPolicy, Obstacle, Until};
use crate::game::{Position, Round, State};
use crate::people::{Person, Runner};
use crate::solver::{Effort, Objective};
use crate::steer::safe::{CostCache, CostTable, CostTableKey, Tuning};
use crate::steer::{Paced, Perfect, PlayStyle};

/// The cost table of a run with [`Player::Safe`], or `None` for any other player.
pub type SafeTable = Option<Arc<CostTable>>;

/// The options of every player with frame-perfect input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PerfectOptions {
    /// The play frames to assume for each step of the cursor, when computing `max_pace`.
    pub tap: u32,
    /// Whether a board that shifts cannot clear is played through incoming cookies.
    pub incoming: IncomingPolicy,
    /// The effort of the searches for boards that are not in the book.
    pub effort: Effort,
}

impl Default for PerfectOptions {
    fn default() -> Self {
        Self { tap: 1, incoming: IncomingPolicy::Avoid, effort: Effort::default() }
    }
}

/// A route's player, with exactly the options that apply to them. `widen` is how many consecutive menu
/// counts the same plans should serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Plays what `solve` gives each board.
    Unsteered { objective: Objective, widen: u16, options: PerfectOptions },
    /// Plays each board's fastest plan, but on the last board makes the last press as early as it
    /// can.
    UnsteeredToLastPress { options: PerfectOptions },
    /// Chooses the next boards with B and frame-exact waits, for the fewest frames.
    Hurry { until: Until, options: PerfectOptions },
    /// Chooses the next boards with cues, at any timing within a person's limits.
    Cues { objective: Objective, widen: u16, person: Person },
    /// Chooses the next boards with cues, weighing frames against the simulated runner's risk, on a
    /// day when they are up to `margin` percent slower.
    Safe { widen: u16, runner: Runner, margin: u8 },
}

impl Player {
    /// The values of the `steer` parameter.
    pub const STEER_NAMES: [&str; 4] = ["none", "hurry", "cues", "safe"];

    pub fn unsteered(objective: Objective) -> Self {
        Self::Unsteered { objective, widen: 1, options: PerfectOptions::default() }
    }

    pub fn is_steered(self) -> bool {
        !matches!(self, Self::Unsteered { .. } | Self::UnsteeredToLastPress { .. })
    }

    /// Whether each dealt board takes only a look-up in the book.
    pub fn needs_no_search(self) -> bool {
        matches!(self, Self::Unsteered { widen: 1, .. }) && !self.uses_incoming()
    }

    pub fn objective(self) -> Objective {
        match self {
            Self::Unsteered { objective, .. } | Self::Cues { objective, .. } => objective,
            _ => Objective::Frames,
        }
    }

    pub fn until(self) -> Until {
        match self {
            Self::UnsteeredToLastPress { .. } => Until::LastPress,
            Self::Hurry { until, .. } => until,
            _ => Until::End,
        }
    }

    pub fn widen(self) -> u16 {
        match self {
            Self::Unsteered { widen, .. } | Self::Cues { widen, .. } | Self::Safe { widen, .. } => {
                widen
            }
            _ => 1,
        }
    }

    /// The options for solving a stage, and for its `max_pace`.
    pub fn options(self) -> PerfectOptions {
        match self {
            Self::Unsteered { options, .. }
            | Self::UnsteeredToLastPress { options }
            | Self::Hurry { options, .. } => options,
            Self::Cues { person, .. } => PerfectOptions { tap: person.tap, ..Default::default() },
            Self::Safe { runner, .. } => {
                PerfectOptions { tap: runner.walk.into(), ..Default::default() }
            }
        }
    }

    pub fn uses_incoming(self) -> bool {
        self.options().incoming == IncomingPolicy::Use
    }

    /// The simulated runner whose chances the route gives. `None` for perfect input.
    pub fn runner(self) -> Option<Runner> {
        match self {
            Self::Safe { runner, .. } => Some(runner),
            Self::Cues { .. } => Some(Runner::default()),
            _ => None,
        }
    }

    /// Whether the plans are shifts and cues, for a person.
    pub fn is_by_hand(self) -> bool {
        self.runner().is_some()
    }

    /// The players whose routes from `start` this one's must be at least as good as. No search proves
    /// its result, so more effort or steering could otherwise give a worse route.
    pub(super) fn rivals(self, start: State) -> Vec<Self> {
        let Self::Hurry { until, options } = self else { return Vec::new() };
        let effort_matters =
            self.uses_incoming() || until == Until::LastPress || start.carry().is_none();
        let lower = Effort::CAPPED.into_iter().filter(|&it| it < options.effort && effort_matters);
        let at_effort = |effort| {
            let options = PerfectOptions { effort, ..options };
            let unsteered = match until {
                Until::End => Self::Unsteered { objective: Objective::Frames, widen: 1, options },
                Until::LastPress => Self::UnsteeredToLastPress { options },
            };
            [Self::Hurry { until, options }, unsteered]
        };
        lower.chain([options.effort]).flat_map(at_effort).filter(|&it| it != self).collect()
    }

    /// The reason for a stage that a person is too slow for. `what` says what goes wrong.
    pub(super) fn too_slow(self, what: &str) -> Obstacle {
        let limits = match (self, self.runner().unwrap_or_default()) {
            (Self::Cues { person: Person { pace, tap }, .. }, _) => {
                format!("pace={pace} and tap={tap}")
            }
            (_, Runner { think, walk, slips }) => {
                format!("think={think}, walk={walk} and slips={slips}")
            }
        };
        Obstacle { code: Cause::TooSlow, detail: format!("at {limits}, {what}") }
    }

    /// Rewrites the `reason` for a board that a faster person would not have met.
    pub(super) fn blame(self, reason: &mut Obstacle) {
        *reason = match reason.code {
            Cause::TooSlow => return,
            Cause::PlanDoesNotClear => self
                .too_slow("new lines appear too soon, and change the board that this plan is for"),
            _ => self
                .too_slow("new lines appear too soon to steer the run away from this dead board"),
        };
    }

    /// The key of the cost table that a run from `start` needs. Only a safe route needs one.
    pub fn table_key(self, start: &Position, last_round: Round) -> Option<CostTableKey> {
        let Self::Safe { runner, margin, .. } = self else { return None };
        let (tuning, incoming) = (Tuning::new(runner, margin), start.incoming?);
        Some(CostTableKey { tuning, speed: incoming.speed, odds: incoming.supply.odds, last_round })
    }

    pub(super) fn style(self, table: SafeTable) -> Box<dyn PlayStyle> {
        match self {
            Self::Safe { runner, .. } => {
                Box::new(CostCache::new(table.expect("a safe route has a table"), runner))
            }
            Self::Cues { objective, person, .. } => Box::new(Paced::new(objective, person)),
            _ => Box::new(Perfect::new(self.objective(), self.is_steered())),
        }
    }
}
