//! The runs' questions as searches.

use super::ranking::{RankedRoute, Ranking};
use super::route::{Route, RouteStage, Run};
use super::survey::{Menu, Surveyed};
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::solver::Control;

impl Search for Run {
    type Answer = Route;

    fn run(&self, control: &Control) -> Result<Route, Refusal> {
        self.route(control)
    }

    fn heap_bytes(route: &Route) -> usize {
        let plans = route.stages.iter().flat_map(|stage| &stage.plan);
        // Twice, because a plan that was given is in the key too.
        let plan_bytes: usize = plans.map(|plan| 2 * size_of_val(plan.0.actions())).sum();
        route.stages.len() * size_of::<RouteStage>() + plan_bytes
    }
}

impl Search for Menu {
    type Answer = Vec<Surveyed>;

    fn run(&self, control: &Control) -> Result<Self::Answer, Refusal> {
        self.survey(control)
    }

    fn heap_bytes(survey: &Self::Answer) -> usize {
        survey.iter().map(|it| size_of::<Surveyed>() + Run::heap_bytes(&it.route)).sum()
    }
}

/// The ranking of a menu's runs, which is far smaller to keep than their survey.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rank(pub Menu);

impl Search for Rank {
    type Answer = Ranking;

    fn run(&self, control: &Control) -> Result<Ranking, Refusal> {
        Ok(Ranking::new(&self.0.survey(control)?, self.0.style.objective))
    }

    fn heap_bytes(ranking: &Ranking) -> usize {
        ranking.routes.len() * size_of::<RankedRoute>()
    }
}
