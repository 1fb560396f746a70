//! The beam search over the stages: it keeps the cheapest few paths to each stage's start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::graph::{Graph, Node};
use super::style::{Checked, StagePlan, Strategy};
use crate::game::Round;
use crate::solver::{Cancelled, Control};

/// A node holds one `Setup`, or several for a window of menu counts. The beam keeps this many paths
/// to each of those two sorts.
const WIDTH: usize = 24;
/// The beam's width where the heuristic is exact. Paths then differ only in how easy they are to
/// learn.
const EXACT_WIDTH: usize = 6;
/// Where the heuristic is exact, paths this many frames behind the best are dropped, since being
/// easier to learn cannot save so many.
const EXACT_SLACK: u32 = 250;

/// Where a route may begin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Root {
    pub node: Node,
    pub cost: u32,
    /// The round's clock.
    pub seconds: u32,
}

/// A path to the start of a stage.
struct Path {
    node: Node,
    cost: u32,
    /// The round's clock, as in [`Checked`].
    seconds: u32,
    /// Indexed by pattern: which of its traces the player has learnt on this path.
    learnt: Vec<Option<u8>>,
    /// The index of the path to the stage before, and the strategy that was played there.
    parent: Option<(usize, Strategy)>,
}

impl Path {
    fn learnt_plan(&self, pattern: usize) -> Option<u8> {
        self.learnt.get(pattern).copied().flatten()
    }

    /// The plans that the player knows after playing `strategy` here.
    fn learnt_after(&self, graph: &Graph, strategy: Strategy) -> Vec<Option<u8>> {
        let (mut learnt, pattern) = (self.learnt.clone(), graph.setup(self.node).pattern);
        if graph.style.penalties().has_learning() {
            learnt.resize(learnt.len().max(pattern + 1), None);
            learnt[pattern].get_or_insert(strategy.trace);
        }
        learnt
    }

    /// The penalties for having to learn the plan of `strategy`, and the board of `next`.
    fn learning_cost(&self, graph: &Graph, strategy: Strategy, next: Option<Node>) -> u32 {
        let (penalties, pattern) = (graph.style.penalties(), graph.setup(self.node).pattern);
        let is_second = self.learnt_plan(pattern).is_some_and(|known| known != strategy.trace);
        let next = next.map(|next| graph.setup(next).pattern);
        let is_new = next.is_some_and(|next| next != pattern && self.learnt_plan(next).is_none());
        penalties.second_plan * u32::from(is_second) + penalties.new_board * u32::from(is_new)
    }

    /// The whole cost, and the clock, after `strategy`. `None` if the timers do not allow it.
    fn check(&self, graph: &mut Graph, strategy: Strategy, next: Option<Node>) -> Option<Checked> {
        let attempt = graph.attempt(self.node, self.seconds, strategy);
        let Checked { cost, seconds } = graph.style.check(&mut graph.setups, attempt)?;
        let round = |node| graph.setup(node).clock.stage.round();
        Some(Checked {
            cost: self.cost + cost + self.learning_cost(graph, strategy, next),
            seconds: if next.map(round) == Some(round(self.node)) { seconds } else { 0 },
        })
    }
}

/// A path and one of its edges, by their indices. Checking an edge against the timers is slow, so
/// it is done only at the front of the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Extension {
    /// The cost so far, plus the heuristic.
    score: u32,
    /// How many lines appear. Fewer win a tie.
    lines: u8,
    path: u16,
    edge: u16,
    checked: Option<Checked>,
}

/// A plan for each stage to the end of `last_round`, or for as many stages as can be cleared.
pub fn search(
    graph: &mut Graph,
    roots: &[Root],
    last_round: Round,
    control: &Control,
) -> Result<Vec<StagePlan>, Cancelled> {
    let start =
        |&Root { node, cost, seconds }| Path { node, cost, seconds, learnt: vec![], parent: None };
    let (mut stages, mut paths) = (Vec::new(), Vec::from_iter(roots.iter().map(start)));
    while let Some(first) = paths.first() {
        control.check()?;
        let next_stage = graph.setup(first.node).clock.stage.next();
        let goes_on = next_stage.is_some_and(|next| next.round() <= last_round);
        let next = if goes_on { advance(graph, &paths) } else { Vec::new() };
        stages.push(std::mem::replace(&mut paths, next));
    }

    let (mut plans, mut choice) = (Vec::new(), None);
    for paths in stages.iter().rev() {
        let Some((index, strategy)) = choice.or_else(|| finish(graph, paths)) else { continue };
        let attempt = graph.attempt(paths[index].node, paths[index].seconds, strategy);
        plans.extend(graph.style.stage_plan(&mut graph.setups, attempt));
        choice = paths[index].parent;
    }
    plans.reverse();
    Ok(plans)
}

/// Whether the heuristic is exact at `node`. It comes from a cost table, so it is not exact for a
/// window of counts, or for a stage whose plans are not the book's.
fn is_exact_at(graph: &Graph, node: Node) -> bool {
    let has_custom_plans = graph.setups.patterns.has_custom_plans(graph.setup(node).clock.stage);
    graph.style.has_exact_heuristic() && graph.is_single(node) && !has_custom_plans
}

/// The best paths to the next stage.
fn advance(graph: &mut Graph, paths: &[Path]) -> Vec<Path> {
    let edges = Vec::from_iter(paths.iter().map(|path| graph.edges(path.node, path.seconds)));
    let mut queue = Vec::with_capacity(edges.iter().map(|it| it.len()).sum());
    for ((from, edges), path) in paths.iter().zip(&edges).zip(0..) {
        queue.extend(edges.iter().zip(0..).map(|(it, edge)| {
            let learning = from.learning_cost(graph, it.strategy, Some(it.next));
            let score = from.cost + it.strategy.cost + learning + graph.heuristic(it.next);
            let lines = it.strategy.appearances.count() as u8;
            Reverse(Extension { score, lines, path, edge, checked: None })
        }));
    }

    let mut queue = BinaryHeap::from(queue);
    let (mut kept, mut reached) = (Vec::new(), FxHashSet::default());
    let (mut singles, mut windowed, mut max_score) = (0, 0, u32::MAX);
    while let Some(Reverse(extension)) = queue.pop()
        && singles < if max_score < u32::MAX { EXACT_WIDTH } else { WIDTH }
        && extension.score <= max_score
    {
        let index = usize::from(extension.path);
        let (path, edge) = (&paths[index], edges[index][usize::from(extension.edge)]);
        let count = if graph.is_single(edge.next) { &mut singles } else { &mut windowed };
        if *count == WIDTH || reached.contains(&edge.next) {
            continue;
        }
        if let Some(Checked { cost, seconds }) = extension.checked {
            *count += 1;
            reached.insert(edge.next);
            if is_exact_at(graph, edge.next) {
                max_score = max_score.min(extension.score + EXACT_SLACK);
            }
            let (learnt, parent) =
                (path.learnt_after(graph, edge.strategy), Some((index, edge.strategy)));
            kept.push(Path { node: edge.next, cost, seconds, learnt, parent });
        } else if let Some(checked) = path.check(graph, edge.strategy, Some(edge.next))
            && let Some(heuristic) = graph.heuristic_at(edge.next, checked.seconds)
        {
            let (score, checked) = (checked.cost + heuristic, Some(checked));
            queue.push(Reverse(Extension { score, checked, ..extension }));
        }
    }
    kept
}

/// The cheapest strategy for a route's last board, and the index of the path that it ends.
fn finish(graph: &mut Graph, paths: &[Path]) -> Option<(usize, Strategy)> {
    let (mut best, mut to_beat) = (None, u32::MAX);
    for (index, path) in paths.iter().enumerate() {
        for &strategy in graph.strategies(path.node, path.seconds).iter() {
            if path.cost + strategy.cost >= to_beat {
                break;
            }
            if let Some(checked) = path.check(graph, strategy, None).filter(|it| it.cost < to_beat)
            {
                (best, to_beat) = (Some((index, strategy)), checked.cost);
            }
        }
    }
    best
}
