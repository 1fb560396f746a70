//! Every board that rounds 1 to 10 can deal, with where it appears and its best plans.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::solve::Question;
use super::start::Start;
use crate::book::patterns_of;
use crate::game::{Board, Generator, Stage};
use crate::solver::{Objective, TimedPlan, Verdict};

/// A stage that can deal a pattern.
pub struct Appearance {
    pub stage: Stage,
    /// How many of the 256 generator bytes deal the pattern in this stage.
    pub deals: usize,
    /// The lowest of those bytes.
    pub generator: Generator,
}

/// A board with its kinds renamed in reading order.
pub struct Pattern {
    pub board: Board,
    /// What `solve` gives the bare board, by [`Objective`].
    pub best: [(Verdict, Option<TimedPlan>); 2],
    /// In the order of play. There is at least one.
    pub appearances: Vec<Appearance>,
}

impl Pattern {
    fn new(board: Board, appearances: Vec<Appearance>) -> Self {
        let position =
            Start::bare(board, None).expect("the default cursor is on the board").position;
        let best = Objective::ALL.map(|objective| {
            let answer = Question::new(position, objective).without_search();
            let best = answer.expect("a dealt board is in the book or is dead").best;
            (best.verdict, best.timed_plan())
        });
        Self { board, best, appearances }
    }

    /// All the patterns, in the order of the stages that first deal them.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
            let mut places = BTreeMap::<_, Vec<_>>::new();
            for stage in Stage::FIRST.onward() {
                for (board, bytes) in patterns_of(stage) {
                    let appearance = Appearance { stage, deals: bytes.len(), generator: bytes[0] };
                    places.entry(board).or_default().push(appearance);
                }
            }
            let mut all = Vec::from_iter(places.into_iter().map(|it| Pattern::new(it.0, it.1)));
            all.sort_by_key(|it| it.appearances[0].stage);
            all
        });
        &ALL
    }

    /// The pattern of `board`, whatever its kinds are called, if any stage deals it.
    pub fn of(board: &Board) -> Option<&'static Self> {
        let board = board.canonical();
        Self::all().iter().find(|it| it.board == board)
    }
}
