//! The boards that the book must hold.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Board, Carry, Generator, Round, Speed, Stage};

/// Every board that `stage` can deal, with its kinds renamed in reading order, and the generator
/// bytes that deal it. A setup's board depends only on the stage's layout and that byte.
pub(crate) fn patterns_of(stage: Stage) -> BTreeMap<Board, Vec<Generator>> {
    let mut patterns = BTreeMap::<_, Vec<_>>::new();
    for byte in (0..=u8::MAX).map(Generator) {
        let deal = Carry::new(stage, Speed::default(), byte).deal();
        patterns.entry(deal.board().canonical()).or_default().push(byte);
    }
    patterns
}

/// Every board that rounds 1 to 10 can deal, with its kinds renamed in reading order, smallest
/// first.
pub fn dealable_boards() -> Vec<Board> {
    let rounds = (1..=Round::LAST_NORMAL.number()).filter_map(Round::new);
    let mut layouts = Vec::new();
    let mut boards = BTreeSet::new();
    for stage in rounds.flat_map(Round::stages) {
        if !layouts.contains(&stage.layout()) {
            layouts.push(stage.layout());
            boards.extend(patterns_of(stage).into_keys());
        }
    }
    boards.into_iter().collect()
}
