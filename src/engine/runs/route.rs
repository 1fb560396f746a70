//! A way through several stages.

use std::cmp::Reverse;

use super::router::Router;
use super::stage::RouteStage;
use super::windows::{Neighbours, Window};
use super::{Departure, Steer, Style};
use crate::engine::Refusal;
use crate::engine::search::Search;
use crate::game::{Board, Carry, Evidence, Plan, Stage, State};
use crate::solver::Control;

/// A route's figures added up. Those that are optional need a complete route.
#[derive(Clone, Copy)]
pub struct Totals {
    /// The first stage that is not cleared.
    pub blocked_at: Option<Stage>,
    pub shifts: Option<u32>,
    pub frames: Option<u32>,
    pub max_pace: Option<u32>,
    pub cues: Option<u32>,
    pub evidence: Evidence,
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
    pub stages: Vec<RouteStage>,
    /// For a run from the menu.
    pub plan_window: Option<Window>,
    /// For a person's route that is blocked: a pace at which it is not.
    pub workable_pace: Option<u32>,
}

impl Route {
    pub fn totals(&self) -> Totals {
        let stages = || self.stages.iter();
        let blocked_at = stages().find(|it| !it.is_cleared).map(|it| it.from.stage);
        let sum = |figure: fn(&RouteStage) -> u32| {
            blocked_at.is_none().then(|| stages().map(figure).sum())
        };
        let cues = self.style.cued().and(sum(|stage| stage.cues().len() as u32));
        Totals {
            blocked_at,
            shifts: sum(|stage| stage.shifts),
            frames: sum(|stage| stage.frames),
            max_pace: stages().map(|stage| stage.max_pace).min().flatten(),
            cues,
            evidence: stages().map(|it| it.from.evidence).fold(Evidence::Measured, Ord::min),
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
        let plans = self.stages.iter().flat_map(|stage| [stage.plan.as_ref(), stage.played_plan()]);
        // A plan that was given is in the key too, and one that is paced is not.
        let plan_bytes: usize = plans.flatten().map(|plan| size_of_val(plan.actions())).sum();
        self.stages.len() * size_of::<RouteStage>() + plan_bytes
    }
}

/// A run to route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    from: Departure,
    style: Style,
    /// The runner's own plans for the first stages.
    given: Vec<Plan>,
    span: Vec<Stage>,
}

impl Run {
    pub fn new(from: Departure, style: Style, given: Vec<Plan>) -> Result<Self, Refusal> {
        let span = style.stages_from(from.stage)?;
        if given.len() > span.len() {
            return Err(Refusal::TooManyPlans { given: given.len(), stages: span.len() });
        }
        Ok(Self { from, style, given, span })
    }

    /// Whether its route is a few look-ups in the book, and no search.
    pub fn is_plain(&self) -> bool {
        let Style { steer, widen, uses_incoming, .. } = self.style;
        steer == Steer::None
            && widen <= 1
            && !uses_incoming
            && matches!(self.from.state, State::Start(_))
    }
}

impl Search for Run {
    type Answer = Route;

    fn run(&self, control: &Control) -> Result<Route, Refusal> {
        let (from, style) = (self.from, self.style);
        let neighbours = match from.state {
            State::Start(carry) if from.menu_count.is_some() => Some(Neighbours::of(carry)),
            _ => None,
        };
        let mut router =
            Router::new(style, &self.span, &self.given, from.state, neighbours.as_ref(), control)?;
        let mut stages = router.stages(from, control)?;

        // Slow steps may also be what keeps a route from going round a dead board.
        let could_steer = stages.len() > self.given.len() + 1 && style.person.tap > 1;
        let mut workable_pace = None;
        if let Some(last) = stages.last_mut().filter(|_| style.steer == Steer::Cues)
            && let Some(reason) = &mut last.reason
        {
            workable_pace = router.workable_pace(from, control)?;
            reason.detail += &match workable_pace {
                Some(pace) => format!("; with pace={pace} the route gets through"),
                None if reason.code == "too_slow" || could_steer => {
                    "; no pace gets through, so try a lower tap".to_owned()
                }
                None => "; no pace gets through".to_owned(),
            };
        }
        let window = |(count, it): (u8, Neighbours)| it.plan_window(count, &stages);
        let plan_window = from.menu_count.zip(neighbours).map(window);
        Ok(Route { style, stages, plan_window, workable_pace })
    }

    fn heap_bytes(route: &Route) -> usize {
        route.heap_bytes()
    }
}
