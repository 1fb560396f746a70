//! A beam search over shifts, and at most one landing, for the plan of least expected cost.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::node::{CostModel, Node};
use super::screen::SeenCookies;
use crate::game::stock::Stock;
use crate::game::{Axis, Board, Direction, Shift};
use crate::solver::{Cancelled, Control, Weight};

/// No plan has more moves than this. With the beam's width, that caps the positions searched.
pub const MAX_MOVES: usize = 40;
/// A dead board is arranged for at most this many shifts.
const MAX_SHIFTS_WHEN_DEAD: usize = 16;
/// A plan that is less likely than this to get so far does not go on with a dead board, and one that
/// is less likely to see a line land first does not wait for it.
const LEAST_CHANCE: f32 = 0.2;
/// The most steps of the cursor to a line.
const MAX_STEPS: usize = 4;
/// About the fewest frames in which a cookie clears.
const FRAMES_PER_COOKIE: f32 = 14.0;
/// The points of disorder that count as one shift.
const DISORDER_PER_SHIFT: f32 = 65.0;
/// A group takes at most a third of a layer.
const MIN_GROUPS: usize = 3;

#[derive(Clone, Copy)]
enum Move {
    Shift(Shift),
    Land(Axis),
}

/// A plan, and where it leads.
pub struct Found {
    /// The shifts before any landing.
    pub shifts: Vec<Shift>,
    /// The end of the plan, which may be after a landing.
    pub end: Node,
}

/// An index in [`Beam::links`], or `None` before the first shift.
type Link = Option<usize>;

struct Entry {
    node: Node,
    link: Link,
}

/// A move that may make an entry of the next layer.
struct Child {
    score: f32,
    parent: u32,
    choice: Move,
}

/// Scores compare only boards that are alike in these: whether the plan has waited, whether the
/// board is dead, its width and its height. So the groups share each layer equally.
type Group = (bool, bool, usize, usize);
type Groups = BTreeMap<Group, Vec<Child>>;

fn group_of(node: &Node) -> Group {
    let board = &node.screen.board;
    (node.has_waited, node.recipes.is_none(), board.width(), board.height())
}

pub struct Beam<'a> {
    model: &'a mut CostModel,
    control: &'a Control,
    /// The entries in a layer.
    width: usize,
    /// Each shift that comes before any landing, with the link before it.
    links: Vec<(Link, Shift)>,
    seen: FxHashSet<(Board, [SeenCookies; 2], bool)>,
    to_beat: f32,
    best: Option<Entry>,
}

impl<'a> Beam<'a> {
    /// A search for a plan that costs less than `to_beat`.
    pub fn new(model: &'a mut CostModel, width: usize, to_beat: f32, control: &'a Control) -> Self {
        let (links, seen) = Default::default();
        Self { model, control, width, links, seen, to_beat, best: None }
    }

    /// The best plan found from `start`.
    pub fn run(mut self, start: Node) -> Result<Option<Found>, Cancelled> {
        let mut layer = Vec::from_iter(self.admit(start, None));
        for _ in 0..MAX_MOVES {
            self.control.check()?;
            let mut groups = Groups::new();
            for (parent, entry) in (0..).zip(&layer) {
                self.offer_moves(entry, parent, &mut groups);
            }
            let room = self.width.div_ceil(groups.len().max(MIN_GROUPS));
            let mut next = Vec::with_capacity(room * groups.len());
            for children in groups.into_values() {
                self.select(children, room, &layer, &mut next);
            }
            layer = next;
        }
        Ok(self.best.map(|Entry { node, link }| {
            let links = std::iter::successors(link, |&link| self.links[link].0);
            let mut shifts = Vec::from_iter(links.map(|link| self.links[link].1));
            shifts.reverse();
            Found { shifts, end: node }
        }))
    }

    fn score(&self, estimate: f32, disorder: i32) -> f32 {
        estimate + self.model.pace.mean_shift / DISORDER_PER_SHIFT * disorder as f32
    }

    /// Scores each move from `entry`, and adds it to its group.
    fn offer_moves(&mut self, entry: &Entry, parent: u32, groups: &mut Groups) {
        let node = &entry.node;
        let (axis, chance) = node.next_landing();
        let mut resizing = self.offer_quiet_shifts(node, axis, parent, groups);
        if !node.has_waited && chance > LEAST_CHANCE {
            resizing.push(Move::Land(axis));
        }
        for choice in resizing {
            if let Some(Entry { node, .. }) = self.follow(entry, choice) {
                let disorder = self.model.disorder.of(&node.screen.board, node.recipes.as_ref());
                let score = self.score(self.model.estimate(&node), disorder);
                groups.entry(group_of(&node)).or_default().push(Child { score, parent, choice });
            }
        }
    }

    /// Scores the shifts that clear nothing, which is quick, and returns the others. The line of
    /// `axis` is the next to land.
    fn offer_quiet_shifts(
        &mut self,
        node: &Node,
        axis: Axis,
        parent: u32,
        groups: &mut Groups,
    ) -> Vec<Move> {
        // A dead board is arranged for a line in sight, if it is not dead with that line.
        let grown = node.recipes.is_none().then(|| node.screen.with_landing(axis)).flatten();
        let grown_recipes = grown.and_then(|it| self.model.disorder.recipes(Stock::of(&it)));

        let (model, group) = (&*self.model, groups.entry(group_of(node)).or_default());
        let (mut estimates, mut clearing, mut positions) = ([None; MAX_STEPS + 1], Vec::new(), 0);
        for shift in distinct_shifts(&node.screen.board) {
            let Some((steps, screen)) = node.screen.shifted(shift) else { continue };
            positions += 1;
            if screen.board.next_pass().is_some() {
                clearing.push(Move::Shift(shift));
                continue;
            }
            let estimate = *estimates[steps]
                .get_or_insert_with(|| model.estimate(&model.after_time(node, steps)));
            let disorder = match grown_recipes.as_ref().and_then(|_| screen.with_landing(axis)) {
                Some(grown) => model.disorder.of(&grown, grown_recipes.as_ref()),
                None => model.disorder.of(&screen.board, node.recipes.as_ref()),
            };
            group.push(Child {
                score: self.score(estimate, disorder),
                parent,
                choice: Move::Shift(shift),
            });
        }
        self.control.count_positions(positions, Weight::Exact);
        clearing
    }

    /// Plays `choice`, and keeps the plan if it is the best so far. `None` unless a longer plan
    /// may be better.
    fn follow(&mut self, entry: &Entry, choice: Move) -> Option<Entry> {
        let (node, link) = match choice {
            Move::Land(axis) => (self.model.after_landing(&entry.node, axis)?, entry.link),
            Move::Shift(shift) => {
                let node = self.model.after_shift(&entry.node, shift)?;
                if node.has_waited {
                    (node, entry.link)
                } else {
                    self.links.push((entry.link, shift));
                    (node, Some(self.links.len() - 1))
                }
            }
        };
        let total = node.total();
        if total < self.to_beat {
            (self.to_beat, self.best) = (total, Some(Entry { node: node.clone(), link }));
        }
        self.may_improve(&node).then_some(Entry { node, link })
    }

    fn may_improve(&self, node: &Node) -> bool {
        let board = &node.screen.board;
        let clearing = FRAMES_PER_COOKIE * (board.width() * board.height()) as f32;
        let has_time_to_arrange =
            !node.has_waited && node.chance() > LEAST_CHANCE && node.shifts < MAX_SHIFTS_WHEN_DEAD;
        !node.is_cleared()
            && node.cost + node.weight() * clearing < self.to_beat
            && (node.recipes.is_some() || has_time_to_arrange)
    }

    /// An entry for `node`, unless its board was reached before.
    fn admit(&mut self, node: Node, link: Link) -> Option<Entry> {
        let key = (node.screen.board, node.screen.cookies, node.has_waited);
        (!node.is_cleared() && self.seen.insert(key)).then_some(Entry { node, link })
    }

    /// Makes entries of the best of `children`, up to `room`.
    fn select(
        &mut self,
        mut children: Vec<Child>,
        room: usize,
        layer: &[Entry],
        next: &mut Vec<Entry>,
    ) {
        // A stable sort, so that equal scores rank alike everywhere.
        children.sort_by(|a, b| a.score.total_cmp(&b.score));
        // Most children may be repeats or too costly, and playing them all would be slow.
        let tried = children.into_iter().take(4 * room + 8);
        let entries = tried.filter_map(|Child { parent, choice, .. }| {
            let Entry { node, link } = self.follow(&layer[parent as usize], choice)?;
            self.admit(node, link)
        });
        next.extend(entries.take(room));
    }
}

/// The shifts of `board`, with only one for a line of two, since both give the same board.
fn distinct_shifts(board: &Board) -> impl Iterator<Item = Shift> {
    board.shifts().filter(|shift| {
        let is_forward = matches!(shift.direction, Direction::Right | Direction::Up);
        is_forward || board.line_length(shift.direction.axis()) > 2
    })
}
