//! Where a request starts play.

use super::Refusal;
use crate::game::{Board, Carry, Cursor, Deal, Odds, Play, Position, Round, Speed, State};

/// A position, and what the request said about where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub position: Position,
    /// The deal that `position` is the first frame of, if play starts with a stage.
    pub deal: Option<Deal>,
    /// `None` unless this is a run's first stage, dealt from the menu.
    pub menu_count: Option<u8>,
}

impl From<State> for Start {
    fn from(state: State) -> Self {
        let deal = state.carry().map(|carry| carry.deal());
        let position = deal.map_or_else(|| state.position(), |deal| *deal.play().position());
        Self { position, deal, menu_count: None }
    }
}

impl Start {
    pub fn from_menu(menu_count: u8, round: Round, speed: Speed, odds: Odds) -> Self {
        let state = State::from(Carry::from_menu(menu_count, round, speed).with_odds(odds));
        Self { menu_count: Some(menu_count), ..state.into() }
    }

    /// `cell` is the cursor's row and column. By default the cursor is where the game would put it.
    pub fn bare(board: Board, cell: Option<(usize, usize)>) -> Result<Self, Refusal> {
        let off_board = Refusal::CursorOffBoard { width: board.width(), height: board.height() };
        let cursor = match cell {
            Some((row, column)) => Cursor::at(&board, row, column).ok_or(off_board)?,
            None => Cursor::start(&board),
        };
        Ok(Self { position: *Play::bare(board, cursor).position(), deal: None, menu_count: None })
    }

    /// `None` for a bare board.
    pub fn state(&self) -> Option<State> {
        self.deal.map(|deal| State::Start(*deal.carry())).or_else(|| self.position.state())
    }

    pub fn play(&self) -> Play {
        self.position.into()
    }
}
