//! A way through several stages.

use std::cmp::Reverse;

use super::chances::{self, MaybeOutlook};
use super::router::Router;
use super::stage::RouteStage;
use super::windows::{Neighbours, Window};
use super::{Steer, Style};
use crate::engine::Refusal;
use crate::engine::remedy::Remedy;
use crate::engine::search::{Informed, Key, Search, allowance, is_small};
use crate::engine::solve::Cause;
use crate::game::{Board, Carry, Evidence, Plan, Speed, Stage, State};
use crate::solver::Control;
use crate::steer::safe::{Forecaster, Guide, Terms};
use crate::trail::Trail;

/// A route's figures added up. Those that are optional need a complete route.
#[derive(Clone, Copy)]
pub struct Totals {
    /// The first stage that is not cleared.
    pub blocked_at: Option<Stage>,
    pub shifts: Option<u32>,
    pub frames: Option<u32>,
    pub last_press: Option<u32>,
    pub max_pace: Option<u32>,
    pub cues: Option<u32>,
    pub evidence: Evidence,
    /// By hand: that a run keeps to the route to its end.
    pub chance: Option<f32>,
}

/// A board to learn, whatever its kinds, and a plan that the route has for it.
pub struct Lesson<'a> {
    pub pattern: Board,
    pub plan: &'a Plan,
    pub stages: usize,
}

/// A run, stage by stage. A blocked one ends with the board that is not cleared.
pub struct Route {
    pub style: Style,
    /// The wait in the menu that leads to its first stage, if it starts there.
    pub menu_count: Option<u8>,
    pub stages: Vec<RouteStage>,
    /// For a run from the menu.
    pub plan_window: Option<Window>,
    /// For a person's route that is blocked: what would do.
    pub remedy: Remedy,
}

impl Route {
    pub fn totals(&self) -> Totals {
        let stages = || self.stages.iter();
        let blocked_at = stages().find(|it| !it.is_cleared).map(|it| it.from.stage());
        let sum = |figure: fn(&RouteStage) -> u32| {
            blocked_at.is_none().then(|| stages().map(figure).sum())
        };
        let cues = sum(|stage| stage.cues().len() as u32).filter(|_| self.style.steer.is_by_hand());
        // A kept shift or a landing may end a stage with no press.
        let free_frames = stages().rev().try_fold(0, |free, stage| match stage.free_frames {
            Some(own) => Err(free + own),
            None => Ok(free + stage.frames),
        });
        Totals {
            blocked_at,
            last_press: sum(|stage| stage.frames)
                .zip(free_frames.err())
                .map(|(all, free)| all - free),
            shifts: sum(|stage| stage.shifts),
            frames: sum(|stage| stage.frames),
            max_pace: stages().map(|stage| stage.max_pace).min().flatten(),
            cues,
            evidence: stages().map(|it| it.from.evidence()).fold(Evidence::Measured, Ord::min),
            chance: stages().map(|stage| stage.chance).product(),
        }
    }

    /// What the stage after the last one starts from.
    pub fn next(&self) -> Option<Carry> {
        self.stages.last()?.next
    }

    /// Those of the cleared stages: the most frequent first, then the soonest.
    pub fn lessons(&self) -> Vec<Lesson<'_>> {
        let mut lessons: Vec<Lesson> = Vec::new();
        for stage in self.stages.iter().filter(|stage| stage.is_cleared) {
            let (pattern, Some(plan)) = (stage.board.canonical(), &stage.plan) else { continue };
            match lessons.iter_mut().find(|it| it.pattern == pattern && it.plan == plan) {
                Some(lesson) => lesson.stages += 1,
                None => lessons.push(Lesson { pattern, plan, stages: 1 }),
            }
        }
        lessons.sort_by_key(|lesson| Reverse(lesson.stages));
        lessons
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.stages.iter().map(|stage| size_of_val(stage) + stage.heap_bytes()).sum()
    }
}

/// A run to route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    from: State,
    menu_count: Option<u8>,
    style: Style,
    /// The runner's own plans for the first stages.
    given: Vec<Plan>,
    span: Vec<Stage>,
}

impl Run {
    pub fn new(
        from: State,
        menu_count: Option<u8>,
        style: Style,
        given: Vec<Plan>,
    ) -> Result<Self, Refusal> {
        let span = style.stages_from(from.stage())?;
        if given.len() > span.len() {
            return Err(Refusal::TooManyPlans { given: given.len(), stages: span.len() });
        }
        Ok(Self { from, menu_count, style, given, span })
    }

    /// Whether its route is a few look-ups in the book, and no search.
    pub fn is_plain(&self) -> bool {
        self.style.is_plain() && matches!(self.from, State::Start(_))
    }

    pub fn terms(&self) -> Option<Terms> {
        self.style.terms(&self.from.position())
    }

    /// Lets a stage of a safe sheet be watched, and be followed from.
    fn add_ways_to_play(&self, stage: &mut RouteStage) {
        let Style { runner, last_round, .. } = self.style;
        let usual = stage.cued().and_then(|cued| runner.usual_plan(&stage.from.play(), &cued));
        stage.pacing.iter_mut().for_each(|pacing| pacing.paced_plan = usual.clone());
        if let State::Start(carry) = stage.from {
            // A trail names its sheet by the count alone.
            let is_usual = self.given.is_empty() && self.style.widen <= 1;
            let sheet =
                self.menu_count.filter(|_| is_usual).map(|it| (self.from.stage().round(), it));
            stage.trail =
                Some(Trail { runner, last_round, sheet, starts: vec![(carry, u16::MAX)] });
        }
    }

    /// Adds what would do to the reason why a route by hand is blocked.
    fn remedy(
        &self,
        mut router: Router,
        stages: &mut [RouteStage],
        control: &Control,
    ) -> Result<Remedy, Refusal> {
        let Self { from, menu_count, style, .. } = *self;
        // Slow steps may also be what keeps a route from going round a dead board.
        let could_steer = stages.len() > self.given.len() + 1 && style.person.tap > 1;
        let reason = stages.last_mut().and_then(|last| last.reason.as_mut());
        let Some(reason) = reason.filter(|_| style.steer.is_by_hand()) else {
            return Ok(Remedy::default());
        };
        let speed = if let State::Start(carry) = from { Some(carry.speed) } else { None };
        if style.steer == Steer::Safe {
            if reason.code == Cause::TooSlow && speed > Some(Speed::Low) {
                reason.detail += "; speed=low leaves more time";
            }
            return Ok(Remedy::default());
        }
        let works = |pace, speed| router.gets_through((from, menu_count), pace, speed, control);
        let remedy = Remedy::find(style.person.pace, speed, works)?;
        reason.detail += &match remedy.words() {
            Some(words) => format!("; with {words} the route gets through"),
            None if reason.code == Cause::TooSlow || could_steer => {
                "; no pace gets through, so try a lower tap".to_owned()
            }
            None => "; no pace gets through".to_owned(),
        };
        Ok(remedy)
    }
}

impl Search for Informed<Run, MaybeOutlook> {
    type Answer = Route;

    fn key(&self) -> Key {
        Key::of(&self.0)
    }

    fn run(&self, control: &Control) -> Result<Route, Refusal> {
        let Self(run @ Run { from, menu_count, style, span, given }, outlook) = self;
        // Steering an expert round is one even search, which seldom comes near this.
        let halves = if style.steer == Steer::Hurry && span[0].round().is_expert() { 9 } else { 5 };
        control.allow(halves * allowance(style.effort) / 2);
        let neighbours = menu_count.and_then(|_| Neighbours::around(*from));
        let press = menu_count.zip(neighbours.as_ref());
        let mut router = Router::new(*style, span, given, *from, outlook.clone(), control)?;
        let mut stages = router.stages(*from, press, control)?;
        let remedy = run.remedy(router, &mut stages, control)?;
        let plan_window = press.map(|(count, neighbours)| neighbours.plan_window(count, &stages));

        if let Some(mut guide) = outlook.clone().map(Guide::new) {
            let strays = chances::forecast(&mut guide.forecaster, &mut stages, true);
            for (stage, strays) in stages.iter_mut().zip(strays) {
                stage.backups = Some(chances::backups(&mut guide, strays, control)?);
                run.add_ways_to_play(stage);
            }
        } else if style.steer == Steer::Cues {
            chances::forecast(&mut Forecaster::new(style.runner), &mut stages, false);
        }
        Ok(Route { style: *style, menu_count: *menu_count, stages, plan_window, remedy })
    }

    fn is_short(&self) -> bool {
        let Run { from, style, given, .. } = &self.0;
        match style.steer {
            Steer::Safe => style.widen <= 1 && given.is_empty() && matches!(from, State::Start(_)),
            _ => style.is_plain() && is_small(from.position().board(), style.effort),
        }
    }

    fn heap_bytes(route: &Route) -> usize {
        route.heap_bytes()
    }
}
