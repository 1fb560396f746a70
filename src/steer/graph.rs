//! The stages that a run can meet and the strategies between them, worked out on demand.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::patterns::Patterns;
use super::setup::Setup;
use super::setups::{SetupId, Setups};
use super::style::{Attempt, PlayStyle, Strategy};
use crate::game::State;

/// The most strategies to keep between two nodes. The extras are fallbacks, in case the timers rule
/// out the cheapest.
const MAX_PARALLEL_EDGES: usize = 3;

/// Setups of one pattern that are all played alike: one for each menu count that a route must serve.
/// A node's number depends on earlier searches, so nothing may be ordered by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(u32);

/// A strategy after which all of a node's setups lead to the same solvable pattern.
#[derive(Clone, Copy)]
pub struct Edge {
    pub strategy: Strategy,
    pub next: Node,
}

/// In every method, `seconds` is the round's clock when the node's stage begins.
pub struct Graph {
    pub setups: Setups,
    pub style: Box<dyn PlayStyle>,
    members: Vec<Rc<[SetupId]>>,
    nodes: FxHashMap<Rc<[SetupId]>, Node>,
    /// The edges by node and [period](PlayStyle::period).
    edges: FxHashMap<(Node, u32), Rc<[Edge]>>,
}

impl Graph {
    pub fn new(style: Box<dyn PlayStyle>, patterns: Patterns) -> Self {
        let (members, nodes, edges) = Default::default();
        Self { setups: Setups::new(patterns), style, members, nodes, edges }
    }

    pub fn set_style(&mut self, style: Box<dyn PlayStyle>) {
        self.style = style;
        self.edges.clear();
    }

    fn first(&self, node: Node) -> SetupId {
        self.members[node.0 as usize][0]
    }

    /// One of `node`'s setups. They all have the same pattern and timers.
    pub fn setup(&self, node: Node) -> &Setup {
        &self.setups[self.first(node)]
    }

    pub fn is_single(&self, node: Node) -> bool {
        self.members[node.0 as usize].len() == 1
    }

    fn node(&mut self, mut setups: Vec<SetupId>) -> Option<Node> {
        setups.sort_unstable();
        setups.dedup();
        let first = *setups.first()?;
        let is_alike = |&id: &SetupId| self.setups[id].pattern == self.setups[first].pattern;
        if !self.setups.pattern(first).has_plan || !setups.iter().all(is_alike) {
            return None;
        }
        Some(self.nodes.get(&setups[..]).copied().unwrap_or_else(|| {
            let (node, members) = (Node(self.members.len() as u32), Rc::from(setups));
            self.nodes.insert(Rc::clone(&members), node);
            self.members.push(members);
            node
        }))
    }

    /// The node of `starts`. `None` unless their boards have one pattern, and it has a plan.
    pub fn node_of(&mut self, starts: impl Iterator<Item = State>) -> Option<Node> {
        let setups = starts.map(|start| self.setups.of(start)).collect::<Option<_>>()?;
        self.node(setups)
    }

    pub fn heuristic(&mut self, node: Node) -> u32 {
        self.style.heuristic(&mut self.setups, &self.members[node.0 as usize])
    }

    /// The heuristic once the time is known. `None` if the node then has no strategy.
    pub fn heuristic_at(&mut self, node: Node, seconds: u32) -> Option<u32> {
        if self.style.has_exact_heuristic() {
            return Some(self.heuristic(node));
        }
        self.strategies(node, seconds).first().map(|strategy| strategy.cost)
    }

    pub fn strategies(&mut self, node: Node, seconds: u32) -> Rc<[Strategy]> {
        self.style.strategies(&self.setups, self.first(node), seconds)
    }

    pub fn attempt(&self, node: Node, seconds: u32, strategy: Strategy) -> Attempt {
        Attempt { id: self.first(node), seconds, strategy }
    }

    fn edge(&mut self, node: Node, seconds: u32, strategy: Strategy) -> Option<Edge> {
        let (mut nexts, mut cost) = (Vec::new(), 0);
        for &id in self.members[node.0 as usize].iter() {
            let attempt = Attempt { id, seconds, strategy };
            let (next, own_cost) = self.style.successor(&mut self.setups, attempt)?;
            nexts.push(next);
            cost = cost.max(own_cost);
        }
        Some(Edge { strategy: Strategy { cost, ..strategy }, next: self.node(nexts)? })
    }

    /// The strategies of `node` that lead to another node.
    pub fn edges(&mut self, node: Node, seconds: u32) -> Rc<[Edge]> {
        let period = self.style.period(self.setup(node).clock.stage, seconds);
        if let Some(edges) = self.edges.get(&(node, period)) {
            return Rc::clone(edges);
        }
        let (mut edges, mut counts) = (Vec::new(), FxHashMap::<_, usize>::default());
        let learns = self.style.penalties().has_learning();
        for &strategy in self.strategies(node, seconds).iter() {
            let Some(edge) = self.edge(node, seconds, strategy) else { continue };
            // If learning has a cost, the limit applies to each plan separately, so that a plan
            // which the player already knows is not dropped.
            let count = counts.entry((edge.next, learns.then_some(strategy.trace))).or_default();
            *count += 1;
            if *count <= MAX_PARALLEL_EDGES || self.style.has_exact_heuristic() {
                edges.push(edge);
            }
        }
        Rc::clone(self.edges.entry((node, period)).or_insert(edges.into()))
    }
}
