//! The part of a route that a reply lists.

use crate::engine::runs::route::Route;
use crate::engine::runs::stage::RouteStage;
use crate::game::Stage;

#[derive(Clone, Copy)]
pub struct Listing {
    pub first: Stage,
    pub last: Stage,
    /// The frames to allow for the screens between two stages.
    pub between: u32,
}

impl Listing {
    /// The listed stages, each with the frames from the start of the run to its end.
    pub fn stages(self, route: &Route) -> impl Iterator<Item = (&RouteStage, Option<u32>)> {
        let all = route.stages.iter().zip(route.elapsed(self.between));
        all.filter(move |(it, _)| (self.first..=self.last).contains(&it.from.stage()))
    }

    /// This listing, with any blocked stage before it. Text and CSV have no other way to show that stage.
    pub fn with_blockage(self, route: &Route) -> Self {
        let first = route.totals().blocked_at.map_or(self.first, |it| it.min(self.first));
        Self { first, ..self }
    }
}
