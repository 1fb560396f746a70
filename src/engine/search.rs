//! The questions that take too long to answer on a thread that serves connections.

use std::any::Any;

use super::Refusal;
use super::ranking::{RankedRoute, Ranking};
use super::route::{Route, RouteStage, Run};
use super::solve::{Found, Puzzle};
use super::survey::{Menu, Surveyed};
use crate::game::Action;
use crate::solver::Control;

/// A slow question. Equal ones have equal answers, so an answer may be shared and kept.
pub trait Search: Send + 'static {
    type Answer: Any + Send + Sync;

    fn key(&self) -> Key;

    fn run(&self, control: &Control) -> Result<Self::Answer, Refusal>;

    /// Roughly the memory that an answer holds beyond its own size.
    fn heap_bytes(answer: &Self::Answer) -> usize;
}

/// Tells any search from any other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Solve(Puzzle),
    Route(Run),
    Survey(Menu),
    Ranking(Menu),
}

impl Search for Puzzle {
    type Answer = Found;

    fn key(&self) -> Key {
        Key::Solve(*self)
    }

    fn run(&self, control: &Control) -> Result<Found, Refusal> {
        self.search(1, control)
    }

    fn heap_bytes(found: &Found) -> usize {
        found.actions() * size_of::<Action>()
    }
}

impl Search for Run {
    type Answer = Route;

    fn key(&self) -> Key {
        Key::Route(self.clone())
    }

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

    fn key(&self) -> Key {
        Key::Survey(*self)
    }

    fn run(&self, control: &Control) -> Result<Self::Answer, Refusal> {
        self.survey(control)
    }

    fn heap_bytes(survey: &Self::Answer) -> usize {
        survey.iter().map(|it| size_of::<Surveyed>() + Run::heap_bytes(&it.route)).sum()
    }
}

/// The ranking of a menu's runs, which is far smaller to keep than their survey.
pub struct Rank(pub Menu);

impl Search for Rank {
    type Answer = Ranking;

    fn key(&self) -> Key {
        Key::Ranking(self.0)
    }

    fn run(&self, control: &Control) -> Result<Ranking, Refusal> {
        Ok(Ranking::new(&self.0.survey(control)?, self.0.style.objective))
    }

    fn heap_bytes(ranking: &Ranking) -> usize {
        ranking.routes.len() * size_of::<RankedRoute>()
    }
}
