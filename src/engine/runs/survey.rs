//! The routes of all 256 menu counts, from which rankings and identifications are read.

use rustc_hash::FxHashMap;

use super::route::{Route, Run, Style};
use crate::engine::Refusal;
use crate::engine::start::Origin;
use crate::game::{Round, Speed};
use crate::solver::Control;
use crate::steer::Steering;

/// The runs that start from one choice in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Menu {
    round: Round,
    speed: Speed,
    pub style: Style,
}

/// One menu count's part of a survey.
pub struct Surveyed {
    pub menu_count: u8,
    /// The lowest count that deals the same boards, and clears them with the same plans.
    pub same_as: u8,
    pub route: Route,
}

impl Menu {
    pub fn new(round: Round, speed: Speed, style: Style) -> Result<Self, Refusal> {
        style.stages_from(round.first_stage())?;
        Ok(Self { round, speed, style })
    }

    /// Counts 0 to 255, in order.
    pub fn survey(&self, control: &Control) -> Result<Vec<Surveyed>, Refusal> {
        let (mut lowest_counts, mut steering) = (FxHashMap::default(), Steering::default());
        let survey_count = |menu_count| {
            if control.is_cancelled() {
                return Err(Refusal::Cancelled);
            }
            let origin = Origin::from_menu(menu_count, self.round, self.speed);
            let route =
                Run::new(origin, self.style, Vec::new())?.route_with(&mut steering, control)?;
            let run: Vec<_> =
                route.stages.iter().map(|it| (it.deal.board.0, it.plan.clone())).collect();
            let same_as = *lowest_counts.entry(run).or_insert(menu_count);
            Ok(Surveyed { menu_count, same_as, route })
        };
        (0..=u8::MAX).map(survey_count).collect()
    }
}
