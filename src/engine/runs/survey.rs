//! The routes of all 256 menu counts, which rankings and identifications are made from.

use rustc_hash::FxHashMap;

use super::forecast::Forecast;
use super::given::GivenPlans;
use super::player::{Player, SafeTable};
use super::route::Route;
use super::router::{Router, keep_the_best};
use super::windows::MenuStarts;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::game::{Carry, Round, State};
use crate::solver::Control;
use crate::steer::safe::{CostTableKey, Predictor};

/// The 256 runs that start from one choice of round and speed in the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Survey {
    /// The first stage of any of the runs, which gives the round, the speed and the odds.
    start: Carry,
    pub player: Player,
    last_round: Round,
}

/// One menu count's part of a survey.
pub struct CountRoute {
    pub menu_count: u8,
    /// The lowest count that deals the same boards, and clears them with the same plans and cues.
    pub same_as: u8,
    pub route: Route,
}

impl Survey {
    pub fn new(start: Carry, player: Player, last_round: Round) -> Result<Self, Refusal> {
        super::span(start.stage, last_round, player.uses_incoming())?;
        Ok(Self { start, player, last_round })
    }

    pub fn table_key(&self) -> Option<CostTableKey> {
        self.player.table_key(&State::from(self.start).position(), self.last_round)
    }
}

impl Search<SafeTable> for Survey {
    /// The routes of counts 0 to 255, in order.
    type Answer = Vec<CountRoute>;

    fn run(&self, table: &SafeTable, control: &Control) -> Result<Self::Answer, Refusal> {
        let Self { start, player, last_round } = *self;
        let span = super::span(start.stage, last_round, player.uses_incoming())?;
        let given = GivenPlans::default();
        let router = |it| Router::new(it, &span, &given, start.into(), table.clone(), control);
        let rivals = player.rivals(start.into()).into_iter().map(router);
        let (mut rivals, mut router) = (rivals.collect::<Result<Vec<_>, _>>()?, router(player)?);
        let (starts, mut predictor) = (MenuStarts::of(start), player.runner().map(Predictor::new));
        let mut lowest_counts = FxHashMap::default();
        let route_count = |count| {
            let from = starts.start(count).into();
            let mut forecast = predictor.as_mut().map(|predictor| Forecast::new(predictor, from));
            let menu = Some((count, &starts));
            let mut stages = router.stages(from, menu, forecast.as_mut(), control)?;
            for rival in &mut rivals {
                keep_the_best(&mut stages, rival.stages(from, menu, None, control)?, player);
            }
            let run = stages.iter().map(|it| (it.board, it.stage_plan.clone().map(|it| it.cued)));
            let same_as = *lowest_counts.entry(Vec::from_iter(run)).or_insert(count);
            let (plan_window, remedy) =
                (Some(starts.plan_window(count, &stages)), Default::default());
            let route = Route {
                player,
                menu_count: Some(count),
                last_round,
                stages,
                plan_window,
                remedy,
                lost_frames: None,
            };
            Ok(CountRoute { menu_count: count, same_as, route })
        };
        (0..=u8::MAX).map(route_count).collect()
    }

    fn length(&self) -> Length {
        Length::short_if(self.player.needs_no_search())
    }

    fn heap_bytes(survey: &Self::Answer) -> usize {
        survey.iter().map(|it| size_of::<CountRoute>() + it.route.heap_bytes()).sum()
    }
}
