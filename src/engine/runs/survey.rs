//! The routes of all 256 menu counts, from which rankings and identifications are read.

use rustc_hash::FxHashMap;

use super::chances::{self, MaybeOutlook};
use super::route::Route;
use super::router::Router;
use super::windows::Neighbours;
use super::{Steer, Style};
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::game::{Carry, State};
use crate::solver::Control;
use crate::steer::safe::{Forecaster, Terms};

/// The runs that start from one choice in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Menu {
    /// That of one of them, for its round, its speed and its cartridge.
    pub(super) start: Carry,
    pub style: Style,
}

/// One menu count's part of a survey.
pub struct Surveyed {
    pub menu_count: u8,
    /// The lowest count that deals the same boards, and clears them with the same plans and cues.
    pub same_as: u8,
    pub route: Route,
}

impl Menu {
    pub fn new(start: Carry, style: Style) -> Result<Self, Refusal> {
        style.stages_from(start.stage)?;
        Ok(Self { start, style })
    }

    pub fn terms(&self) -> Option<Terms> {
        self.style.terms(&State::from(self.start).position())
    }

    /// Counts 0 to 255, in order.
    pub(super) fn survey(
        &self,
        outlook: MaybeOutlook,
        control: &Control,
    ) -> Result<Vec<Surveyed>, Refusal> {
        let (span, neighbours) =
            (self.style.stages_from(self.start.stage)?, Neighbours::of(self.start));
        let mut router = Router::new(self.style, &span, &[], self.start.into(), outlook, control)?;
        let mut forecaster =
            self.style.steer.is_by_hand().then(|| Forecaster::new(self.style.runner));
        let mut lowest_counts = FxHashMap::default();
        let survey_count = |count| {
            let (style, menu_count) = (self.style, Some(count));
            let press = Some((count, &neighbours));
            let mut stages = router.stages(neighbours.start(count).into(), press, control)?;
            let run = stages.iter().map(|it| (it.board, it.plan.clone(), it.cues().to_vec()));
            let same_as = *lowest_counts.entry(Vec::from_iter(run)).or_insert(count);
            let plan_window = Some(neighbours.plan_window(count, &stages));
            if let Some(forecaster) = &mut forecaster {
                chances::forecast(forecaster, &mut stages, style.steer == Steer::Safe);
            }
            let route =
                Route { style, menu_count, stages, plan_window, remedy: Default::default() };
            Ok(Surveyed { menu_count: count, same_as, route })
        };
        (0..=u8::MAX).map(survey_count).collect()
    }
}

impl Search for Menu {
    type Answer = Vec<Surveyed>;

    fn run(&self, control: &Control) -> Result<Vec<Surveyed>, Refusal> {
        self.survey(None, control)
    }

    fn is_short(&self) -> bool {
        self.style.is_plain()
    }

    fn heap_bytes(survey: &Vec<Surveyed>) -> usize {
        survey.iter().map(|it| size_of::<Surveyed>() + it.route.heap_bytes()).sum()
    }
}
