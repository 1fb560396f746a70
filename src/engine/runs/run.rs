//! The request for a route, and the search that answers it.

use super::forecast::{Forecast, backups};
use super::given::GivenPlans;
use super::player::{Player, SafeTable};
use super::route::Route;
use super::router::{FromMenu, Router, keep_the_best};
use super::stage::{RouteStage, StageBuilder};
use super::windows::MenuStarts;
use crate::engine::Refusal;
use crate::engine::remedy::Remedy;
use crate::engine::search::{Length, Search, budget, is_small};
use crate::engine::solve::Cause;
use crate::game::{Carry, Play, Round, Speed, Stage, State};
use crate::people::Person;
use crate::solver::Control;
use crate::steer::safe::{Advisor, CostTableKey, Predictor};
use crate::trail::Trail;

/// A request for a route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub(super) from: State,
    pub(super) menu_count: Option<u8>,
    pub(super) player: Player,
    pub(super) last_round: Round,
    pub(super) given: GivenPlans,
    span: Vec<Stage>,
}

impl Run {
    pub fn new(
        from: State,
        menu_count: Option<u8>,
        player: Player,
        last_round: Round,
        given: GivenPlans,
    ) -> Result<Self, Refusal> {
        let span = super::span(from.stage(), last_round, player.uses_incoming())?;
        if given.plans.len() > span.len() {
            return Err(Refusal::TooManyPlans { given: given.plans.len(), stages: span.len() });
        }
        Ok(Self { from, menu_count, player, last_round, given, span })
    }

    pub fn span(&self) -> &[Stage] {
        &self.span
    }

    /// Whether the route takes only look-ups in the book.
    pub fn needs_no_search(&self) -> bool {
        self.player.needs_no_search() && self.from.carry().is_some()
    }

    pub fn table_key(&self) -> Option<CostTableKey> {
        self.player.table_key(&self.from.position(), self.last_round)
    }

    /// The run that the caller's plans are compared with. `None` if they gave none.
    pub fn without_given(&self) -> Option<Self> {
        let has_given = !self.given.plans.is_empty();
        has_given.then(|| Self { given: GivenPlans::default(), ..self.clone() })
    }

    /// This run for another player and, if it starts with a stage, at any other `speed`.
    pub(super) fn changed(&self, player: Player, speed: Option<Speed>) -> Self {
        let carry = self.from.carry().zip(speed).map(|(carry, speed)| Carry { speed, ..carry });
        Self { from: carry.map_or(self.from, State::from), player, ..self.clone() }
    }

    /// Whether a trail can rebuild this route from its menu count: no plans were given, and no
    /// wider window was asked for.
    fn is_standard(&self) -> bool {
        self.given.plans.is_empty() && self.player.widen() == 1
    }

    pub(super) fn menu_starts(&self) -> Option<MenuStarts> {
        self.menu_count.and(self.from.carry()).map(MenuStarts::of)
    }

    pub(super) fn menu<'a>(&self, starts: &'a Option<MenuStarts>) -> FromMenu<'a> {
        self.menu_count.zip(starts.as_ref())
    }

    /// A router for `player`, with a new budget for its searches.
    pub(super) fn router(
        &self,
        player: Player,
        table: &SafeTable,
        control: &Control,
    ) -> Result<Router<'_>, Refusal> {
        // A route gets 2.5 times the effort's budget, or 4.5 times to steer an expert round.
        let halves = if player.is_steered() && self.last_round.is_expert() { 9 } else { 5 };
        control.set_budget(halves * budget(player.options().effort) / 2);
        Router::new(player, &self.span, &self.given, self.from, table.clone(), control)
    }

    /// Adds to a safe route's stage the runner's typical play of it, and a trail for `follow`.
    fn add_typical_play_and_trail(&self, stage: &mut RouteStage) {
        let Player::Safe { runner, margin, .. } = self.player else { return };
        let next_pattern = stage.next.map(Carry::pattern);
        let keeps_to_route = |end: &Play| end.next().map(Carry::pattern) == next_pattern;
        let cued = stage.cued().filter(|_| stage.is_cleared());
        let typical =
            cued.and_then(|it| runner.typical_plan(&stage.from.play(), it, keeps_to_route));
        // The play that the rules replayed clears the board too.
        stage.paced_plan = typical.or(stage.paced_plan.take());

        let count = self.menu_count.filter(|_| self.is_standard());
        let (sheet, last_round) =
            (count.map(|it| (self.from.stage().round(), it)), self.last_round);
        let trail =
            |carry| Trail { runner, margin, last_round, sheet, starts: vec![(carry, u16::MAX)] };
        stage.trail = stage.from.carry().map(trail);
    }

    /// If a route with `cues` is blocked, finds what would get through, and adds that to the reason.
    fn remedy(
        &self,
        mut router: Router,
        stages: &mut [RouteStage],
        control: &Control,
    ) -> Result<Remedy, Refusal> {
        let chose_a_plan = stages.len() > self.given.plans.len() + 1;
        let reason = stages.last_mut().and_then(|last| last.reason.as_mut());
        let (Player::Cues { objective, widen, person }, Some(reason)) = (self.player, reason)
        else {
            return Ok(Remedy::default());
        };
        let gets_through = |pace, speed| {
            let player = Player::Cues { objective, widen, person: Person { pace, ..person } };
            let run = self.changed(player, speed);
            router.set_player(player);
            match router.stages(run.from, run.menu(&run.menu_starts()), None, control) {
                // At another pace, a given plan may meet a board that it does not fit.
                Err(Refusal::GivenPlan { .. }) => Ok(false),
                stages => stages.map(|stages| stages.iter().all(RouteStage::is_cleared)),
            }
        };
        let speed = self.from.carry().map(|it| it.speed);
        let remedy = Remedy::find(person.pace, speed, gets_through)?;
        let advice = match remedy.words() {
            Some(words) => {
                self.player.blame(reason);
                format!("; with {words} the route gets through")
            }
            // With a faster cursor, steering might also have avoided a dead board.
            None if reason.code == Cause::TooSlow || chose_a_plan && person.tap > 1 => {
                "; no pace is fast enough, so try a smaller tap".to_owned()
            }
            None => "; no pace is fast enough".to_owned(),
        };
        reason.detail += &advice;
        Ok(remedy)
    }
}

impl Search<SafeTable> for Run {
    type Answer = Route;

    fn run(&self, table: &SafeTable, control: &Control) -> Result<Route, Refusal> {
        let Self { from, menu_count, player, last_round, .. } = *self;
        let starts = self.menu_starts();
        let (menu, mut router) = (self.menu(&starts), self.router(player, table, control)?);
        let mut predictor = player.runner().map(Predictor::new);
        let mut forecast = predictor.as_mut().map(|predictor| Forecast::new(predictor, from));
        let mut stages = router.stages(from, menu, forecast.as_mut(), control)?;
        let other_boards = forecast.map(|it| it.other_boards).unwrap_or_default();
        let remedy = self.remedy(router, &mut stages, control)?;
        for rival in player.rivals(from) {
            let other = self.router(rival, table, control)?.stages(from, menu, None, control)?;
            keep_the_best(&mut stages, other, player);
        }
        let plan_window = menu.map(|(count, starts)| starts.plan_window(count, &stages));

        control.set_budget(5 * budget(player.options().effort) / 2);
        for stage in stages.iter_mut().take(self.given.plans.len()).filter(|it| it.is_cleared()) {
            let builder = StageBuilder { from: stage.from, player };
            let is_last = self.span.last() == Some(&stage.from.stage());
            stage.lost_frames = builder.lost_frames(stage, is_last, predictor.as_ref(), control)?;
        }
        if let Some((predictor, table)) = predictor.zip(table.clone()) {
            let (mut advisor, mut others) =
                (Advisor::new(predictor, table), other_boards.into_iter());
            for stage in &mut stages {
                let others = others.next().unwrap_or_default();
                stage.backups = Some(backups(&mut advisor, others, control)?);
                self.add_typical_play_and_trail(stage);
            }
        }
        Ok(Route { player, menu_count, last_round, stages, plan_window, remedy, lost_frames: None })
    }

    fn length(&self) -> Length {
        match self.player {
            Player::Safe { widen: 1, .. } if self.from.carry().is_some() => Length::Medium,
            player => Length::short_if(
                player.needs_no_search()
                    && is_small(self.from.position().board(), player.options().effort),
            ),
        }
    }

    fn heap_bytes(route: &Route) -> usize {
        route.heap_bytes()
    }

    fn key_bytes(&self) -> usize {
        self.given.plans.iter().map(|it| size_of_val(it) + it.heap_bytes()).sum()
    }
}
