//! A beam search, one move at a time, on the plain rules.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::moves::{Move, each_child};
use crate::game::{Plan, Play};
use crate::solver::{Cancelled, Control};

/// Several times the moves of a long stage.
const MOST_MOVES: usize = 250;
/// The positions that a beam may score for each place in its width. Most need under half.
const POSITIONS_A_PLACE: u64 = 1_500;
/// A beam that has spent its positions narrows to this, so that it still reaches the end.
const LEAST_WIDTH: usize = 8;
/// Added to the score of a shift that forgoes B. B is seldom wrong, but its gain is too small for
/// the estimate to see.
const B_FAVOUR: u32 = 100;
/// No niche gets more than one part in this many of the beam.
const FEWEST_NICHES: usize = 6;

/// How good a plan is. Less is better.
pub type Rank = [u32; 3];
const UNRANKED: Rank = [u32::MAX; 3];

/// What a search is after.
pub trait Goal {
    /// Once it has a plan, the search goes on for this many moves in the hope of a better one.
    const PATIENCE: usize;

    /// The rank of a plan that stops at `play`, if one may stop there.
    fn rank(&self, play: &Play) -> Option<Rank>;
    /// No plan that goes on from `play` ranks lower.
    fn bound(&mut self, play: &Play) -> Rank;
    /// Says whose children [`Self::promise`] is asked about next.
    fn turn_to(&mut self, parent: &Play);
    /// How a plan through `child` looks to turn out.
    fn promise(&mut self, child: &Play) -> Promise;
}

/// A guess at a position's worth.
#[derive(Clone, Copy)]
pub struct Promise {
    /// Less is better.
    pub score: u32,
    /// Positions of one niche are alike, so that a wrong guess about one is wrong about them all.
    pub niche: u8,
}

struct Entry {
    play: Play,
    /// Its place in [`Beam::trail`].
    step: u32,
    /// The length of the plan that leads to it.
    actions: usize,
}

struct Candidate {
    parent: u32,
    choice: Move,
    niche: u8,
}

pub struct Beam<'a, G> {
    goal: &'a mut G,
    control: &'a Control,
    /// The positions kept after each move.
    width: usize,
    positions_left: u64,
    start: Play,
    /// Each entry's parent and move. The start is step 0.
    trail: Vec<(u32, Move)>,
    /// The lowest bound with which each [`likeness`] was reached.
    seen: FxHashMap<u64, Rank>,
    /// The rank to beat.
    record: Rank,
    /// The step that set the record, if this search did.
    best: Option<u32>,
}

impl<'a, G: Goal> Beam<'a, G> {
    /// A search from a position that reads the pad, for a plan that ranks below `record`.
    pub fn new(
        goal: &'a mut G,
        start: Play,
        record: Option<Rank>,
        width: usize,
        control: &'a Control,
    ) -> Self {
        Self {
            seen: FxHashMap::from_iter([(likeness(&start), goal.bound(&start))]),
            goal,
            control,
            width,
            positions_left: POSITIONS_A_PLACE * width as u64,
            start,
            trail: vec![(0, Move::WaitForLine)],
            record: record.unwrap_or(UNRANKED),
            best: None,
        }
    }

    /// The best moves found, and their rank.
    pub fn run(mut self) -> Result<Option<(Rank, Vec<Move>)>, Cancelled> {
        let mut layer = vec![Entry { play: self.start, step: 0, actions: 0 }];
        let mut fruitless_moves = 0;
        for _ in 0..MOST_MOVES {
            let record = self.record;
            let (candidates, order) = self.expand(&layer)?;
            layer = self.select(&layer, &candidates, order)?;
            fruitless_moves = if self.record < record { 0 } else { fruitless_moves + 1 };
            let is_patient = self.best.is_none() || fruitless_moves < G::PATIENCE;
            if layer.is_empty() || !is_patient {
                break;
            }
        }
        Ok(self.best.map(|step| (self.record, self.moves_to(step))))
    }

    /// Scores every child of `layer`. Each word of the second list is a score above an index into
    /// the first.
    fn expand(&mut self, layer: &[Entry]) -> Result<(Vec<Candidate>, Vec<u64>), Cancelled> {
        let (mut candidates, mut order) = (Vec::new(), Vec::new());
        for (parent, entry) in (0..).zip(layer) {
            self.control.check()?;
            self.goal.turn_to(&entry.play);
            let before = candidates.len();
            each_child(&entry.play, |choice, child| {
                if let Some(rank) = self.goal.rank(child).filter(|&rank| rank < self.record)
                    && let Some(last) = follow(entry, choice, self.trail.len())
                {
                    (self.record, self.best) = (rank, Some(last.step));
                    self.trail.push((entry.step, choice));
                }
                if child.board().is_empty() {
                    return 0;
                }
                let Promise { score, niche } = self.goal.promise(child);
                let score = score + if choice.forgoes_b(&entry.play) { B_FAVOUR } else { 0 };
                order.push(u64::from(score) << 32 | candidates.len() as u64);
                candidates.push(Candidate { parent, choice, niche });
                score
            });
            let scored = (candidates.len() - before) as u64;
            self.control.count_positions(scored);
            self.positions_left = self.positions_left.saturating_sub(scored);
        }
        Ok((candidates, order))
    }

    /// The most promising children, with no niche taking over and no two alike.
    fn select(
        &mut self,
        layer: &[Entry],
        candidates: &[Candidate],
        mut order: Vec<u64>,
    ) -> Result<Vec<Entry>, Cancelled> {
        let width = if self.positions_left > 0 { self.width } else { LEAST_WIDTH };
        let mut room = [width.div_ceil(FEWEST_NICHES); 1 << u8::BITS];
        let mut next = Vec::with_capacity(width);
        order.sort_unstable();
        for word in order {
            let Candidate { parent, choice, niche } = candidates[word as u32 as usize];
            let (parent, room) = (&layer[parent as usize], &mut room[usize::from(niche)]);
            if *room == 0 {
                continue;
            }
            self.control.check()?;
            let Some(entry) = follow(parent, choice, self.trail.len()) else { continue };
            if self.admit(&entry.play) {
                *room -= 1;
                self.trail.push((parent.step, choice));
                next.push(entry);
                if next.len() == width {
                    break;
                }
            }
        }
        Ok(next)
    }

    /// Notes a position, unless it cannot beat the record or one like it was reached as cheaply.
    fn admit(&mut self, play: &Play) -> bool {
        let bound = self.goal.bound(play);
        if bound >= self.record {
            return false;
        }
        let lowest = self.seen.entry(likeness(play)).or_insert(UNRANKED);
        let is_cheaper = bound < *lowest;
        *lowest = bound.min(*lowest);
        is_cheaper
    }

    fn moves_to(&self, mut step: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while step != 0 {
            let (parent, choice) = self.trail[step as usize];
            moves.push(choice);
            step = parent;
        }
        moves.reverse();
        moves
    }
}

/// The entry after a move, unless its plan, with a wait before it, is too long to be read back.
fn follow(parent: &Entry, choice: Move, step: usize) -> Option<Entry> {
    let mut actions = parent.actions;
    let play = choice.play(parent.play, |_| actions += 1)?;
    (actions < Plan::MAX_ACTIONS).then_some(Entry { play, step: step as u32, actions })
}

/// A hash of a position's cookies and luck, without its timing. A clash costs a position, no more.
pub fn likeness(play: &Play) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    play.board().hash(&mut hasher);
    if let Some(incoming) = &play.position().incoming {
        (incoming.supply, incoming.drawn).hash(&mut hasher);
    }
    hasher.finish()
}
