//! The stages that a run can meet and the ways between them, worked out when first asked for.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::clock::Timers;
use super::patterns::{Patterns, Way};
use super::player::{Hands, Player};
use super::setup::Setup;
use super::{guarantee, hurry};
use crate::game::supply::Supply;
use crate::game::{Board, Carry, Position, Speed, State};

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
    /// On the round's clock afterwards; for a person, the most that there can be.
    pub seconds: u32,
}

/// Numbers depend on what was asked before, so nothing may be ordered by them.
pub struct Graph {
    pub patterns: Patterns,
    setups: Vec<Setup>,
    by_carry: FxHashMap<Carry, Option<u32>>,
    /// Many carries are set up alike, because a setup overwrites most of the slots.
    by_contents: FxHashMap<(Board, Supply, Speed), u32>,
    members: Vec<Rc<[u32]>>,
    nodes: FxHashMap<Rc<[u32]>, Node>,
    edges: FxHashMap<(Node, Timers), Rc<[Edge]>>,
    checks: FxHashMap<(Node, u32, Way), Option<Checked>>,
}

impl Graph {
    pub fn new(patterns: Patterns) -> Self {
        let (setups, by_carry, by_contents, members, nodes, edges, checks) = Default::default();
        Self { patterns, setups, by_carry, by_contents, members, nodes, edges, checks }
    }

    pub fn change_player(&mut self, player: Player) {
        self.patterns.change_player(player);
        self.edges.clear();
        self.checks.clear();
    }

    /// One of `node`'s setups. Their patterns and timers are the same.
    pub fn setup(&self, node: Node) -> &Setup {
        &self.setups[self.members[node.0 as usize][0] as usize]
    }

    pub fn is_single(&self, node: Node) -> bool {
        self.members[node.0 as usize].len() == 1
    }

    fn add_setup(&mut self, state: State, ready: &Position) -> Option<u32> {
        self.setups.push(Setup::new(state, ready, &mut self.patterns)?);
        Some(self.setups.len() as u32 - 1)
    }

    fn dealt(&mut self, carry: Carry) -> Option<u32> {
        if let Some(&known) = self.by_carry.get(&carry) {
            return known;
        }
        let start = State::from(carry).position();
        let contents = (*start.board(), start.incoming?.supply, carry.speed);
        let setup = self.by_contents.get(&contents).copied();
        let setup = setup.or_else(|| self.add_setup(carry.into(), &start));
        self.by_contents.extend(setup.map(|setup| (contents, setup)));
        self.by_carry.insert(carry, setup);
        setup
    }

    fn node(&mut self, setups: &mut Vec<u32>) -> Option<Node> {
        setups.sort_unstable();
        setups.dedup();
        let pattern = |&setup: &u32| self.setups[setup as usize].pattern;
        let first = pattern(setups.first()?);
        if self.patterns[first].least_cost.is_none() || setups.iter().any(|it| pattern(it) != first)
        {
            return None;
        }
        Some(self.nodes.get(&setups[..]).copied().unwrap_or_else(|| {
            let (node, members) = (Node(self.members.len() as u32), Rc::from(&setups[..]));
            self.nodes.insert(Rc::clone(&members), node);
            self.members.push(members);
            node
        }))
    }

    /// `None` unless the boards of `carries` have one pattern, and it has a plan.
    pub fn node_of_deals(&mut self, carries: &[Carry]) -> Option<Node> {
        let mut setups = carries.iter().map(|&it| self.dealt(it)).collect::<Option<_>>()?;
        self.node(&mut setups)
    }

    pub fn node_of_moment(&mut self, moment: Position) -> Option<Node> {
        let state = State::Moment(moment);
        let setup = self.add_setup(state, state.play().ready().position())?;
        self.node(&mut vec![setup])
    }

    /// The ways to play `node` after earlier stages of `seconds`, the cheapest first.
    pub fn ways(&mut self, node: Node, seconds: u32) -> Rc<[Way]> {
        let setup = self.setup(node);
        self.patterns.ways(setup.pattern, setup.timers(seconds))
    }

    /// Plays `way` by the plain rules after earlier stages of `seconds`, or proves it for a person.
    pub fn check(&mut self, node: Node, seconds: u32, way: Way) -> Option<Checked> {
        let setup = &self.setups[self.members[node.0 as usize][0] as usize];
        let (player, tracks) = (self.patterns.player, &self.patterns[setup.pattern].tracks);
        let track = &tracks[usize::from(way.track)];
        *self.checks.entry((node, seconds, way)).or_insert_with(|| {
            if let Hands::Cued(person) = player.hands {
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

    fn next(&mut self, node: Node, way: Way, timers: &Timers) -> Option<Node> {
        let members = Rc::clone(&self.members[node.0 as usize]);
        let after = |&member: &u32| {
            let setup = &self.setups[member as usize];
            let track = &self.patterns[setup.pattern].tracks[usize::from(way.track)];
            self.dealt(setup.after(track, way.draws, timers)?)
        };
        let mut setups = members.iter().map(after).collect::<Option<_>>()?;
        self.node(&mut setups)
    }

    /// Those of [`Self::ways`] that lead on.
    pub fn edges(&mut self, node: Node, seconds: u32) -> Rc<[Edge]> {
        let timers = self.setup(node).timers(seconds);
        if let Some(edges) = self.edges.get(&(node, timers)) {
            return Rc::clone(edges);
        }
        let (mut edges, mut kept) = (Vec::new(), FxHashMap::<_, usize>::default());
        for &way in self.ways(node, seconds).iter() {
            let Some(next) = self.next(node, way, &timers) else { continue };
            // Which plan it is matters to a player who may have learnt one already.
            let count =
                kept.entry((next, self.patterns.player.learns().then_some(way.track))).or_default();
            *count += 1;
            if *count <= WAYS_TO_ONE_NODE {
                edges.push(Edge { way, next });
            }
        }
        Rc::clone(self.edges.entry((node, timers)).or_insert(edges.into()))
    }
}
