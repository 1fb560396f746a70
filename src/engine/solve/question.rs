//! Which plan is best from a position?

use super::bare::{self, Sourced};
use super::verified::{Clearing, Obstacle, Verified};
use crate::book::Book;
use crate::engine::Refusal;
use crate::game::{Action, Deal, Outcome, Plan, Play, Position};
use crate::incoming;
use crate::solver::{Control, Effort, Objective, Request, Verdict};

/// Whether a plan may let new cookies land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IncomingPolicy {
    #[default]
    Avoid,
    Use,
}

impl IncomingPolicy {
    pub fn name(self) -> &'static str {
        ["avoid", "use"][self as usize]
    }
}

/// All that the best plan depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub position: Position,
    pub objective: Objective,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
    /// A plan that the caller already has.
    pub known: Option<Plan>,
    /// How many different plans to list.
    pub alternatives: Option<usize>,
}

impl Question {
    pub fn new(position: Position, objective: Objective) -> Self {
        let (effort, incoming) = Default::default();
        Self { position, objective, effort, incoming, known: None, alternatives: None }
    }

    pub(super) fn start(&self) -> Play {
        self.position.into()
    }

    pub(super) fn known_clearing(&self) -> Option<Clearing> {
        Clearing::of(&self.start(), self.known.as_ref()?)
    }

    pub(super) fn request(&self, ready: &Play, objective: Objective) -> Request {
        let mut request = bare::request(ready, objective, self.effort);
        request.known_plan = self.known.clone();
        request
    }

    /// The best plan that the question allows.
    pub fn best(&self, control: &Control) -> Result<Verified, Refusal> {
        let best = self.best_by_shifts_alone(|request| Sourced::find(request, control))?;
        self.through_incoming(best, control)
    }

    /// The best plan that lets no line land, or else the known one, with `solve` for bare boards.
    pub fn best_by_shifts_alone<E>(
        &self,
        mut solve: impl FnMut(&Request) -> Result<Sourced, E>,
    ) -> Result<Verified, E> {
        let (start, objective) = (self.start(), self.objective);
        let ready = start.ready();
        let Sourced { mut solution, book } = solve(&self.request(&ready, objective))?;
        if ready.outcome() == Outcome::Cleared {
            solution.plan = Some(wait_for_kept_command(&start));
        }
        let was_found = solution.plan.is_some();
        let mut best = Verified::replayed(&start, &ready, objective, solution);
        best.book = book;

        if was_found && best.plan.is_none() {
            // The timers stand still during clears, so a slower plan may be the one in time.
            let other = Objective::ALL[1 - objective as usize];
            let other = solve(&self.request(&ready, other))?.solution.plan;
            let spares = other.iter().chain(Book::shipped().plans(ready.board()));
            spares
                .filter_map(|plan| Clearing::undisturbed(&start, plan))
                .for_each(|it| best.consider(it));
            best.book = book;
        }
        if let Some(known) = self.known_clearing() {
            best.consider(known);
        }
        Ok(best)
    }

    /// `best` as it is, unless lines may land. Then no bound holds, and a search may better it.
    pub(super) fn through_incoming(
        &self,
        mut best: Verified,
        control: &Control,
    ) -> Result<Verified, Refusal> {
        if self.incoming == IncomingPolicy::Avoid || self.position.stage().is_none() {
            return Ok(best);
        }
        let mut request = incoming::Request::new(self.position, self.objective);
        (request.effort, request.known_plan) = (self.effort, best.plan.clone());
        best.lower_bound = None;
        let found = incoming::solve(&request, control)?;
        if let Some(found) = found.and_then(|plan| Clearing::of(&self.start(), &plan)) {
            best.consider(found);
        }
        if best.plan.is_some() {
            best.verdict = Verdict::BestKnown;
        } else {
            let detail = "no plan was found through the incoming cookies within this effort; a \
                          greater one may find one, unless the stage is lost";
            best.reason = Some(Obstacle { code: "out_of_effort", detail: detail.to_owned() });
            (best.verdict, best.book) = (Verdict::Unknown, None);
        }
        Ok(best)
    }
}

/// The plan for a start that clears itself: empty, unless a kept command has yet to run.
fn wait_for_kept_command(start: &Play) -> Plan {
    // Each line may fire once more before it does.
    let waits = (0..=3).map(|frames| Plan::from_iter((frames > 0).then_some(Action::Wait(frames))));
    waits.into_iter().find(|plan| Clearing::of(start, plan).is_some()).unwrap_or_default()
}

impl Verified {
    /// What `solve` gives a dealt board. The book or a count of its cookies settles every one.
    pub fn of_deal(deal: &Deal, objective: Objective, control: &Control) -> Result<Self, Refusal> {
        Question::new(*deal.play().position(), objective).best(control)
    }
}
