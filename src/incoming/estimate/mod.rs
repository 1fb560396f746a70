//! A heuristic for the cost of clearing a position. It guides the search, and proves nothing.

mod counts;
pub mod features;
mod moment;
pub mod network;

use counts::{CLASSES, CountFacts};
use features::Facts;
pub use network::Network;
use network::Row;

use super::leftovers::LeftoverCache;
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

/// A position's counts, with the network's sums for the facts that depend only on them.
struct CachedSums {
    position: Position,
    counts: CountFacts,
    sums: Row,
}

impl CachedSums {
    /// Whether these sums also hold for `child`: no line cleared, appeared or landed in between.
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
    leftovers: LeftoverCache,
    parent: Option<CachedSums>,
}

impl Estimator {
    pub fn new(objective: Objective) -> Self {
        Self { objective, leftovers: LeftoverCache::default(), parent: None }
    }

    /// Computes and caches the part of the estimate that most of `parent`'s children share.
    pub fn set_parent(&mut self, network: &Network, parent: &Position) {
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
        note_moment(child, &summary.counts, &mut facts);
        let sums = network.add(summary.sums, &facts);
        let points = baseline(child.board()) + network.output(&sums, self.head(&summary.counts));
        (points.max(0) as u32, summary.counts.class as u8)
    }

    /// All of the network's inputs for a position, and the index of its output head.
    #[cfg(test)]
    pub fn describe(&mut self, position: &Position) -> (Facts, usize) {
        let (counts, mut facts) = self.counts(position);
        note_moment(position, &counts, &mut facts);
        (facts, self.head(&counts))
    }

    fn head(&self, counts: &CountFacts) -> usize {
        self.objective as usize * CLASSES + counts.class
    }

    fn counts(&mut self, position: &Position) -> (CountFacts, Facts) {
        let (board, incoming, mut facts) = (position.board(), incoming_of(position), Facts::NONE);
        (CountFacts::read(board, incoming, self.objective, &mut self.leftovers, &mut facts), facts)
    }

    fn summary(&mut self, network: &Network, position: &Position) -> CachedSums {
        let (counts, facts) = self.counts(position);
        CachedSums { position: *position, counts, sums: network.add(Row::ZERO, &facts) }
    }
}

fn incoming_of(position: &Position) -> &Incoming {
    position.incoming.as_ref().expect("a bare board is never estimated")
}

fn note_moment(position: &Position, counts: &CountFacts, facts: &mut Facts) {
    moment::note_layout(position.board(), counts, facts);
    moment::note_timers(position.board(), incoming_of(position), counts.shell, facts);
}
