//! The routes of all 256 menu counts, from which rankings and identifications are read.

use rustc_hash::FxHashMap;

use super::route::Route;
use super::router::Router;
use super::windows::Neighbours;
use super::{Departure, Style};
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::game::Carry;
use crate::solver::Control;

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
}

impl Search for Menu {
    /// Counts 0 to 255, in order.
    type Answer = Vec<Surveyed>;

    fn run(&self, control: &Control) -> Result<Vec<Surveyed>, Refusal> {
        let (span, neighbours) =
            (self.style.stages_from(self.start.stage)?, Neighbours::of(self.start));
        let mut router =
            Router::new(self.style, &span, &[], self.start.into(), Some(&neighbours), control)?;
        let mut lowest_counts = FxHashMap::default();
        let survey_count = |count| {
            let from = Departure { menu_count: Some(count), ..neighbours.start(count).into() };
            let stages = router.stages(from, control)?;
            let run = stages.iter().map(|it| (it.board, it.plan.clone(), it.cues().to_vec()));
            let same_as = *lowest_counts.entry(Vec::from_iter(run)).or_insert(count);
            let plan_window = Some(neighbours.plan_window(count, &stages));
            let route = Route { style: self.style, stages, plan_window, workable_pace: None };
            Ok(Surveyed { menu_count: count, same_as, route })
        };
        (0..=u8::MAX).map(survey_count).collect()
    }

    fn heap_bytes(survey: &Vec<Surveyed>) -> usize {
        survey.iter().map(|it| size_of::<Surveyed>() + it.route.heap_bytes()).sum()
    }
}
