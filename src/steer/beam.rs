//! The search itself: the cheapest few arrivals at each stage.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::graph::{Checked, Graph, Leg, Node};
use super::patterns::Way;
use super::player::{Input, Lessons, Player};
use crate::game::Round;
use crate::solver::{Cancelled, Control};

/// The arrivals that are kept at each stage, and as many again that serve several runs.
const WIDTH: usize = 24;
/// Where all that is to come is known, an arrival that costs this much more than the best cannot
/// make that up by being easier to learn.
const SLACK: u32 = 250;
const FARSIGHTED_WIDTH: usize = 6;

/// A way to the start of a stage.
struct Arrival {
    node: Node,
    cost: u32,
    /// On the round's clock; for a person, the most that there can be.
    seconds: u32,
    lessons: Lessons,
    /// The arrival at the stage before, by its place, and how that stage was played.
    from: Option<(usize, Way)>,
}

/// Where a route may begin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Root {
    pub node: Node,
    pub cost: u32,
    /// On the round's clock.
    pub seconds: u32,
}

impl From<&Root> for Arrival {
    fn from(&Root { node, cost, seconds }: &Root) -> Self {
        Self { node, cost, seconds, lessons: Lessons::default(), from: None }
    }
}

/// An edge out of an arrival, both by their places. Only the few that reach the beam are checked.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The cost so far, and what is [ahead](Graph::ahead).
    rank: u32,
    lines: u8,
    from: u16,
    edge: u16,
    checked: Option<Checked>,
}

pub struct Beam<'a> {
    pub graph: &'a mut Graph,
    pub player: Player,
}

impl Beam<'_> {
    /// A leg for each stage to the end of `last_round`, or for as many as can be cleared.
    pub fn search(
        &mut self,
        roots: &[Root],
        last_round: Round,
        control: &Control,
    ) -> Result<Vec<Leg>, Cancelled> {
        let (mut stages, mut arrivals) =
            (Vec::new(), Vec::from_iter(roots.iter().map(Arrival::from)));
        while let Some(first) = arrivals.first() {
            control.check()?;
            let next_stage = self.graph.setup(first.node).clock.stage.next();
            let goes_on = next_stage.is_some_and(|next| next.round() <= last_round);
            let next = if goes_on { self.advance(&arrivals) } else { Vec::new() };
            stages.push(std::mem::replace(&mut arrivals, next));
        }

        let (mut legs, mut choice) = (Vec::new(), None);
        for arrivals in stages.iter().rev() {
            let Some((place, way)) = choice.or_else(|| self.finish(arrivals)) else { continue };
            legs.extend(self.graph.leg(arrivals[place].node, arrivals[place].seconds, way));
            choice = arrivals[place].from;
        }
        legs.reverse();
        Ok(legs)
    }

    /// What it costs to learn `way`'s plan, and the board that it leads to.
    fn cost_of_learning(&self, arrival: &Arrival, way: Way, next: Option<Node>) -> u32 {
        if !self.player.learns() {
            return 0;
        }
        let (prices, lessons) = (self.player.prices(), &arrival.lessons);
        let pattern = self.graph.setup(arrival.node).pattern;
        let is_second = lessons.plan_for(pattern).is_some_and(|known| known != way.track);
        let next = next.map(|next| self.graph.setup(next).pattern);
        let is_new = next.is_some_and(|next| next != pattern && lessons.plan_for(next).is_none());
        prices.second_plan * u32::from(is_second) + prices.new_board * u32::from(is_new)
    }

    fn check(&mut self, arrival: &Arrival, way: Way, next: Option<Node>) -> Option<Checked> {
        let Checked { cost, seconds } = self.graph.check(arrival.node, arrival.seconds, way)?;
        let round = |node| self.graph.setup(node).clock.stage.round();
        Some(Checked {
            cost: arrival.cost + cost + self.cost_of_learning(arrival, way, next),
            seconds: if next.map(round) == Some(round(arrival.node)) { seconds } else { 0 },
        })
    }

    /// An outlook knows nothing of windows, nor of a runner's own plans.
    fn sees_to_the_end(&self, node: Node) -> bool {
        let has_own_plans =
            self.graph.setups.patterns.has_own_plans(self.graph.setup(node).clock.stage);
        self.player.input == Input::Erring && self.graph.is_single(node) && !has_own_plans
    }

    fn advance(&mut self, arrivals: &[Arrival]) -> Vec<Arrival> {
        let edges: Vec<_> =
            arrivals.iter().map(|it| self.graph.edges(it.node, it.seconds)).collect();
        let mut candidates = Vec::with_capacity(edges.iter().map(|it| it.len()).sum());
        for ((arrival, edges), from) in arrivals.iter().zip(&edges).zip(0..) {
            candidates.extend(edges.iter().zip(0..).map(|(it, edge)| {
                let ahead = self.graph.ahead(it.next);
                let learning = self.cost_of_learning(arrival, it.way, Some(it.next));
                let rank = arrival.cost + it.way.cost + learning + ahead;
                Reverse(Candidate {
                    rank,
                    lines: it.way.draws.count() as u8,
                    from,
                    edge,
                    checked: None,
                })
            }));
        }

        let mut candidates = BinaryHeap::from(candidates);
        let (mut kept, mut reached) = (Vec::new(), FxHashSet::default());
        let (mut singles, mut shared, mut worst_rank) = (0, 0, u32::MAX);
        while let Some(Reverse(candidate)) = candidates.pop()
            && singles < if worst_rank < u32::MAX { FARSIGHTED_WIDTH } else { WIDTH }
            && candidate.rank <= worst_rank
        {
            let from = usize::from(candidate.from);
            let (arrival, edge) = (&arrivals[from], edges[from][usize::from(candidate.edge)]);
            let count = if self.graph.is_single(edge.next) { &mut singles } else { &mut shared };
            if *count == WIDTH || reached.contains(&edge.next) {
                continue;
            }
            if let Some(Checked { cost, seconds }) = candidate.checked {
                *count += 1;
                reached.insert(edge.next);
                if self.sees_to_the_end(edge.next) {
                    worst_rank = worst_rank.min(candidate.rank + SLACK);
                }
                let pattern = self.graph.setup(arrival.node).pattern;
                let learnt =
                    self.player.learns().then(|| arrival.lessons.with(pattern, edge.way.track));
                let (lessons, from) = (learnt.unwrap_or_default(), Some((from, edge.way)));
                kept.push(Arrival { node: edge.next, cost, seconds, lessons, from });
            } else if let Some(checked) = self.check(arrival, edge.way, Some(edge.next))
                && let Some(ahead) = self.graph.ahead_at(edge.next, checked.seconds)
            {
                let (rank, checked) = (checked.cost + ahead, Some(checked));
                candidates.push(Reverse(Candidate { rank, checked, ..candidate }));
            }
        }
        kept
    }

    /// The cheapest way to clear a route's last board, and the arrival that it is for.
    fn finish(&mut self, arrivals: &[Arrival]) -> Option<(usize, Way)> {
        let mut best: Option<(u32, (usize, Way))> = None;
        for (place, arrival) in arrivals.iter().enumerate() {
            for &way in self.graph.ways(arrival.node, arrival.seconds).iter() {
                let to_beat = best.map_or(u32::MAX, |(cost, _)| cost);
                if arrival.cost + way.cost >= to_beat {
                    break;
                }
                if let Some(it) = self.check(arrival, way, None).filter(|it| it.cost < to_beat) {
                    best = Some((it.cost, (place, way)));
                }
            }
        }
        best.map(|(_, choice)| choice)
    }
}
