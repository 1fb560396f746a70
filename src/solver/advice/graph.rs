//! Every way through a set of boards, with the cursor followed exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::nearby::Nearby;
use crate::game::{Axis, Cursor};
use crate::solver::cost::Prices;
use crate::solver::grid::{Grid, PackedGrid};
use crate::solver::path::{Link, Settled, turns_to};
use crate::solver::turn::{self, Turn};

/// The lines that have cleared, in order: a byte for each pass, of which no board has over 13.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clears(u128);

impl Clears {
    pub fn of(mut grid: Grid, turns: &[Turn]) -> Self {
        let mut passes = 0;
        for &turn in turns {
            grid = grid.turned(turn);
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
    /// The empty board, where the last pass took this many rows' cookies as columns.
    End {
        rows_left: usize,
    },
}

struct Edge {
    turn: Turn,
    cost: u32,
    clears: Clears,
    target: Target,
}

/// A board and a cursor.
struct Node {
    key: PackedGrid,
    cursor: Cursor,
    /// Of the cheapest way here.
    cost: u32,
    /// The last step of that way.
    parent: Link,
    edges: Vec<Edge>,
}

/// The cheapest way on from a node: its cost, and the place of its first edge.
type Onward = Option<(u32, usize)>;

/// The start is node 0.
pub struct Graph(Vec<Node>);

impl Graph {
    /// The positions on `nearby` boards that may lie on a plan within `limit`, by Dijkstra's method.
    pub fn new(start: Settled, nearby: &Nearby, prices: Prices, limit: u32) -> Self {
        let node = |key, cursor, cost| Node { key, cursor, cost, parent: None, edges: Vec::new() };
        let mut nodes = vec![node(start.grid.key(), start.cursor, 0)];
        let mut places = FxHashMap::from_iter([((start.grid.key(), start.cursor), 0)]);
        let mut turns_by_board = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((spent, place))) = queue.pop() {
            let Node { key, cursor, cost: least, .. } = nodes[place];
            if spent > least {
                continue;
            }
            let grid = Grid::from_key(key);
            let turns = *turns_by_board.entry(key).or_insert_with(|| turns_within(&grid, nearby));
            for turn in turn::each(turns) {
                let mut child = Settled { grid, cursor };
                let cost = prices.of(1, child.play(turn));
                let (key, total) = (child.grid.key(), spent + cost);
                let target = if child.grid.is_empty() {
                    Target::End { rows_left: child.grid.line_count(Axis::Row) }
                } else if total + nearby[&key] > limit {
                    continue;
                } else {
                    let next = *places.entry((key, child.cursor)).or_insert_with(|| {
                        nodes.push(node(key, child.cursor, u32::MAX));
                        nodes.len() - 1
                    });
                    if total < nodes[next].cost {
                        (nodes[next].cost, nodes[next].parent) = (total, Some((place, turn)));
                        queue.push(Reverse((total, next)));
                    }
                    Target::Node(next)
                };
                nodes[place].edges.push(Edge {
                    turn,
                    cost,
                    clears: Clears::of(grid, &[turn]),
                    target,
                });
            }
        }
        Self(nodes)
    }

    /// The cheapest way on from each node, to an end whose rows `suits` accepts.
    fn onward(&self, suits: impl Fn(usize) -> bool) -> Vec<Onward> {
        let mut onward: Vec<Onward> = vec![None; self.0.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (place, node) in self.0.iter().enumerate().rev() {
                let by = |(number, edge): (usize, &Edge)| match edge.target {
                    Target::Node(next) => onward[next].map(|(left, _)| (edge.cost + left, number)),
                    Target::End { rows_left } => suits(rows_left).then_some((edge.cost, number)),
                };
                let best = node.edges.iter().enumerate().filter_map(by).min();
                has_changed |= std::mem::replace(&mut onward[place], best) != best;
            }
        }
        onward
    }

    /// The `count` cheapest plans that differ in their clears.
    ///
    /// Ways are taken in order of their best whole plan. A node goes on with at most `count` of
    /// them, which differ in their clears: any plan by a later one is beaten by as many that differ.
    pub fn cheapest(&self, count: usize) -> Vec<Vec<Turn>> {
        struct Partial {
            cost: u32,
            clears: Clears,
            target: Target,
            /// The way that this one extends, by its place.
            parent: Link,
        }
        let onward = self.onward(|_| true);
        let start =
            Partial { cost: 0, clears: Clears::default(), target: Target::Node(0), parent: None };
        // Of equals the latest goes first, which finishes one plan before it begins the next.
        let (mut ways, mut queue) = (vec![start], BinaryHeap::from([(Reverse(0), 0)]));
        let (mut taken, mut ended) = (vec![Vec::new(); self.0.len()], FxHashSet::default());
        let mut plans = Vec::new();
        while let Some((_, place)) = queue.pop().filter(|_| plans.len() < count) {
            let Partial { cost, clears, target, .. } = ways[place];
            let Target::Node(node) = target else {
                if ended.insert(clears) {
                    plans.push(turns_to(ways[place].parent, |way| ways[way].parent));
                }
                continue;
            };
            if taken[node].len() == count || taken[node].contains(&clears) {
                continue;
            }
            taken[node].push(clears);
            for edge in &self.0[node].edges {
                let left = match edge.target {
                    Target::Node(next) => onward[next].map(|(left, _)| left),
                    Target::End { .. } => Some(0),
                };
                let Some(left) = left else { continue };
                let (cost, clears) = (cost + edge.cost, clears.then(edge.clears));
                queue.push((Reverse(cost + left), ways.len()));
                ways.push(Partial {
                    cost,
                    clears,
                    target: edge.target,
                    parent: Some((place, edge.turn)),
                });
            }
        }
        plans
    }

    /// For each board and each number of rows that the end leaves, the cheapest plan through both,
    /// if it is within `limit`.
    #[cfg(feature = "program")]
    pub fn through_each_board(&self, limit: u32) -> Vec<Vec<Turn>> {
        let mut plans = Vec::new();
        for rows in 0..=self.0[0].key.line_count(Axis::Row) {
            let onward = self.onward(|rows_left| rows_left == rows);
            let total = |place: usize| Some((self.0[place].cost + onward[place]?.0, place));
            let mut places: Vec<_> = (0..self.0.len()).filter_map(total).collect();
            places.sort_unstable();
            let mut passed = FxHashSet::default();
            for (_, mut place) in places.into_iter().take_while(|&(total, _)| total <= limit) {
                if !passed.insert(self.0[place].key) {
                    continue;
                }
                let mut turns = turns_to(self.0[place].parent, |node| self.0[node].parent);
                while let Some((_, number)) = onward[place] {
                    let edge = &self.0[place].edges[number];
                    turns.push(edge.turn);
                    let Target::Node(next) = edge.target else { break };
                    passed.insert(self.0[next].key);
                    place = next;
                }
                plans.push(turns);
            }
        }
        plans
    }
}

/// The turns that lead to a nearby board, or to the empty one.
fn turns_within(grid: &Grid, nearby: &Nearby) -> u32 {
    let stays = |&turn: &Turn| {
        let mut child = grid.turned(turn);
        child.settle(|_, _| ());
        child.is_empty() || nearby.contains_key(&child.key())
    };
    turn::each(turn::all(grid)).filter(stays).map(Turn::bit).sum()
}
