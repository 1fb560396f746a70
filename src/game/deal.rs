//! A stage's setup.

use super::dealer::Dealer;
use super::incoming::Incoming;
use super::supply::Supply;
use super::{Axis, Board, Carry, Cookie, Cursor, Generator, Play, Position};

/// A stage that is set up and ready for its first play frame.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    carry: Carry,
    board: Board,
    after_fill: Generator,
    incoming: Incoming,
}

impl Deal {
    pub(super) fn new(carry: Carry) -> Self {
        let mut dealer = Dealer::new(carry.generator, Cookie::Heart);
        let board = dealer.fill(carry.stage);
        let supply = Supply::set_up(&carry, dealer, &board);
        let incoming = Incoming::new(&carry, supply, &board);
        Self { carry, board, after_fill: dealer.generator, incoming }
    }

    /// The carry that the setup started from.
    pub fn carry(&self) -> &Carry {
        &self.carry
    }

    /// The board to play.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The generator once the board was filled.
    pub fn after_fill(&self) -> Generator {
        self.after_fill
    }

    /// The generator once the whole setup had run.
    pub fn after_setup(&self) -> Generator {
        self.incoming.generator()
    }

    /// The row's or the column's timer before the first play frame.
    pub fn timer(&self, axis: Axis) -> u16 {
        self.incoming.timers.get(axis)
    }

    /// The frame on which the first line appears for an idle player, numbered as in the published
    /// measurements: they call the setup's last frame 1, where our first play frame is 0.
    pub fn published_first_batch(&self) -> u32 {
        u32::from(self.incoming.timers.lowest()) + 2
    }

    /// The stage before its first play frame.
    pub fn play(&self) -> Play {
        Position::new(self.board, Cursor::start(&self.board), Some(self.incoming)).into()
    }
}
