//! Steers a run past dead boards and toward quick ones. `docs/methods/steering.md` explains how,
//! and `docs/glossary.md` defines place, trace and `Setup`.
//!
//! The next board depends on the plan, and on where in the plan new lines appear. Together those are
//! a *strategy*. Steering is a beam search over the stages for the cheapest strategies. `setup` works
//! out which board a strategy leads to, and a [`PlayStyle`] says whether the player can time it.

mod appearances;
mod beam;
mod clock;
mod estimates;
mod graph;
mod guarantee;
mod paced;
mod patterns;
mod perfect;
pub mod safe;
mod setup;
mod setups;
mod style;
mod successors;
#[cfg(test)]
mod tests;
mod toward;
mod trace;

use std::rc::Rc;

use beam::Root;
use graph::Graph;
pub use paced::Paced;
pub use patterns::{GivenCues, Patterns};
pub use perfect::Perfect;
use rustc_hash::FxHashMap;
pub use setup::next_stage;
pub use style::{PlayStyle, StagePlan};
pub use successors::Successors;
pub use toward::toward;

use crate::game::{Carry, Position, Round, State};
use crate::solver::{Cancelled, Control};

/// The first stages of a window of menu counts, which one route must all serve.
pub struct StartWindow {
    pub carries: Vec<Carry>,
    /// How many counts narrower the window is than the widest that is wanted.
    pub missing_counts: u32,
}

/// Searches for one player's routes to the end of one round. It caches what the routes of different
/// menu counts share, and the cache never changes a route.
pub struct Steering {
    last_round: Round,
    graph: Graph,
    routes: FxHashMap<Vec<Root>, Rc<[StagePlan]>>,
}

impl Steering {
    pub fn new(style: Box<dyn PlayStyle>, patterns: Patterns, last_round: Round) -> Self {
        Self { last_round, graph: Graph::new(style, patterns), routes: FxHashMap::default() }
    }

    pub fn style(&self) -> &dyn PlayStyle {
        &*self.graph.style
    }

    /// Changes the player, and keeps the plans and setups, which are the same for any player.
    pub fn set_style(&mut self, style: Box<dyn PlayStyle>) {
        self.graph.set_style(style);
        self.routes.clear();
    }

    /// The best route from any of `windows`: a plan for each stage, as far as one was found.
    pub fn route_from_deals(
        &mut self,
        windows: &[StartWindow],
        control: &Control,
    ) -> Result<Rc<[StagePlan]>, Cancelled> {
        let mut roots: Vec<Root> = Vec::new();
        for StartWindow { carries, missing_counts } in windows {
            let starts = carries.iter().map(|&carry| carry.into());
            let Some(node) = self.graph.node_of(starts) else { continue };
            let cost = missing_counts * self.style().penalties().missing_count;
            match roots.iter_mut().find(|root| root.node == node) {
                Some(root) => root.cost = root.cost.min(cost),
                None => roots.push(Root { node, cost, seconds: carries[0].round_seconds.into() }),
            }
        }
        self.route(roots, control)
    }

    /// The best route from the middle of a stage. [`Patterns`] must have custom plans for that stage.
    pub fn route_from_moment(
        &mut self,
        moment: Position,
        control: &Control,
    ) -> Result<Rc<[StagePlan]>, Cancelled> {
        let root = self.graph.node_of([State::Moment(moment)].into_iter()).map(|node| {
            let seconds = *self.graph.setup(node).clock.earlier_seconds.end();
            Root { node, cost: 0, seconds }
        });
        self.route(Vec::from_iter(root), control)
    }

    fn route(&mut self, roots: Vec<Root>, control: &Control) -> Result<Rc<[StagePlan]>, Cancelled> {
        if let Some(known) = self.routes.get(&roots) {
            return Ok(Rc::clone(known));
        }
        let plans = beam::search(&mut self.graph, &roots, self.last_round, control)?;
        Ok(Rc::clone(self.routes.entry(roots).or_insert(plans.into())))
    }
}
