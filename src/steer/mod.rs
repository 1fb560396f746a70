//! Steers a run past dead boards and toward quick ones. `docs/methods/steering.md` explains how.
//!
//! The choice of plan, and any line that is drawn during it, pick the next board. This is a beam
//! search over the stages. Which board comes next (`setup`) is kept apart from whether the timers
//! allow it (`hurry` for perfect input, `guarantee` for a person within limits, `safe` for one who
//! errs), so one search serves all three.

mod beam;
mod clock;
mod graph;
mod guarantee;
mod hurry;
mod paced;
mod patterns;
mod player;
pub mod safe;
mod sequels;
mod setup;
mod setups;
mod track;
mod waits;

use std::rc::Rc;
use std::sync::Arc;

use beam::{Beam, Root};
use graph::Graph;
pub use graph::Leg;
pub use patterns::OwnPlans;
use patterns::Patterns;
pub use player::{Input, Player};
use rustc_hash::FxHashMap;
use safe::{Foresight, Outlook};
pub use sequels::Sequels;
pub use setup::sequel;
pub use track::Draws;

use crate::game::{Carry, Position, Round, State};
use crate::solver::{Cancelled, Control};

/// Starts of one stage that one route must serve, and how many counts their window lacks.
pub struct Opening {
    pub carries: Vec<Carry>,
    pub narrowness: u32,
}

/// Searches for one player's routes to the end of one round. It remembers what the routes of
/// different menu counts share, and what it remembers never changes a route.
pub struct Steering {
    player: Player,
    last_round: Round,
    graph: Graph,
    routes: FxHashMap<Vec<Root>, Rc<[Leg]>>,
}

impl Steering {
    /// A stage in `own_plans` is played with one of those, and any other with the book's. A player
    /// who errs needs an `outlook`.
    pub fn new(
        player: Player,
        last_round: Round,
        own_plans: OwnPlans,
        outlook: Option<Arc<Outlook>>,
    ) -> Self {
        let graph = Graph::new(Patterns::new(player, own_plans), outlook.map(Foresight::new));
        Self { player, last_round, graph, routes: FxHashMap::default() }
    }

    /// Keeps what does not depend on the player: the plans, and the setups that were dealt.
    pub fn change_player(&mut self, player: Player) {
        self.player = player;
        self.graph.change_player(player);
        self.routes.clear();
    }

    /// The best route from any of `openings`: a leg for each stage, as far as a way was found.
    pub fn route_from_deals(
        &mut self,
        openings: &[Opening],
        control: &Control,
    ) -> Result<Rc<[Leg]>, Cancelled> {
        let mut roots: Vec<Root> = Vec::new();
        for Opening { carries, narrowness } in openings {
            let Some(node) = self.graph.node_of(carries.iter().map(|&it| it.into())) else {
                continue;
            };
            let (seconds, cost) =
                (carries[0].round_seconds.into(), narrowness * self.player.prices().narrowness);
            match roots.iter_mut().find(|root| root.node == node) {
                Some(root) => root.cost = root.cost.min(cost),
                None => roots.push(Root { node, cost, seconds }),
            }
        }
        self.route(roots, control)
    }

    /// The same from a moment of a stage, which must have plans of its own.
    pub fn route_from_moment(
        &mut self,
        moment: Position,
        control: &Control,
    ) -> Result<Rc<[Leg]>, Cancelled> {
        let root = self.graph.node_of([State::Moment(moment)].into_iter()).map(|node| {
            let seconds = *self.graph.setup(node).clock.earlier_seconds.end();
            Root { node, cost: 0, seconds }
        });
        self.route(Vec::from_iter(root), control)
    }

    fn route(&mut self, roots: Vec<Root>, control: &Control) -> Result<Rc<[Leg]>, Cancelled> {
        if let Some(known) = self.routes.get(&roots) {
            return Ok(Rc::clone(known));
        }
        let mut beam = Beam { graph: &mut self.graph, player: self.player };
        let legs = beam.search(&roots, self.last_round, control)?;
        Ok(Rc::clone(self.routes.entry(roots).or_insert(legs.into())))
    }
}
