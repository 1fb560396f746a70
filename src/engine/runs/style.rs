//! How far a run goes and how it is played.

use crate::engine::Refusal;
use crate::engine::solve::Until;
use crate::game::{Position, Round, Stage};
use crate::people::{Person, Runner};
use crate::solver::{Effort, Objective};
use crate::steer::safe::Terms;
use crate::steer::{Input, Player};

/// Whether plans are chosen for the boards that they bring, and for whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steer {
    #[default]
    None,
    Hurry,
    Cues,
    Safe,
}

impl Steer {
    pub const ALL: [Self; 4] = [Self::None, Self::Hurry, Self::Cues, Self::Safe];

    pub fn name(self) -> &'static str {
        ["none", "hurry", "cues", "safe"][self as usize]
    }

    /// Whether its plans are shifts and cues, for a person.
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Cues | Self::Safe)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub last_round: Round,
    pub objective: Objective,
    pub steer: Steer,
    /// Their `tap` counts toward every `max_pace`, and their `pace` only with cues.
    pub person: Person,
    /// Whose chances a route by hand gives.
    pub runner: Runner,
    /// How many consecutive menu counts the same plans should serve.
    pub widen: u16,
    /// Whether a board that shifts cannot clear is played through incoming cookies.
    pub uses_incoming: bool,
    /// What counts of the last stage's frames.
    pub until: Until,
    /// Of the searches that the book cannot spare.
    pub effort: Effort,
}

impl Style {
    /// What `solve` gives each board, with perfect input.
    pub fn plain(last_round: Round, objective: Objective) -> Self {
        let (person, runner) = (Person { pace: 0, tap: 1 }, Runner::default());
        Self {
            last_round,
            objective,
            steer: Steer::None,
            person,
            runner,
            widen: 1,
            uses_incoming: false,
            until: Until::End,
            effort: Effort::default(),
        }
    }

    /// The sheet most worth learning for `runner`.
    pub fn safe(last_round: Round, runner: Runner) -> Self {
        let person = Person { pace: 0, tap: runner.walk.into() };
        Self { steer: Steer::Safe, person, runner, ..Self::plain(last_round, Objective::Frames) }
    }

    /// Whether each dealt board takes only a look-up in the book.
    pub fn is_plain(&self) -> bool {
        self.steer == Steer::None
            && self.widen <= 1
            && !self.uses_incoming
            && self.until == Until::End
    }

    /// The person for whose limits the route is proved.
    pub fn cued(&self) -> Option<Person> {
        (self.steer == Steer::Cues).then_some(self.person)
    }

    /// Those of the outlook that a run from `start` needs, if it needs one.
    pub fn terms(&self, start: &Position) -> Option<Terms> {
        let (Self { runner, last_round, .. }, incoming) = (*self, start.incoming?);
        let terms = Terms { runner, speed: incoming.speed, odds: incoming.supply.odds, last_round };
        (self.steer == Steer::Safe).then_some(terms)
    }

    pub(super) fn player(&self) -> Player {
        let input = match self.steer {
            Steer::None => Input::ShiftsAlone,
            Steer::Hurry => Input::Hurried,
            Steer::Cues => Input::Cued(self.person),
            Steer::Safe => Input::Erring,
        };
        Player { input, objective: self.objective }
    }

    /// The stages from `first` on, if that span can be routed.
    pub fn stages_from(&self, first: Stage) -> Result<Vec<Stage>, Refusal> {
        let round = first.round();
        if round.is_expert() && !self.uses_incoming {
            return Err(Refusal::ExpertRound(round));
        }
        if self.last_round > round.max(Round::LAST_NORMAL) {
            return Err(Refusal::ExpertLastRound(self.last_round));
        }
        if self.last_round < round {
            return Err(Refusal::EndsBeforeStart(round));
        }
        let stages = std::iter::successors(Some(first), |stage| stage.next());
        Ok(stages.take_while(|stage| stage.round() <= self.last_round).collect())
    }
}
