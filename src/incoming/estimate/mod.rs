//! A guess at what clearing a position will cost. It steers the search, and proves nothing.

pub mod features;
mod ledger;
mod moment;
pub mod network;

use features::Facts;
use ledger::{CLASSES, Ledger};
pub use network::Network;
use network::Row;

use super::leftovers::Leftovers;
use crate::game::incoming::Incoming;
use crate::game::{Board, Play, Position};
use crate::solver::Objective;

/// What the play so far has cost, in the one unit that estimates use for both objectives. By
/// frames a shift costs a little extra, which keeps the search from shuffling on the spot.
pub fn points(objective: Objective, play: &Play) -> u32 {
    match objective {
        Objective::Shifts => 256 * play.shifts() + play.frames(),
        Objective::Frames => 16 * play.shifts() + 4 * play.frames(),
    }
}

/// The part of an estimate that the network need not learn.
pub fn baseline(board: &Board) -> i32 {
    128 * (board.width() * board.height()) as i32
}

/// A position's ledger, with its facts already added up.
struct Summary {
    position: Position,
    ledger: Ledger,
    sums: Row,
}

impl Summary {
    /// Whether no line was cleared, drawn or landed on the way to a child of its position.
    fn holds_for(&self, child: &Position) -> bool {
        let size = |position: &Position| (position.board().width(), position.board().height());
        let (before, after) = (incoming_of(&self.position), incoming_of(child));
        size(&self.position) == size(child)
            && before.drawn == after.drawn
            && before.supply.cleared == after.supply.cleared
    }
}

/// Estimates for settled positions of stages that go on.
pub struct Estimator {
    objective: Objective,
    leftovers: Leftovers,
    parent: Option<Summary>,
}

impl Estimator {
    pub fn new(objective: Objective) -> Self {
        Self { objective, leftovers: Leftovers::default(), parent: None }
    }

    /// Does the work that most of `parent`'s children share.
    pub fn turn_to(&mut self, network: &Network, parent: &Position) {
        self.parent = Some(self.summary(network, parent));
    }

    /// The points still to come for a child of the last parent, and its class.
    pub fn estimate(&mut self, network: &Network, child: &Position) -> (u32, u8) {
        let own;
        let summary = match &self.parent {
            Some(parent) if parent.holds_for(child) => parent,
            _ => {
                own = self.summary(network, child);
                &own
            }
        };
        let mut facts = Facts::NONE;
        note_moment(child, &summary.ledger, &mut facts);
        let sums = network.add(summary.sums, &facts);
        let points = baseline(child.board()) + network.output(&sums, self.head(&summary.ledger));
        (points.max(0) as u32, summary.ledger.class as u8)
    }

    /// All that the network is told of a position, and the head that weighs it.
    #[cfg(test)]
    pub fn describe(&mut self, position: &Position) -> (Facts, usize) {
        let (ledger, mut facts) = self.ledger(position);
        note_moment(position, &ledger, &mut facts);
        (facts, self.head(&ledger))
    }

    fn head(&self, ledger: &Ledger) -> usize {
        self.objective as usize * CLASSES + ledger.class
    }

    fn ledger(&mut self, position: &Position) -> (Ledger, Facts) {
        let (board, incoming, mut facts) = (position.board(), incoming_of(position), Facts::NONE);
        (Ledger::read(board, incoming, self.objective, &mut self.leftovers, &mut facts), facts)
    }

    fn summary(&mut self, network: &Network, position: &Position) -> Summary {
        let (ledger, facts) = self.ledger(position);
        Summary { position: *position, ledger, sums: network.add(Row::ZERO, &facts) }
    }
}

fn incoming_of(position: &Position) -> &Incoming {
    position.incoming.as_ref().expect("a bare board is never estimated")
}

fn note_moment(position: &Position, ledger: &Ledger, facts: &mut Facts) {
    moment::note_layout(position.board(), ledger, facts);
    moment::note_timers(position.board(), incoming_of(position), ledger.hunt, facts);
}
