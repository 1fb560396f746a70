//! A plan through incoming cookies that a person can play.

use super::bare::Sourced;
use super::obstacle::{Cause, Obstacle};
use super::question::Question;
use super::verified::{Verified, clearing};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::remedy::Remedy;
use crate::engine::search::allowance;
use crate::game::{Action, Plan, Position, Speed};
use crate::incoming::by_hand::{Found, Request};
use crate::people::{CuedPlan, Person};
use crate::solver::{Control, Effort, Verdict};

/// The uneven timings at which a plan is tried, and as many again for its `holds`.
const TRIALS: u32 = 1_000;

/// What an answer for a person has beyond its slowest play.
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
        let is_shifts =
            |plan: &&Plan| plan.actions().iter().all(|it| matches!(it, Action::Shift(_)));
        let known =
            Book::shipped().plans(start.ready().board()).chain(&plain.plan).filter(is_shifts);
        let known = Vec::from_iter(known.cloned().chain([Plan::default()]).map(CuedPlan::from));

        let request = Request { start, person, objective, effort, trials: TRIALS };
        control.allow(allowance(effort) * 3 / 2);
        let found = request.solve(known.clone(), control)?;
        let slowest =
            found.as_ref().and_then(|it| clearing(&start, &person.paced_plan(&start, &it.cued)?));
        if let Some((found, transcript)) = found.zip(slowest) {
            let plan = Some(found.cued.plan.clone());
            let (verdict, lower_bound, reason, book) = (Verdict::BestKnown, None, None, None);
            let best = Verified { verdict, plan, lower_bound, reason, book, objective, transcript };
            return Ok((best, ByHand::Found(found)));
        }

        control.allow(allowance(Effort::Quick) / 3);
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
                "no pace or speed was found that would do, so try a lower tap or no pace".to_owned()
            }
        };
        let Person { pace, tap } = person;
        let at = if effort < Effort::Deep { ", though a greater effort may find one" } else { "" };
        let detail =
            format!("no plan was found that holds at pace={pace} and tap={tap}{at}; {advice}");
        let reason = Some(Obstacle { code: Cause::TooSlow, detail });
        let transcript = start.transcribe(&Plan::default())?;
        let (verdict, plan, lower_bound, book) = (Verdict::Unknown, None, None, None);
        let none = Verified { verdict, plan, lower_bound, reason, book, objective, transcript };
        Ok((none, ByHand::TooSlow(remedy)))
    }
}
