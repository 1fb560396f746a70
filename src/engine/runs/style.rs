//! How far a run goes and how it is played.

use crate::engine::Refusal;
use crate::game::{Round, Stage};
use crate::solver::Objective;
use crate::steer::{Hands, Person, Player};

/// Whether plans are chosen for the boards that they bring, and for whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steer {
    #[default]
    None,
    Hurry,
    Cues,
}

impl Steer {
    pub const ALL: [Self; 3] = [Self::None, Self::Hurry, Self::Cues];

    pub fn name(self) -> &'static str {
        ["none", "hurry", "cues"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub last_round: Round,
    pub objective: Objective,
    pub steer: Steer,
    /// Their `tap` counts toward every `max_pace`, and their `pace` only with cues.
    pub person: Person,
    /// How many consecutive menu counts the same plans should serve.
    pub widen: u16,
    /// Whether a board that shifts cannot clear is played through incoming cookies.
    pub uses_incoming: bool,
}

impl Style {
    /// What `solve` gives each board, with perfect input.
    pub fn plain(last_round: Round, objective: Objective) -> Self {
        let person = Person { pace: 0, tap: 1 };
        Self { last_round, objective, steer: Steer::None, person, widen: 1, uses_incoming: false }
    }

    /// The person who plays, if the route has cues.
    pub fn cued(&self) -> Option<Person> {
        (self.steer == Steer::Cues).then_some(self.person)
    }

    pub(super) fn player(&self) -> Player {
        let hands = match self.steer {
            Steer::None => Hands::Quiet,
            Steer::Hurry => Hands::Hurried,
            Steer::Cues => Hands::Cued(self.person),
        };
        Player { hands, objective: self.objective }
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
