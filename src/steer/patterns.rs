//! The ways to play each board, whatever its kinds are called and whatever comes after it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::clock::Timers;
use super::player::Player;
use super::track::{Draws, Track};
use crate::book::Book;
use crate::game::{Board, Cursor, Plan, Stage};

/// The most ways to play a board that are tried, the cheapest first.
const WAYS: usize = 100;

/// A plan, by its number among its pattern's, and the lines that are drawn during it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    pub track: u8,
    pub draws: Draws,
    /// An estimate.
    pub cost: u32,
}

/// A board with its kinds renamed, and the plans for it.
pub struct Pattern {
    pub tracks: Vec<Track>,
    /// No way costs less. `None` if there is no plan.
    pub least_cost: Option<u32>,
}

/// Every pattern met so far, by number.
pub struct Patterns {
    pub player: Player,
    /// The plans that some stages must choose from, in place of the book's.
    own_plans: FxHashMap<Stage, Vec<Plan>>,
    all: Vec<Pattern>,
    numbers: FxHashMap<(Board, Cursor, Option<Stage>), usize>,
    ways: FxHashMap<(usize, Timers), Rc<[Way]>>,
}

impl std::ops::Index<usize> for Patterns {
    type Output = Pattern;

    fn index(&self, number: usize) -> &Pattern {
        &self.all[number]
    }
}

impl Patterns {
    pub fn new(player: Player, own_plans: FxHashMap<Stage, Vec<Plan>>) -> Self {
        let (numbers, ways) = Default::default();
        Self { player, own_plans, all: Vec::new(), numbers, ways }
    }

    pub fn change_player(&mut self, player: Player) {
        self.player = player;
        self.all.iter_mut().for_each(|it| it.least_cost = player.least_cost(&it.tracks));
        self.ways.clear();
    }

    pub fn number(&mut self, stage: Stage, board: &Board, cursor: Cursor) -> usize {
        let (board, own_plans) = (board.canonical(), self.own_plans.get(&stage));
        *self.numbers.entry((board, cursor, own_plans.map(|_| stage))).or_insert_with(|| {
            let plans: Vec<&Plan> = match own_plans {
                Some(plans) => plans.iter().collect(),
                None => Book::shipped().plans(&board).collect(),
            };
            let tracks = plans.into_iter().filter_map(|plan| Track::new(board, cursor, plan));
            let tracks: Vec<_> = tracks.take(u8::MAX.into()).collect();
            self.all.push(Pattern { least_cost: self.player.least_cost(&tracks), tracks });
            self.all.len() - 1
        })
    }

    /// The ways that `timers` seem to allow, the cheapest first. Among equals, the simpler is first.
    pub fn ways(&mut self, number: usize, timers: Timers) -> Rc<[Way]> {
        let (player, tracks) = (self.player, &self.all[number].tracks);
        Rc::clone(self.ways.entry((number, timers)).or_insert_with(|| {
            let lines = player.most_lines().min(timers.pending().count());
            let mut ways = Vec::new();
            for (track, index) in tracks.iter().zip(0..=u8::MAX) {
                ways.extend(Draws::all(track.shifts(), lines).filter_map(|draws| {
                    Some(Way { track: index, draws, cost: player.estimate(&timers, track, draws)? })
                }));
            }
            ways.sort_by_key(|way| (way.cost, way.draws.count()));
            ways.truncate(WAYS);
            ways.into()
        }))
    }
}
