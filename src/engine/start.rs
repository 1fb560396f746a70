//! Where play starts.

use super::Refusal;
use crate::game::{Board, Carry, Cursor, Deal, Odds, Play, Position, Round, Speed, State};

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Deal {
        deal: Deal,
        /// The wait in the menu that led here, if this is a run's first stage.
        menu_count: Option<u8>,
    },
    /// The middle of a stage, or a bare board.
    Position(Position),
}

impl From<State> for Start {
    fn from(state: State) -> Self {
        match state {
            State::Start(carry) => Self::Deal { deal: carry.deal(), menu_count: None },
            State::Moment(position) => Self::Position(position),
        }
    }
}

impl Start {
    pub fn from_menu(menu_count: u8, round: Round, speed: Speed, odds: Odds) -> Self {
        let deal = Carry::from_menu(menu_count, round, speed).with_odds(odds).deal();
        Self::Deal { deal, menu_count: Some(menu_count) }
    }

    /// `cell` is the cursor's row and column; without one it is where the game would put it.
    pub fn bare(board: Board, cell: Option<(usize, usize)>) -> Result<Self, Refusal> {
        let off_board = Refusal::CursorOffBoard { width: board.width(), height: board.height() };
        let cursor = match cell {
            Some((row, column)) => Cursor::at(&board, row, column).ok_or(off_board)?,
            None => Cursor::start(&board),
        };
        Ok(Self::Position(*Play::bare(board, cursor).position()))
    }

    pub fn menu_count(&self) -> Option<u8> {
        if let Self::Deal { menu_count, .. } = *self { menu_count } else { None }
    }

    /// `None` for a bare board.
    pub fn state(&self) -> Option<State> {
        match self {
            Self::Deal { deal, .. } => Some(State::Start(*deal.carry())),
            Self::Position(position) => position.state(),
        }
    }

    pub fn play(&self) -> Play {
        match self {
            Self::Deal { deal, .. } => deal.play(),
            Self::Position(position) => Play::from(*position),
        }
    }
}
