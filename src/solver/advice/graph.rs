//! The graph of all plans through a set of boards, with exact cursor positions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::nearby::Nearby;
use crate::game::{Axis, Cursor};
use crate::solver::cost::Prices;
use crate::solver::grid::{Grid, PackedGrid};
use crate::solver::path::{Link, Settled, codes_to};
use crate::solver::shift::{self, ShiftCode};

/// The lines cleared so far, in order: one byte per pass. No board has more than 13 passes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clears(u128);

impl Clears {
    pub fn of(mut grid: Grid, codes: &[ShiftCode]) -> Self {
        let mut passes = 0;
        for &shift in codes {
            grid = grid.shifted(shift);
            grid.settle(|_, lines| {
                passes = passes << 8 | (lines.axis as u128) << 7 | u128::from(lines.bits);
            });
        }
        Self(passes)
    }

    fn then(self, later: Self) -> Self {
        Self(self.0 << (128 - later.0.leading_zeros()).next_multiple_of(8) | later.0)
    }
}

#[derive(Clone, Copy)]
enum Target {
    Node(usize),
    /// The empty board. `rows_left` is 0 if the last pass cleared rows, or else the board's height.
    End {
        rows_left: usize,
    },
}

struct Edge {
    shift: ShiftCode,
    cost: u32,
    clears: Clears,
    target: Target,
}

/// A board and a cursor.
struct Node {
    key: PackedGrid,
    cursor: Cursor,
    /// The cost of the cheapest path from the start.
    cost: u32,
    /// The last step of the cheapest path from the start.
    parent: Link,
    edges: Vec<Edge>,
}

/// The cheapest path from a node to the end, if any: its cost, and the index of its first edge.
type Tail = Option<(u32, usize)>;

/// The start is node 0.
pub struct Graph(Vec<Node>);

impl Graph {
    /// Finds the positions on `nearby` boards that may be on a plan within `limit` (Dijkstra).
    pub fn new(start: Settled, nearby: &Nearby, prices: Prices, limit: u32) -> Self {
        let node = |key, cursor, cost| Node { key, cursor, cost, parent: None, edges: Vec::new() };
        let mut nodes = vec![node(start.grid.key(), start.cursor, 0)];
        let mut indices = FxHashMap::from_iter([((start.grid.key(), start.cursor), 0)]);
        let mut masks_by_board = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((spent, index))) = queue.pop() {
            let Node { key, cursor, cost: least, .. } = nodes[index];
            if spent > least {
                continue;
            }
            let grid = Grid::from_key(key);
            let mask = *masks_by_board.entry(key).or_insert_with(|| shifts_within(&grid, nearby));
            for shift in shift::each(mask) {
                let mut child = Settled { grid, cursor };
                let cost = prices.of(1, child.play(shift));
                let (key, total) = (child.grid.key(), spent + cost);
                let target = if child.grid.is_empty() {
                    Target::End { rows_left: child.grid.line_count(Axis::Row) }
                } else if total + nearby[&key] > limit {
                    continue;
                } else {
                    let next = *indices.entry((key, child.cursor)).or_insert_with(|| {
                        nodes.push(node(key, child.cursor, u32::MAX));
                        nodes.len() - 1
                    });
                    if total < nodes[next].cost {
                        (nodes[next].cost, nodes[next].parent) = (total, Some((index, shift)));
                        queue.push(Reverse((total, next)));
                    }
                    Target::Node(next)
                };
                let clears = Clears::of(grid, &[shift]);
                nodes[index].edges.push(Edge { shift, cost, clears, target });
            }
        }
        Self(nodes)
    }

    /// Each node's cheapest path to an end whose `rows_left` passes `accepts`.
    fn tails(&self, accepts: impl Fn(usize) -> bool) -> Vec<Tail> {
        let mut tails: Vec<Tail> = vec![None; self.0.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, node) in self.0.iter().enumerate().rev() {
                let by = |(number, edge): (usize, &Edge)| match edge.target {
                    Target::Node(next) => tails[next].map(|(left, _)| (edge.cost + left, number)),
                    Target::End { rows_left } => accepts(rows_left).then_some((edge.cost, number)),
                };
                let best = node.edges.iter().enumerate().filter_map(by).min();
                has_changed |= std::mem::replace(&mut tails[index], best) != best;
            }
        }
        tails
    }

    /// The `count` cheapest plans that differ in their clears.
    ///
    /// A best-first search over plan prefixes. Each node expands at most `count` prefixes, with
    /// different clears: a plan with a later prefix is beaten by `count` different plans.
    pub fn cheapest(&self, count: usize) -> Vec<Vec<ShiftCode>> {
        struct Prefix {
            cost: u32,
            clears: Clears,
            target: Target,
            /// The index of the prefix that this one extends.
            parent: Link,
        }
        let tails = self.tails(|_| true);
        let start =
            Prefix { cost: 0, clears: Clears::default(), target: Target::Node(0), parent: None };
        // On a tie the newest prefix goes first, so one plan is finished before the next starts.
        let (mut prefixes, mut queue) = (vec![start], BinaryHeap::from([(Reverse(0), 0)]));
        let (mut taken, mut ended) = (vec![Vec::new(); self.0.len()], FxHashSet::default());
        let mut plans = Vec::new();
        while let Some((_, index)) = queue.pop().filter(|_| plans.len() < count) {
            let Prefix { cost, clears, target, .. } = prefixes[index];
            let Target::Node(node) = target else {
                if ended.insert(clears) {
                    plans.push(codes_to(prefixes[index].parent, |prefix| prefixes[prefix].parent));
                }
                continue;
            };
            if taken[node].len() == count || taken[node].contains(&clears) {
                continue;
            }
            taken[node].push(clears);
            for edge in &self.0[node].edges {
                let left = match edge.target {
                    Target::Node(next) => tails[next].map(|(left, _)| left),
                    Target::End { .. } => Some(0),
                };
                let Some(left) = left else { continue };
                let (cost, clears) = (cost + edge.cost, clears.then(edge.clears));
                queue.push((Reverse(cost + left), prefixes.len()));
                let parent = Some((index, edge.shift));
                prefixes.push(Prefix { cost, clears, target: edge.target, parent });
            }
        }
        plans
    }

    /// The cheapest plan for each pair of a board and a `rows_left`, if it is within `limit`.
    pub fn through_each_board(&self, limit: u32) -> Vec<Vec<ShiftCode>> {
        let mut plans = Vec::new();
        for rows in 0..=self.0[0].key.line_count(Axis::Row) {
            let tails = self.tails(|rows_left| rows_left == rows);
            let total = |index: usize| Some((self.0[index].cost + tails[index]?.0, index));
            let mut indices: Vec<_> = (0..self.0.len()).filter_map(total).collect();
            indices.sort_unstable();
            let mut passed = FxHashSet::default();
            for (_, mut index) in indices.into_iter().take_while(|&(total, _)| total <= limit) {
                if !passed.insert(self.0[index].key) {
                    continue;
                }
                let mut codes = codes_to(self.0[index].parent, |node| self.0[node].parent);
                while let Some((_, number)) = tails[index] {
                    let edge = &self.0[index].edges[number];
                    codes.push(edge.shift);
                    let Target::Node(next) = edge.target else { break };
                    passed.insert(self.0[next].key);
                    index = next;
                }
                plans.push(codes);
            }
        }
        plans
    }
}

/// The mask of shifts that lead to a nearby board, or to the empty board.
fn shifts_within(grid: &Grid, nearby: &Nearby) -> u32 {
    let stays = |&shift: &ShiftCode| {
        let child = grid.after(shift);
        child.is_empty() || nearby.contains_key(&child.key())
    };
    shift::each(shift::all(grid)).filter(stays).map(ShiftCode::bit).sum()
}
