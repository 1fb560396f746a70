//! Where play starts.

use super::Refusal;
use crate::game::{Board, Carry, Cursor, Odds, Play, Position, Round, Speed, Stage, State};

/// The start of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub carry: Carry,
    /// The wait in the menu that led here, if this is a run's first stage.
    pub menu_count: Option<u8>,
}

impl Origin {
    pub fn from_menu(menu_count: u8, round: Round, speed: Speed) -> Self {
        Self { carry: Carry::from_menu(menu_count, round, speed), menu_count: Some(menu_count) }
    }

    pub fn with_odds(self, odds: Odds) -> Self {
        Self { carry: self.carry.with_odds(odds), ..self }
    }
}

impl From<Carry> for Origin {
    fn from(carry: Carry) -> Self {
        Self { carry, menu_count: None }
    }
}

/// Where play starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Stage(Origin),
    /// The middle of a stage that goes on.
    Moment(Position),
    /// A board with no timers.
    Bare(Board, Cursor),
}

impl From<State> for Start {
    fn from(state: State) -> Self {
        match state {
            State::Start(carry) => Self::Stage(carry.into()),
            State::Moment(position) => Self::Moment(position),
        }
    }
}

impl Start {
    /// `cell` is the cursor's row and column; without one it is where the game would put it.
    pub fn bare(board: Board, cell: Option<(usize, usize)>) -> Result<Self, Refusal> {
        let Some((row, column)) = cell else { return Ok(Self::Bare(board, Cursor::start(&board))) };
        let off_board = Refusal::CursorOffBoard { width: board.width(), height: board.height() };
        Ok(Self::Bare(board, Cursor::at(&board, row, column).ok_or(off_board)?))
    }

    /// `None` for a bare board.
    pub fn stage(&self) -> Option<Stage> {
        match self {
            Self::Stage(origin) => Some(origin.carry.stage),
            Self::Moment(position) => position.stage(),
            Self::Bare(..) => None,
        }
    }

    pub fn play(&self) -> Play {
        match *self {
            Self::Stage(origin) => origin.carry.deal().play(),
            Self::Moment(position) => position.into(),
            Self::Bare(board, cursor) => Play::bare(board, cursor),
        }
    }
}
