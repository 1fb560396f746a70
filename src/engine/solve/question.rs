//! Which plan is best from a position?

use super::bare::{self, Sourced};
use super::last_press::LastPressCache;
use super::obstacle::Obstacle;
use super::until::Until;
use super::verified::{Verified, clearing, without_landing};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::search::budget;
use crate::game::{Deal, Outcome, Plan, Play, Position, Script, Transcript};
use crate::incoming;
use crate::people::Person;
use crate::solver::{Control, Effort, Objective, Reason, Request, Verdict};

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
    /// If the objective is frames: whether they count to the end of the stage, or to the last
    /// press.
    pub until: Until,
    /// A plan that the caller already has.
    pub known: Option<Plan>,
    /// How many different plans to list.
    pub alternatives: Option<usize>,
    /// The person who must be able to play the plan, if lines may land.
    pub person: Option<Person>,
}

impl Question {
    pub fn new(position: Position, objective: Objective) -> Self {
        let (effort, incoming, until) = Default::default();
        let (known, alternatives, person) = (None, None, None);
        Self { position, objective, effort, incoming, until, known, alternatives, person }
    }

    pub(super) fn start(&self) -> Play {
        self.position.into()
    }

    fn lines_may_land(&self) -> bool {
        self.incoming == IncomingPolicy::Use && self.position.stage().is_some()
    }

    pub(super) fn known_clearing(&self) -> Option<Transcript> {
        clearing(&self.start(), self.known.as_ref()?)
    }

    pub(super) fn request(&self, ready: &Play, objective: Objective) -> Request {
        let mut request = bare::request(ready, objective, self.effort);
        request.known_plan = self.known.clone();
        request
    }

    /// The best plan that the question allows.
    pub fn best(&self, control: &Control) -> Result<Verified, Refusal> {
        self.best_with(&mut LastPressCache::default(), control)
    }

    /// [`Self::best`], reusing the searches for a last press that are in `cache`.
    pub fn best_with(
        &self,
        cache: &mut LastPressCache,
        control: &Control,
    ) -> Result<Verified, Refusal> {
        let best = self.best_by_shifts_alone(|request| Sourced::find(request, control))?;
        let best = self.through_incoming(best, control)?;
        if self.until == Until::End {
            return Ok(best);
        }
        let best =
            cache.best(best, self.known_clearing(), self.lines_may_land(), self.effort, control)?;
        // The searches for a last press are not sure to do better at a higher effort.
        let Some(effort) = self.lower_effort() else { return Ok(best) };
        control.set_budget(budget(effort));
        let simpler = Self { effort, ..self.clone() }.best_with(cache, control)?;
        let rank = |it: &Verified| (it.plan.is_none(), self.until.rank(&it.transcript.end));
        Ok(if rank(&simpler) < rank(&best) { simpler } else { best })
    }

    /// The best plan that lets no line land, or else the known plan. `solve` solves a bare board.
    pub fn best_by_shifts_alone<E>(
        &self,
        mut solve: impl FnMut(&Request) -> Result<Sourced, E>,
    ) -> Result<Verified, E> {
        let mut best = self.replayed(&mut solve)?;
        // A plan that is better on the bare board may be worse with the timers. So it also solves
        // without the known plan, and then at each lower effort. Effort does not change the book's
        // answers, so those skip the lower efforts.
        let (mut simpler, mut is_from_book) = (self.simpler(), best.book.is_some());
        while let Some(question) =
            simpler.filter(|_| self.position.stage().is_some() && best.may_improve())
        {
            if is_from_book && question.effort != self.effort {
                break;
            }
            let other = question.replayed(&mut solve)?;
            (simpler, is_from_book) = (question.simpler(), other.book.is_some());
            best.consider_answer(other);
        }
        Ok(best)
    }

    /// The question without its known plan, or else at the next lower effort.
    fn simpler(&self) -> Option<Self> {
        let effort = if self.known.is_some() { self.effort } else { self.lower_effort()? };
        Some(Self { effort, known: None, ..*self })
    }

    fn lower_effort(&self) -> Option<Effort> {
        Effort::CAPPED.into_iter().rfind(|&effort| effort < self.effort)
    }

    fn replayed<E>(
        &self,
        solve: &mut impl FnMut(&Request) -> Result<Sourced, E>,
    ) -> Result<Verified, E> {
        let (start, objective) = (self.start(), self.objective);
        let ready = start.ready();
        let Sourced { mut solution, book } = solve(&self.request(&ready, objective))?;
        if ready.outcome() == Outcome::Cleared {
            solution.plan = Some(Script::ready(start).plan());
        }
        let was_found = solution.plan.is_some();
        let mut best = Verified::replayed(&start, &ready, objective, solution);
        best.book = book;

        if was_found && best.plan.is_none() {
            // The timers stand still during clears, so a longer plan may still end before a
            // landing.
            let other = Objective::ALL[1 - objective as usize];
            let other = solve(&self.request(&ready, other))?.solution.plan;
            let spares = other.iter().chain(Book::shipped().plans(ready.board()));
            spares
                .filter_map(|plan| without_landing(&start, plan))
                .for_each(|it| best.consider(it));
            best.book = book;
        }
        if let Some(known) = self.known_clearing() {
            best.consider(known);
        }
        Ok(best)
    }

    /// If lines may land, searches for a better plan than `best`, and removes its lower bound,
    /// which is valid only if no line lands.
    fn through_incoming(&self, mut best: Verified, control: &Control) -> Result<Verified, Refusal> {
        if !self.lines_may_land() {
            return Ok(best);
        }
        // The plan to beat affects the beams, so it must not depend on the effort or the known
        // plan. Otherwise more effort could give a worse answer.
        let simplest = Self { effort: Effort::Quick, known: None, ..*self };
        let to_beat = if simplest == *self {
            best.plan.clone()
        } else {
            simplest.replayed(&mut |request| Sourced::find(request, control))?.plan
        };
        let mut request = incoming::Request::new(self.position, self.objective);
        (request.effort, request.known_plan) = (self.effort, to_beat);
        best.lower_bound = None;
        let found = incoming::improve(&request, control)?;
        if let Some(found) = found.and_then(|plan| clearing(&self.start(), &plan)) {
            best.consider(found);
        }
        if best.plan.is_some() {
            best.verdict = Verdict::BestKnown;
        } else {
            let detail = "no plan was found at this effort, even by letting new cookies land; a \
                          higher effort may find one, unless the stage is lost";
            best.reason = Some(Obstacle { detail: detail.into(), ..Reason::OutOfEffort.into() });
            (best.verdict, best.book) = (Verdict::Unknown, None);
        }
        Ok(best)
    }
}

impl Verified {
    /// What `solve` gives a dealt board. No search is needed, since each is in the book or is dead.
    pub fn of_deal(deal: &Deal, objective: Objective, control: &Control) -> Result<Self, Refusal> {
        Question::new(*deal.play().position(), objective).best(control)
    }
}
