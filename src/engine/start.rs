//! Where play starts.

use super::Refusal;
use crate::game::{Board, Carry, Cursor, Play, Round, Speed};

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
}

impl From<Carry> for Origin {
    fn from(carry: Carry) -> Self {
        Self { carry, menu_count: None }
    }
}

/// Where play starts.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    Stage(Origin),
    /// A board with no timers.
    Bare(Board, Cursor),
}

impl Start {
    /// `cell` is the cursor's row and column; without one it is where the game would put it.
    pub fn bare(board: Board, cell: Option<(usize, usize)>) -> Result<Self, Refusal> {
        let Some((row, column)) = cell else { return Ok(Self::Bare(board, Cursor::start(&board))) };
        let off_board = Refusal::CursorOffBoard { width: board.width(), height: board.height() };
        Ok(Self::Bare(board, Cursor::at(&board, row, column).ok_or(off_board)?))
    }

    pub fn play(&self) -> Play {
        match *self {
            Self::Stage(origin) => origin.carry.deal().play(),
            Self::Bare(board, cursor) => Play::bare(board, cursor),
        }
    }
}
