//! Steers a run past dead boards and toward quick ones. `docs/steering.md` explains how.
//!
//! The choice of plan, and any line that is drawn during it, pick the next board. This is a beam
//! search over the stages. Which board comes next (`setup`) is kept apart from whether the timers
//! allow it (`hurry` for perfect input, `guarantee` for a person), so one search serves both.

mod beam;
mod clock;
mod graph;
mod guarantee;
mod hurry;
mod patterns;
mod person;
mod player;
mod sequels;
mod setup;
mod track;
mod waits;

use std::rc::Rc;

pub use beam::Leg;
use beam::{Arrival, Beam};
use graph::{Graph, Node};
use patterns::Patterns;
pub use person::{Cue, Person};
pub use player::{Hands, Player};
use rustc_hash::FxHashMap;
pub use sequels::Sequels;

use crate::game::{Carry, Plan, Position, Round, Stage};
use crate::solver::{Cancelled, Control};

/// Starts of one stage that one route must serve, and what choosing them costs in frames.
pub struct Opening {
    pub carries: Vec<Carry>,
    pub cost: u32,
}

/// Searches for one player's routes to the end of one round. It remembers what the routes of
/// different menu counts share, and what it remembers never changes a route.
pub struct Steering {
    player: Player,
    last_round: Round,
    graph: Graph,
    routes: FxHashMap<Vec<(Node, u32, u32)>, Rc<[Leg]>>,
}

impl Steering {
    /// A stage in `own_plans` is played with one of those, and any other with the book's.
    pub fn new(player: Player, last_round: Round, own_plans: FxHashMap<Stage, Vec<Plan>>) -> Self {
        let graph = Graph::new(Patterns::new(player, own_plans), player.learns());
        Self { player, last_round, graph, routes: FxHashMap::default() }
    }

    /// The best route from any of `openings`: a leg for each stage, as far as a way was found.
    pub fn route_from_deals(
        &mut self,
        openings: &[Opening],
        control: &Control,
    ) -> Result<Rc<[Leg]>, Cancelled> {
        let mut starts: Vec<(Node, u32, u32)> = Vec::new();
        for Opening { carries, cost } in openings {
            let Some(node) = self.graph.node_of_deals(carries) else { continue };
            match starts.iter_mut().find(|start| start.0 == node) {
                Some(start) => start.1 = start.1.min(*cost),
                None => starts.push((node, *cost, carries[0].round_seconds.into())),
            }
        }
        self.route(starts, control)
    }

    /// The same from a moment of a stage, which must have plans of its own.
    pub fn route_from_moment(
        &mut self,
        moment: Position,
        control: &Control,
    ) -> Result<Rc<[Leg]>, Cancelled> {
        let node = self.graph.node_of_moment(moment);
        let start = node.map(|node| (node, 0, *self.graph.setup(node).clock.earlier_seconds.end()));
        self.route(Vec::from_iter(start), control)
    }

    fn route(
        &mut self,
        starts: Vec<(Node, u32, u32)>,
        control: &Control,
    ) -> Result<Rc<[Leg]>, Cancelled> {
        if let Some(known) = self.routes.get(&starts) {
            return Ok(Rc::clone(known));
        }
        let arrivals =
            starts.iter().map(|&(node, cost, seconds)| Arrival::first(node, cost, seconds));
        let mut beam = Beam { graph: &mut self.graph, player: self.player };
        let legs = beam.search(arrivals.collect(), self.last_round, control)?;
        Ok(Rc::clone(self.routes.entry(starts).or_insert(legs.into())))
    }
}
