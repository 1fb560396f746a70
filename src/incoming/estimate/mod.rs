//! A heuristic for the cost of clearing a position. It guides the search, and proves nothing.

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

/// The cost of the play so far, in *points*: the unit of estimates for both objectives. By frames a
/// shift costs a little extra, which keeps the search from shifting back and forth.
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

/// A position's ledger, with the network's sums for the ledger's facts.
struct CachedSums {
    position: Position,
    ledger: Ledger,
    sums: Row,
}

impl CachedSums {
    /// Whether the summary also holds for `child`: no line cleared, appeared or landed in between.
    fn holds_for(&self, child: &Position) -> bool {
        let size = |position: &Position| (position.board().width(), position.board().height());
        let (before, after) = (incoming_of(&self.position), incoming_of(child));
        size(&self.position) == size(child)
            && before.drawn == after.drawn
            && before.supply.cleared == after.supply.cleared
    }
}

/// Estimates the remaining cost of settled positions in unfinished stages.
pub struct Estimator {
    objective: Objective,
    leftovers: Leftovers,
    parent: Option<CachedSums>,
}

impl Estimator {
    pub fn new(objective: Objective) -> Self {
        Self { objective, leftovers: Leftovers::default(), parent: None }
    }

    /// Computes and caches the part of the estimate that most of `parent`'s children share.
    pub fn turn_to(&mut self, network: &Network, parent: &Position) {
        self.parent = Some(self.summary(network, parent));
    }

    /// The remaining cost in points for a child of the last parent, and the child's class.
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

    /// All of the network's inputs for a position, and the index of its output head.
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

    fn summary(&mut self, network: &Network, position: &Position) -> CachedSums {
        let (ledger, facts) = self.ledger(position);
        CachedSums { position: *position, ledger, sums: network.add(Row::ZERO, &facts) }
    }
}

fn incoming_of(position: &Position) -> &Incoming {
    position.incoming.as_ref().expect("a bare board is never estimated")
}

fn note_moment(position: &Position, ledger: &Ledger, facts: &mut Facts) {
    moment::note_layout(position.board(), ledger, facts);
    moment::note_timers(position.board(), incoming_of(position), ledger.hunt, facts);
}
