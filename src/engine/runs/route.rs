//! A route: the plans for consecutive stages.

use std::cmp::Reverse;

use super::forecast::{Forecast, backups};
use super::player::{Player, SafeTable};
use super::router::Router;
use super::stage::RouteStage;
use super::windows::{MenuStarts, Window};
use crate::engine::Refusal;
use crate::engine::remedy::Remedy;
use crate::engine::search::{Search, budget, is_small};
use crate::engine::solve::Cause;
use crate::game::{Board, Carry, Evidence, Plan, Round, Speed, Stage, State};
use crate::people::Person;
use crate::solver::Control;
use crate::steer::safe::{Advisor, CostTableKey, Predictor};
use crate::trail::Trail;

/// A route's figures added up. The sums are `None` unless the route is complete.
#[derive(Clone, Copy)]
pub struct Totals {
    /// The first stage that is not cleared.
    pub blocked_at: Option<Stage>,
    pub shifts: Option<u32>,
    pub frames: Option<u32>,
    pub last_press: Option<u32>,
    /// The slowest pace that every stage allows. `None` if a line appears in any.
    pub max_pace: Option<u32>,
    pub cues: Option<u32>,
    pub evidence: Evidence,
    /// For a person: the chance that a run keeps to the route to its end.
    pub chance: Option<f32>,
}

/// A pattern, one plan that the route has for it, and the number of stages that have both.
pub struct BoardToLearn<'a> {
    pub pattern: Board,
    pub plan: &'a Plan,
    pub stages: usize,
}

/// The plans for a run, stage by stage. A blocked route ends with the board that is not cleared.
pub struct Route {
    pub player: Player,
    /// The menu count, if the route starts from the menu.
    pub menu_count: Option<u8>,
    pub stages: Vec<RouteStage>,
    /// For a route from the menu: the counts on which its plans work.
    pub plan_window: Option<Window>,
    /// For a person's route that is blocked: a pace or a speed that would get through.
    pub remedy: Remedy,
}

impl Route {
    pub fn totals(&self) -> Totals {
        let stages = || self.stages.iter();
        let blocked_at = stages().find(|it| !it.is_cleared()).map(|it| it.from.stage());
        let sum = |figure: fn(&RouteStage) -> u32| {
            blocked_at.is_none().then(|| stages().map(figure).sum())
        };
        let cues = sum(|stage| stage.cued().map_or(0, |it| it.cues.len() as u32));
        let frames = sum(|stage| stage.frames);
        // The frames after the run's last press. The search goes back past any stage that ended
        // with no press, and `Err` stops it.
        let after_press =
            stages().rev().try_fold(0, |trailing, stage| match stage.frames_after_press {
                Some(own) => Err(trailing + own),
                None => Ok(trailing + stage.frames),
            });
        Totals {
            blocked_at,
            last_press: frames.zip(after_press.err()).map(|(all, trailing)| all - trailing),
            shifts: sum(|stage| stage.shifts),
            frames,
            max_pace: stages().map(|stage| stage.max_pace).min().flatten(),
            cues: cues.filter(|_| self.player.is_by_hand()),
            evidence: stages().map(|it| it.from.evidence()).fold(Evidence::Measured, Ord::min),
            chance: stages().map(|stage| stage.chance).product(),
        }
    }

    /// What the stage after the last one starts from.
    pub fn next(&self) -> Option<Carry> {
        self.stages.last()?.next
    }

    /// The patterns of the cleared stages: the most frequent first, then the earliest.
    pub fn boards_to_learn(&self) -> Vec<BoardToLearn<'_>> {
        let mut boards: Vec<BoardToLearn> = Vec::new();
        for stage in self.stages.iter().filter(|stage| stage.is_cleared()) {
            let (pattern, Some(plan)) = (stage.board.canonical(), stage.plan()) else { continue };
            match boards.iter_mut().find(|it| it.pattern == pattern && it.plan == plan) {
                Some(board) => board.stages += 1,
                None => boards.push(BoardToLearn { pattern, plan, stages: 1 }),
            }
        }
        boards.sort_by_key(|board| Reverse(board.stages));
        boards
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.stages.iter().map(|stage| size_of_val(stage) + stage.heap_bytes()).sum()
    }
}

/// A request for a route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    from: State,
    menu_count: Option<u8>,
    player: Player,
    last_round: Round,
    /// The caller's own plans for the first stages.
    given: Vec<Plan>,
    span: Vec<Stage>,
}

impl Run {
    pub fn new(
        from: State,
        menu_count: Option<u8>,
        player: Player,
        last_round: Round,
        given: Vec<Plan>,
    ) -> Result<Self, Refusal> {
        let span = super::span(from.stage(), last_round, player.uses_incoming())?;
        if given.len() > span.len() {
            return Err(Refusal::TooManyPlans { given: given.len(), stages: span.len() });
        }
        Ok(Self { from, menu_count, player, last_round, given, span })
    }

    /// Whether the route takes only look-ups in the book.
    pub fn needs_no_search(&self) -> bool {
        self.player.needs_no_search() && self.from.carry().is_some()
    }

    pub fn table_key(&self) -> Option<CostTableKey> {
        self.player.table_key(&self.from.position(), self.last_round)
    }

    /// Whether a trail can rebuild this route from its menu count: no plans were given, and no
    /// wider window was asked for.
    fn is_standard(&self) -> bool {
        self.given.is_empty() && self.player.widen() == 1
    }

    /// Adds to a safe route's stage its plan at the runner's median timing, and a trail for
    /// `follow`.
    fn add_median_play_and_trail(&self, stage: &mut RouteStage) {
        let (runner, last_round) = (self.player.runner().unwrap_or_default(), self.last_round);
        stage.paced_plan =
            stage.cued().and_then(|cued| runner.median_plan(&stage.from.play(), cued));
        let count = self.menu_count.filter(|_| self.is_standard());
        let sheet = count.map(|count| (self.from.stage().round(), count));
        let trail = |carry| Trail { runner, last_round, sheet, starts: vec![(carry, u16::MAX)] };
        stage.trail = stage.from.carry().map(trail);
    }

    /// If a person's route is blocked, finds what would get through, and adds that to the reason.
    fn remedy(
        &self,
        mut router: Router,
        stages: &mut [RouteStage],
        control: &Control,
    ) -> Result<Remedy, Refusal> {
        let chose_a_plan = stages.len() > self.given.len() + 1;
        let Some(reason) = stages.last_mut().and_then(|last| last.reason.as_mut()) else {
            return Ok(Remedy::default());
        };
        let (is_too_slow, speed) =
            (reason.code == Cause::TooSlow, self.from.carry().map(|it| it.speed));
        let Player::Cues { objective, widen, person } = self.player else {
            if is_too_slow && speed > Some(Speed::Low) {
                reason.detail += "; speed=low leaves more time";
            }
            return Ok(Remedy::default());
        };
        let gets_through = |pace, speed: Option<Speed>| {
            let changed =
                self.from.carry().zip(speed).map(|(carry, speed)| Carry { speed, ..carry });
            let start = changed.map_or(self.from, State::from);
            router.set_player(Player::Cues { objective, widen, person: Person { pace, ..person } });
            let starts = self.menu_count.and(start.carry()).map(MenuStarts::of);
            let stages =
                router.stages(start, self.menu_count.zip(starts.as_ref()), None, control)?;
            Ok::<_, Refusal>(stages.iter().all(RouteStage::is_cleared))
        };
        let remedy = Remedy::find(person.pace, speed, gets_through)?;
        reason.detail += &match remedy.words() {
            Some(words) => format!("; with {words} the route gets through"),
            // With a faster cursor, steering might also have avoided a dead board.
            None if is_too_slow || chose_a_plan && person.tap > 1 => {
                "; no pace is fast enough, so try a smaller tap".to_owned()
            }
            None => "; no pace is fast enough".to_owned(),
        };
        Ok(remedy)
    }
}

impl Search<SafeTable> for Run {
    type Answer = Route;

    fn run(&self, table: &SafeTable, control: &Control) -> Result<Route, Refusal> {
        let Self { from, menu_count, player, .. } = *self;
        // A route gets 2.5 times the effort's budget, or 4.5 times to steer an expert round.
        let halves = if player.is_steered() && self.last_round.is_expert() { 9 } else { 5 };
        control.set_budget(halves * budget(player.options().effort) / 2);
        let starts = menu_count.and(from.carry()).map(MenuStarts::of);
        let menu = menu_count.zip(starts.as_ref());
        let mut router =
            Router::new(player, &self.span, &self.given, from, table.clone(), control)?;
        let mut predictor = player.runner().map(Predictor::new);
        let mut forecast = predictor.as_mut().map(|predictor| Forecast::new(predictor, from));
        let mut stages = router.stages(from, menu, forecast.as_mut(), control)?;
        let remedy = self.remedy(router, &mut stages, control)?;
        let plan_window = menu.map(|(count, starts)| starts.plan_window(count, &stages));

        let other_boards = forecast.map(|it| it.other_boards).unwrap_or_default();
        if let Some((predictor, table)) = predictor.zip(table.clone()) {
            let mut advisor = Advisor::new(predictor, table);
            for (stage, others) in stages.iter_mut().zip(other_boards) {
                stage.backups = Some(backups(&mut advisor, others, control)?);
                self.add_median_play_and_trail(stage);
            }
        }
        Ok(Route { player, menu_count, stages, plan_window, remedy })
    }

    fn is_short(&self) -> bool {
        match self.player {
            Player::Safe { .. } => self.is_standard() && self.from.carry().is_some(),
            player => {
                player.needs_no_search()
                    && is_small(self.from.position().board(), player.options().effort)
            }
        }
    }

    fn heap_bytes(route: &Route) -> usize {
        route.heap_bytes()
    }
}
