//! Where a stage of a route is played from.

use crate::engine::start::{Origin, Start};
use crate::game::{Carry, Evidence, Stage, State};

/// A [`Start`] that is no bare board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Departure {
    pub state: State,
    /// The wait in the menu that led here, if this is a run's first stage.
    pub menu_count: Option<u8>,
    pub stage: Stage,
    pub evidence: Evidence,
}

impl Departure {
    pub fn of(start: Start) -> Option<Self> {
        match start {
            Start::Stage(Origin { carry, menu_count }) => Some(Self { menu_count, ..carry.into() }),
            Start::Moment(position) => position.incoming.map(|incoming| Self {
                state: State::Moment(position),
                menu_count: None,
                stage: incoming.supply.stage,
                evidence: incoming.evidence,
            }),
            Start::Bare(..) => None,
        }
    }
}

impl From<Carry> for Departure {
    fn from(carry: Carry) -> Self {
        Self { state: carry.into(), menu_count: None, stage: carry.stage, evidence: carry.evidence }
    }
}
