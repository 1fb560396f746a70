//! The boards that the book must hold.

use std::collections::BTreeSet;

use crate::game::{Board, Carry, Generator, Round, Speed, Stage};

/// Every board that `stage` can deal, with its kinds renamed in reading order. A setup's board
/// depends only on the stage's layout and the generator byte.
pub(crate) fn patterns_of(stage: Stage) -> BTreeSet<Board> {
    let deal = |byte| Carry::new(stage, Speed::default(), Generator(byte)).deal();
    (0..=u8::MAX).map(|byte| deal(byte).board().canonical()).collect()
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
            boards.extend(patterns_of(stage));
        }
    }
    boards.into_iter().collect()
}
