//! The stages that a run can meet and the ways between them, worked out when first asked for.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::clock::PERIOD;
use super::patterns::{Patterns, Way};
use super::player::{Input, Player};
use super::safe::{Choice, Foresight};
use super::setup::Setup;
use super::setups::{SetupId, Setups};
use super::track::Draws;
use super::{guarantee, hurry};
use crate::game::State;
use crate::people::CuedPlan;

/// A plan seldom fails where its estimate allowed it, so few are kept for one next stage.
const WAYS_TO_ONE_NODE: usize = 3;

/// Setups of one pattern that are all played alike: one for each run that a route must serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(u32);

/// A way through a stage, to boards of one pattern that has a plan.
#[derive(Clone, Copy)]
pub struct Edge {
    pub way: Way,
    pub next: Node,
}

/// What a way came to when it was checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checked {
    pub cost: u32,
    /// On the round's clock afterwards: the most that there can be for a person within limits, and
    /// the mean for one who errs.
    pub seconds: u32,
}

/// How one stage of a route is played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub cued: CuedPlan,
    /// Where lines are drawn on the way to the route's next stage.
    pub draws: Draws,
}

/// Numbers depend on what was asked before, so nothing may be ordered by them.
pub struct Graph {
    pub setups: Setups,
    /// For a player who errs.
    foresight: Option<Foresight>,
    members: Vec<Rc<[SetupId]>>,
    nodes: FxHashMap<Rc<[SetupId]>, Node>,
    edges: FxHashMap<(Node, u32), Rc<[Edge]>>,
    checks: FxHashMap<(Node, u32, Way), Option<Checked>>,
    choices: FxHashMap<(SetupId, u32), Rc<[Choice]>>,
}

impl Graph {
    pub fn new(patterns: Patterns, foresight: Option<Foresight>) -> Self {
        let (members, nodes, edges, checks, choices) = Default::default();
        Self { setups: Setups::new(patterns), foresight, members, nodes, edges, checks, choices }
    }

    pub fn change_player(&mut self, player: Player) {
        self.setups.patterns.change_player(player);
        self.edges.clear();
        self.checks.clear();
    }

    fn members(&self, node: Node) -> Rc<[SetupId]> {
        Rc::clone(&self.members[node.0 as usize])
    }

    fn first(&self, node: Node) -> SetupId {
        self.members[node.0 as usize][0]
    }

    /// One of `node`'s setups. Their patterns and timers are the same.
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

    /// `None` unless the boards of `starts` have one pattern, and it has a plan.
    pub fn node_of(&mut self, starts: impl Iterator<Item = State>) -> Option<Node> {
        let setups = starts.map(|start| self.setups.of(start)).collect::<Option<_>>()?;
        self.node(setups)
    }

    /// What is to come from `node`, before its timers are known: all of the run for a player who
    /// errs, and otherwise no more than its own stage.
    pub fn ahead(&mut self, node: Node) -> u32 {
        let members = self.members(node);
        let Some(foresight) = &mut self.foresight else {
            return self.setups.patterns.least_cost(self.setup(node).pattern).unwrap_or(0);
        };
        members.iter().map(|&id| foresight.cost(&mut self.setups, id)).max().unwrap_or(0)
    }

    /// The same after earlier stages of `seconds`, unless there is then no way through it.
    pub fn ahead_at(&mut self, node: Node, seconds: u32) -> Option<u32> {
        match self.foresight {
            Some(_) => Some(self.ahead(node)),
            None => self.ways(node, seconds).first().map(|way| way.cost),
        }
    }

    /// The ways to play `node` after earlier stages of `seconds`, the cheapest first.
    pub fn ways(&mut self, node: Node, seconds: u32) -> Rc<[Way]> {
        let (first, setup) = (self.first(node), self.setup(node));
        let (pattern, timers) = (setup.pattern, setup.timers(seconds));
        let Some(foresight) = &mut self.foresight else {
            return self.setups.patterns.ways(pattern, timers);
        };
        let choices = foresight.last_choices(&self.setups, first, seconds).into_iter();
        let mut ways = Vec::from_iter(choices.filter(Choice::is_feasible).map(|it| it.way));
        ways.sort_by_key(|way| way.cost);
        ways.into()
    }

    /// Times on the round's clock with the same number have the same ways.
    fn period(&self, id: SetupId, seconds: u32) -> u32 {
        let stage = self.setups[id].clock.stage;
        self.foresight.as_ref().map_or(seconds, |it| it.planning_seconds(stage, seconds)) / PERIOD
    }

    /// `None` unless the player errs.
    fn choices(&mut self, id: SetupId, seconds: u32) -> Option<Rc<[Choice]>> {
        let (period, foresight) = (self.period(id, seconds), self.foresight.as_mut()?);
        let choose = || foresight.choices(&mut self.setups, id, seconds).into();
        Some(Rc::clone(self.choices.entry((id, period)).or_insert_with(choose)))
    }

    fn choice(&mut self, id: SetupId, seconds: u32, way: Way) -> Option<Choice> {
        let is_it = |it: &&Choice| (it.way.track, it.way.draws) == (way.track, way.draws);
        self.choices(id, seconds)?.iter().find(is_it).copied()
    }

    /// Plays `way` by the plain rules after earlier stages of `seconds`, or proves it for a person.
    pub fn check(&mut self, node: Node, seconds: u32, way: Way) -> Option<Checked> {
        let first = self.first(node);
        if let Some(Choice { frames, .. }) = self.choice(first, seconds, way) {
            return Some(Checked { cost: way.cost, seconds: seconds + frames / 60 });
        }
        let (setup, player) = (&self.setups[first], self.setups.patterns.player);
        let track = self.setups.pattern(first).track(way);
        *self.checks.entry((node, seconds, way)).or_insert_with(|| {
            if let Input::Cued(person) = player.input {
                let seconds = setup.clocks(seconds).try_fold(0, |most, clock| {
                    let frames = guarantee::latest_end(&clock, track, way.draws, person)?;
                    Some(most.max(clock.earlier_seconds.end() + frames / 60))
                })?;
                return Some(Checked { cost: way.cost, seconds });
            }
            let start = setup.play(seconds);
            let (_, frames) = hurry::spell(&start, track, way.draws)?;
            let seconds = seconds + (start.position().incoming?.stage_frames + frames) / 60;
            Some(Checked { cost: player.cost(track, way.draws, frames), seconds })
        })
    }

    pub fn leg(&mut self, node: Node, seconds: u32, way: Way) -> Option<Leg> {
        let own = self.first(node);
        if let Some(choice) = self.choice(own, seconds, way) {
            return Some(Leg { cued: choice.cued(&self.setups, own), draws: choice.draws });
        }
        let (setup, track) = (&self.setups[own], self.setups.pattern(own).track(way));
        let cued = if let Input::Cued(_) = self.setups.patterns.player.input {
            CuedPlan { plan: track.plan.clone(), cues: way.draws.cues(&setup.timers(seconds)) }
        } else {
            hurry::spell(&setup.play(seconds), track, way.draws)?.0.into()
        };
        Some(Leg { cued, draws: way.draws })
    }

    /// The setup that `way` takes `id` to, and what it costs there.
    fn step(&mut self, id: SetupId, seconds: u32, way: Way) -> Option<(SetupId, u32)> {
        if self.foresight.is_some() {
            let choice = self.choice(id, seconds, way).filter(Choice::is_feasible)?;
            return Some((choice.next?, choice.way.cost));
        }
        let (setup, track) = (&self.setups[id], self.setups.pattern(id).track(way));
        let carry = setup.after(track, way.draws, &setup.clock.timers)?;
        Some((self.setups.dealt(carry), way.cost))
    }

    fn edge(&mut self, node: Node, seconds: u32, way: Way) -> Option<Edge> {
        let (mut nexts, mut cost) = (Vec::new(), 0);
        for &member in self.members(node).iter() {
            let (next, own_cost) = self.step(member, seconds, way)?;
            nexts.push(next);
            cost = cost.max(own_cost);
        }
        Some(Edge { way: Way { cost, ..way }, next: self.node(nexts)? })
    }

    /// Those of [`Self::ways`] that lead on.
    pub fn edges(&mut self, node: Node, seconds: u32) -> Rc<[Edge]> {
        let period = self.period(self.first(node), seconds);
        if let Some(edges) = self.edges.get(&(node, period)) {
            return Rc::clone(edges);
        }
        let (mut edges, mut kept) = (Vec::new(), FxHashMap::<_, usize>::default());
        let learns = self.setups.patterns.player.learns();
        for &way in self.ways(node, seconds).iter() {
            let Some(edge) = self.edge(node, seconds, way) else { continue };
            // Which plan it is matters to a player who may have learnt one already.
            let count = kept.entry((edge.next, learns.then_some(way.track))).or_default();
            *count += 1;
            if *count <= WAYS_TO_ONE_NODE || self.foresight.is_some() {
                edges.push(edge);
            }
        }
        Rc::clone(self.edges.entry((node, period)).or_insert(edges.into()))
    }
}
