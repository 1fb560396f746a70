//! A beam search, one move at a time, on the plain rules.

use rustc_hash::FxHashMap;

use super::moves::Move;
use crate::game::supply::Supply;
use crate::game::{Board, Play};
use crate::solver::{Cancelled, Control, Weight};

/// Several times the moves of a long stage.
pub const MOST_MOVES: usize = 250;
/// The positions that a beam may score for each place in its width. Most need under half.
const POSITIONS_A_PLACE: u64 = 1_500;
/// The narrowest beam, which runs even when the request has spent all that it may.
pub const FIRST_WIDTH: usize = 24;
/// A beam that has spent its positions narrows to this, so that it still reaches the end.
const LEAST_WIDTH: usize = 8;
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

/// A stage as some kind of player has played it so far.
pub trait Sofar: Clone {
    /// The play that the goal judges.
    fn play(&self) -> &Play;
    /// Has `score` judge each move's result, with a handicap to add. Less is better.
    fn each_child(&self, score: impl FnMut(Move, &Play, u32) -> u32);
    /// `None` if the move proves unplayable after all.
    fn after(&self, choice: Move) -> Option<Self>;
}

struct Entry<S> {
    sofar: S,
    /// Its place in [`Beam::trail`].
    step: u32,
}

struct Candidate {
    parent: u32,
    choice: Move,
    niche: u8,
}

pub struct Beam<'a, G, S> {
    goal: &'a mut G,
    control: &'a Control,
    /// The positions kept after each move.
    width: usize,
    most_moves: usize,
    positions_left: u64,
    starts: Vec<S>,
    /// Each entry's parent and move. The starts are the first steps.
    trail: Vec<(u32, Move)>,
    likenesses: Likenesses,
    /// The lowest bound with which each was reached.
    seen: FxHashMap<Likeness, Rank>,
    /// The rank to beat.
    record: Rank,
    /// How far behind the record, in the second part of its rank, a plan is still wanted.
    slack: u32,
    /// Those plans, by their last steps.
    finishes: Vec<(Rank, u32)>,
}

/// A plan that a search found: its rank, its start by its place, and its moves.
pub type Finish = (Rank, usize, Vec<Move>);

impl<'a, G: Goal, S: Sofar> Beam<'a, G, S> {
    /// A search from a position that reads the pad, for a plan that ranks below `record`.
    pub fn new(
        goal: &'a mut G,
        start: S,
        record: Option<Rank>,
        width: usize,
        control: &'a Control,
    ) -> Self {
        Self {
            record: record.unwrap_or(UNRANKED),
            ..Self::among(goal, vec![start], 0, width, control)
        }
    }

    /// A search in which several starts compete, for every plan that is within `slack` of the best.
    pub fn among(
        goal: &'a mut G,
        starts: Vec<S>,
        slack: u32,
        width: usize,
        control: &'a Control,
    ) -> Self {
        let mut likenesses = Likenesses::default();
        Self {
            seen: starts
                .iter()
                .map(|it| (likenesses.of(it.play()), goal.bound(it.play())))
                .collect(),
            likenesses,
            goal,
            control,
            width,
            most_moves: MOST_MOVES,
            positions_left: POSITIONS_A_PLACE * width as u64,
            trail: vec![(0, Move::WaitForLine); starts.len()],
            starts,
            record: UNRANKED,
            slack,
            finishes: Vec::new(),
        }
    }

    /// The same search, which gives up after `most_moves`.
    #[cfg(feature = "program")]
    pub fn within(self, most_moves: usize) -> Self {
        Self { most_moves, ..self }
    }

    /// The best moves found, and their rank.
    pub fn run(self) -> Result<Option<(Rank, Vec<Move>)>, Cancelled> {
        Ok(self.finishes()?.into_iter().next().map(|(rank, _, moves)| (rank, moves)))
    }

    /// The plans within the slack, the best first.
    pub fn finishes(mut self) -> Result<Vec<Finish>, Cancelled> {
        self.search()?;
        self.finishes.sort_unstable();
        let wanted = self.finishes.iter().take_while(|it| it.0 <= self.cutoff());
        Ok(wanted.map(|&(rank, step)| self.finish(rank, step)).collect())
    }

    /// The rank that a plan must be under to be wanted.
    fn cutoff(&self) -> Rank {
        let [first, second, third] = self.record;
        [first, second.saturating_add(self.slack), third]
    }

    fn search(&mut self) -> Result<(), Cancelled> {
        let starts = self.starts.iter().cloned().zip(0..);
        let mut layer = Vec::from_iter(starts.map(|(sofar, step)| Entry { sofar, step }));
        let mut fruitless_moves = 0;
        for _ in 0..self.most_moves {
            let record = self.record;
            let (candidates, order) = self.expand(&layer)?;
            layer = self.select(&layer, &candidates, order)?;
            fruitless_moves = if self.record < record { 0 } else { fruitless_moves + 1 };
            let is_patient = self.finishes.is_empty() || fruitless_moves < G::PATIENCE;
            if layer.is_empty() || !is_patient {
                break;
            }
        }
        Ok(())
    }

    /// Scores every child of `layer`. Each word of the second list is a score above an index into
    /// the first.
    fn expand(&mut self, layer: &[Entry<S>]) -> Result<(Vec<Candidate>, Vec<u64>), Cancelled> {
        let (mut candidates, mut order) = (Vec::new(), Vec::new());
        for (parent, entry) in (0..).zip(layer) {
            self.control.check()?;
            self.goal.turn_to(entry.sofar.play());
            let before = candidates.len();
            entry.sofar.each_child(|choice, child, handicap| {
                if let Some(rank) = self.goal.rank(child).filter(|&rank| rank < self.cutoff())
                    && entry.sofar.after(choice).is_some()
                {
                    self.record = self.record.min(rank);
                    self.finishes.push((rank, self.trail.len() as u32));
                    self.trail.push((entry.step, choice));
                }
                if child.board().is_empty() {
                    return 0;
                }
                let Promise { score, niche } = self.goal.promise(child);
                let score = score + handicap;
                order.push(u64::from(score) << 32 | candidates.len() as u64);
                candidates.push(Candidate { parent, choice, niche });
                score
            });
            let scored = (candidates.len() - before) as u64;
            self.control.count_positions(scored, Weight::Incoming);
            self.positions_left = self.positions_left.saturating_sub(scored);
        }
        Ok((candidates, order))
    }

    /// The most promising children, with no niche taking over and no two alike.
    fn select(
        &mut self,
        layer: &[Entry<S>],
        candidates: &[Candidate],
        mut order: Vec<u64>,
    ) -> Result<Vec<Entry<S>>, Cancelled> {
        let width = match self.positions_left {
            0 => LEAST_WIDTH,
            _ if self.control.is_spent() => self.width.min(FIRST_WIDTH),
            _ => self.width,
        };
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
            let Some(sofar) = parent.sofar.after(choice) else { continue };
            if self.admit(sofar.play()) {
                *room -= 1;
                next.push(Entry { sofar, step: self.trail.len() as u32 });
                self.trail.push((parent.step, choice));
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
        if bound >= self.cutoff() {
            return false;
        }
        let lowest = self.seen.entry(self.likenesses.of(play)).or_insert(UNRANKED);
        let is_cheaper = bound < *lowest;
        *lowest = bound.min(*lowest);
        is_cheaper
    }

    fn finish(&self, rank: Rank, mut step: u32) -> Finish {
        let mut moves = Vec::new();
        while step as usize >= self.starts.len() {
            let (parent, choice) = self.trail[step as usize];
            moves.push(choice);
            step = parent;
        }
        moves.reverse();
        (rank, step as usize, moves)
    }
}

/// Tells positions apart by their cookies and luck, without their timing and cursor.
#[derive(Default)]
pub struct Likenesses {
    /// Many boards share one, so each is kept once and numbered.
    lucks: FxHashMap<Option<(Supply, [bool; 2])>, u32>,
}

pub type Likeness = (Board, u32);

impl Likenesses {
    pub fn of(&mut self, play: &Play) -> Likeness {
        let luck = play.position().incoming.as_ref().map(|it| (it.supply, it.drawn));
        let unused = self.lucks.len() as u32;
        (*play.board(), *self.lucks.entry(luck).or_insert(unused))
    }
}
