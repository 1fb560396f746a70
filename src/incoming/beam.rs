//! A beam search, one move at a time, that plays every move by the rules.

use rustc_hash::FxHashMap;

use super::moves::Move;
use crate::game::supply::Supply;
use crate::game::{Board, Play};
use crate::solver::{Cancelled, Control, Weight};

/// The default limit on moves, which is several times as many as a long stage needs.
pub const MAX_MOVES: usize = 250;
/// A beam may score this many positions for each unit of its width. Most need under half of that.
const POSITIONS_PER_WIDTH: u64 = 1_500;
/// The width of the first and narrowest beam, which runs even if the request's budget is spent.
pub const FIRST_WIDTH: usize = 24;
/// A beam that has used up its allowance of positions narrows to this width, so that it still
/// reaches the end.
const MIN_WIDTH: usize = 8;
/// The beam is split among at least this many [niches](Promise::niche), or groups of similar
/// positions.
const MIN_NICHES: usize = 6;

/// How good a plan is: the cookies left, the shifts or frames spent, and a tie-break. Less is
/// better.
pub type Rank = [u32; 3];
const UNRANKED: Rank = [u32::MAX; 3];

/// What a search looks for, and how it judges positions.
pub trait Goal {
    /// Once it has a plan, the search goes on for this many moves in the hope of a better one.
    const PATIENCE: usize;

    /// The rank of a plan that stops at `play`, if one may stop there.
    fn rank(&self, play: &Play) -> Option<Rank>;
    /// A lower bound on the rank of any plan that continues from `play`.
    fn bound(&mut self, play: &Play) -> Rank;
    /// Names the parent of the children that are scored next.
    fn set_parent(&mut self, _parent: &Play) {}
    /// Estimates how good a plan through `child` will be.
    fn promise(&mut self, child: &Play) -> Promise;
}

/// The heuristic's estimate for a position.
#[derive(Clone, Copy)]
pub struct Promise {
    /// Less is better.
    pub score: u32,
    /// A group of similar positions. The beam keeps only some of each group, in case the score
    /// overrates the whole group.
    pub niche: u8,
}

/// A partly played stage. Each kind of player has its own implementation.
pub trait SearchState: Clone {
    /// The play that the goal judges.
    fn play(&self) -> &Play;
    /// Calls `score` with each move, the play after it, and a penalty for moves that this player
    /// should avoid. `score` returns the child's score, from which a state can tell whether shifts
    /// do better with B or without.
    fn each_child(&self, score: impl FnMut(Move, &Play, u32) -> u32);
    /// `None` if the move proves unplayable after all.
    fn after(&self, choice: Move) -> Option<Self>;
}

struct Entry<S> {
    state: S,
    /// The entry's index in [`Beam::tree`].
    node: u32,
}

struct Child {
    parent: u32,
    choice: Move,
    niche: u8,
}

pub struct Beam<'a, G, S> {
    goal: &'a mut G,
    control: &'a Control,
    /// The positions kept after each move.
    width: usize,
    max_moves: usize,
    positions_left: u64,
    starts: Vec<S>,
    /// Each entry's parent and move. The first nodes are the starts.
    tree: Vec<(u32, Move)>,
    keys: StateKeys,
    /// The lowest bound with which each state was reached.
    seen: FxHashMap<StateKey, Rank>,
    to_beat: Rank,
    /// How far behind `to_beat` a plan is still wanted, in the objective's unit.
    slack: u32,
    /// The wanted plans, each as its rank and the index of its last node in `tree`.
    found: Vec<(Rank, u32)>,
}

/// A plan that a search found: its rank, the index of its start, and its moves.
pub type FoundPlan = (Rank, usize, Vec<Move>);

impl<'a, G: Goal, S: SearchState> Beam<'a, G, S> {
    /// A search from a position that is ready for input, for a plan that is better than `to_beat`.
    pub fn new(
        goal: &'a mut G,
        start: S,
        to_beat: Option<Rank>,
        width: usize,
        control: &'a Control,
    ) -> Self {
        let to_beat = to_beat.unwrap_or(UNRANKED);
        Self { to_beat, ..Self::among(goal, vec![start], 0, width, control) }
    }

    /// A search in which several starts compete, for every plan that is within `slack` of the best.
    pub fn among(
        goal: &'a mut G,
        starts: Vec<S>,
        slack: u32,
        width: usize,
        control: &'a Control,
    ) -> Self {
        let mut keys = StateKeys::default();
        Self {
            seen: starts.iter().map(|it| (keys.of(it.play()), goal.bound(it.play()))).collect(),
            keys,
            goal,
            control,
            width,
            max_moves: MAX_MOVES,
            positions_left: POSITIONS_PER_WIDTH * width as u64,
            tree: vec![(0, Move::WaitForLine); starts.len()],
            starts,
            to_beat: UNRANKED,
            slack,
            found: Vec::new(),
        }
    }

    /// Makes the search give up after `max_moves`.
    pub fn within(self, max_moves: usize) -> Self {
        Self { max_moves, ..self }
    }

    /// The best moves found, and their rank.
    pub fn run(self) -> Result<Option<(Rank, Vec<Move>)>, Cancelled> {
        Ok(self.run_all()?.into_iter().next().map(|(rank, _, moves)| (rank, moves)))
    }

    /// The plans within the slack, the best first.
    pub fn run_all(mut self) -> Result<Vec<FoundPlan>, Cancelled> {
        self.search()?;
        self.found.sort_unstable();
        let wanted = self.found.iter().take_while(|it| it.0 <= self.cutoff());
        Ok(wanted.map(|&(rank, node)| self.finish(rank, node)).collect())
    }

    /// The rank that a plan must be under to be wanted.
    fn cutoff(&self) -> Rank {
        let [first, second, third] = self.to_beat;
        [first, second.saturating_add(self.slack), third]
    }

    fn search(&mut self) -> Result<(), Cancelled> {
        let starts = self.starts.iter().cloned().zip(0..);
        let mut layer = Vec::from_iter(starts.map(|(state, node)| Entry { state, node }));
        let mut moves_without_gain = 0;
        for _ in 0..self.max_moves {
            let to_beat = self.to_beat;
            let (children, order) = self.expand(&layer)?;
            layer = self.select(&layer, &children, order)?;
            moves_without_gain = if self.to_beat < to_beat { 0 } else { moves_without_gain + 1 };
            let is_patient = self.found.is_empty() || moves_without_gain < G::PATIENCE;
            if layer.is_empty() || !is_patient {
                break;
            }
        }
        Ok(())
    }

    /// Scores every child of `layer`. Returns the children, and their sort keys: the score in the high
    /// 32 bits, and the child's index in the low.
    fn expand(&mut self, layer: &[Entry<S>]) -> Result<(Vec<Child>, Vec<u64>), Cancelled> {
        let (mut children, mut order) = (Vec::new(), Vec::new());
        for (parent, entry) in (0..).zip(layer) {
            self.control.check()?;
            self.goal.set_parent(entry.state.play());
            let before = children.len();
            entry.state.each_child(|choice, child, penalty| {
                if let Some(rank) = self.goal.rank(child).filter(|&rank| rank < self.cutoff())
                    && entry.state.after(choice).is_some()
                {
                    self.to_beat = self.to_beat.min(rank);
                    self.found.push((rank, self.tree.len() as u32));
                    self.tree.push((entry.node, choice));
                }
                if child.board().is_empty() {
                    return 0;
                }
                let Promise { score, niche } = self.goal.promise(child);
                let score = score + penalty;
                order.push(u64::from(score) << 32 | children.len() as u64);
                children.push(Child { parent, choice, niche });
                score
            });
            let scored = (children.len() - before) as u64;
            self.control.count_positions(scored, Weight::Incoming);
            self.positions_left = self.positions_left.saturating_sub(scored);
        }
        Ok((children, order))
    }

    /// The most promising children, with no niche over its share and no two with the same key.
    fn select(
        &mut self,
        layer: &[Entry<S>],
        children: &[Child],
        mut order: Vec<u64>,
    ) -> Result<Vec<Entry<S>>, Cancelled> {
        let width = match self.positions_left {
            0 => MIN_WIDTH,
            _ if self.control.is_over_budget() => self.width.min(FIRST_WIDTH),
            _ => self.width,
        };
        let mut room = [width.div_ceil(MIN_NICHES); 1 << u8::BITS];
        let mut next = Vec::with_capacity(width);
        order.sort_unstable();
        for key in order {
            let Child { parent, choice, niche } = children[key as u32 as usize];
            let (parent, room) = (&layer[parent as usize], &mut room[usize::from(niche)]);
            if *room == 0 {
                continue;
            }
            self.control.check()?;
            let Some(state) = parent.state.after(choice) else { continue };
            if self.admit(state.play()) {
                *room -= 1;
                next.push(Entry { state, node: self.tree.len() as u32 });
                self.tree.push((parent.node, choice));
                if next.len() == width {
                    break;
                }
            }
        }
        Ok(next)
    }

    /// Records a position. Returns false if it cannot beat the best plan, or its key was reached as
    /// cheaply.
    fn admit(&mut self, play: &Play) -> bool {
        let bound = self.goal.bound(play);
        if bound >= self.cutoff() {
            return false;
        }
        let lowest = self.seen.entry(self.keys.of(play)).or_insert(UNRANKED);
        let is_cheaper = bound < *lowest;
        *lowest = bound.min(*lowest);
        is_cheaper
    }

    fn finish(&self, rank: Rank, mut node: u32) -> FoundPlan {
        let mut moves = Vec::new();
        while node as usize >= self.starts.len() {
            let (parent, choice) = self.tree[node as usize];
            moves.push(choice);
            node = parent;
        }
        moves.reverse();
        (rank, node as usize, moves)
    }
}

/// Makes keys for positions from their boards and coming cookies, ignoring the timers and the cursor.
#[derive(Default)]
pub struct StateKeys {
    /// Many boards share one supply, so each supply is stored once and numbered.
    supplies: FxHashMap<Option<(Supply, [bool; 2])>, u32>,
}

pub type StateKey = (Board, u32);

impl StateKeys {
    pub fn of(&mut self, play: &Play) -> StateKey {
        let supply = play.position().incoming.as_ref().map(|it| (it.supply, it.drawn));
        let unused = self.supplies.len() as u32;
        (*play.board(), *self.supplies.entry(supply).or_insert(unused))
    }
}
