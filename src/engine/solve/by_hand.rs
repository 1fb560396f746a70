//! Finds a plan that lets incoming lines land, and that a person can play.

use super::bare::Sourced;
use super::obstacle::{Cause, Obstacle};
use super::question::Question;
use super::verified::{Verified, clearing};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::remedy::Remedy;
use crate::engine::search::budget;
use crate::game::{Plan, Position, Speed};
use crate::incoming::by_hand::{Found, Request};
use crate::people::{CuedPlan, Person};
use crate::solver::{Control, Effort};

/// The random timings that a plan is tested at. As many fresh ones then measure its chance.
const TRIALS: u32 = 1_000;

/// The result of a search for a person: a plan with its cues, or what would work instead.
#[derive(Clone)]
pub enum ByHand {
    Found(Found),
    TooSlow(Remedy),
}

fn at_speed(mut position: Position, speed: Option<Speed>) -> Position {
    if let Some((incoming, speed)) = position.incoming.as_mut().zip(speed) {
        incoming.speed = speed;
    }
    position
}

impl Question {
    pub(super) fn by_hand(
        &self,
        person: Person,
        control: &Control,
    ) -> Result<(Verified, ByHand), Refusal> {
        let (start, objective, effort) = (self.start(), self.objective, self.effort);
        let plain = Self { effort: Effort::Quick, ..self.clone() };
        let plain = plain.best_by_shifts_alone(|request| Sourced::find(request, control))?;
        let known = Book::shipped().plans(start.ready().board()).chain(&plain.plan);
        let known = known.filter(|plan| plan.is_shifts_alone());
        let known = Vec::from_iter(known.cloned().chain([Plan::default()]).map(CuedPlan::from));

        let request = Request { start, person, objective, effort, trials: TRIALS };
        control.set_budget(budget(effort) * 3 / 2);
        let found = request.solve(known.clone(), control)?;
        let slowest =
            found.as_ref().and_then(|it| clearing(&start, &person.paced_plan(&start, &it.cued)?));
        if let Some((found, transcript)) = found.zip(slowest) {
            let plan = Some(found.cued.plan.clone());
            let best = Verified { plan, ..Verified::cleared(transcript, objective, None) };
            return Ok((best, ByHand::Found(found)));
        }

        control.set_budget(budget(Effort::Quick) / 3);
        let works = |pace, speed| {
            let (start, person) =
                (at_speed(self.position, speed).into(), Person { pace, ..person });
            let request = Request { start, person, effort: Effort::Quick, ..request };
            request.solve(known.clone(), control).map(|found| found.is_some())
        };
        let speed = self.position.incoming.filter(|it| it.stage_frames == 0).map(|it| it.speed);
        let remedy = Remedy::find(person.pace, speed, works)?;
        let advice = match remedy.words() {
            Some(words) => format!("with {words} there is one"),
            None => {
                "no pace or speed was found that works, so try a smaller tap or no pace".to_owned()
            }
        };
        let Person { pace, tap } = person;
        let at = if effort < Effort::Deep { ", though a higher effort may find one" } else { "" };
        let detail =
            format!("no plan was found that works at pace={pace} and tap={tap}{at}; {advice}");
        let reason = Some(Obstacle { code: Cause::TooSlow, detail });
        Ok((Verified::unknown(&start, objective, reason), ByHand::TooSlow(remedy)))
    }
}
