//! A solver's plan, replayed on its real stage, and what can still be claimed for it there.

use super::obstacle::{Cause, Obstacle};
use crate::game::{Outcome, Plan, Play, Transcript};
use crate::solver::{Objective, Solution, Verdict};

/// The record of `plan`, if it clears the stage.
pub fn clearing(start: &Play, plan: &Plan) -> Option<Transcript> {
    start.transcribe(plan).ok().filter(|it| it.end.outcome() == Outcome::Cleared)
}

/// The same, if no line lands once the plan has begun.
pub fn undisturbed(start: &Play, plan: &Plan) -> Option<Transcript> {
    clearing(start, plan).filter(|it| !has_landing(it))
}

/// A line that lands while a kept command waits to run is no plan's doing.
fn has_landing(Transcript { start, end, .. }: &Transcript) -> bool {
    end.landings() > 0 && end.landings() > start.ready().landings()
}

/// What `objective` counts of it, then what breaks ties.
pub fn rank(transcript: &Transcript, objective: Objective) -> (u32, u32) {
    objective.rank(transcript.end.shifts(), transcript.end.frames())
}

/// A solution that has been played on its real stage, timers and all.
#[derive(Clone)]
pub struct Verified {
    pub verdict: Verdict,
    pub plan: Option<Plan>,
    pub lower_bound: Option<u32>,
    pub reason: Option<Obstacle>,
    pub book: Option<&'static str>,
    pub objective: Objective,
    /// Of the plan, or of the empty plan if there is none.
    pub transcript: Transcript,
}

impl Verified {
    /// `solution` is for the bare board of `ready`, which `start` comes to by itself.
    pub fn replayed(start: &Play, ready: &Play, objective: Objective, solution: Solution) -> Self {
        let Solution { verdict, plan, lower_bound, reason, .. } = solution;
        let spent = objective.rank(ready.shifts(), ready.frames()).0;
        let lower_bound = lower_bound.map(|bound| bound + spent);
        let (verdict, reason) = match plan.as_ref().map(|it| (it, undisturbed(start, it))) {
            Some((_, Some(played))) => return Self::cleared(played, objective, lower_bound),
            Some((spoilt, None)) => {
                let detail = format!("new cookies land before the best plan, {spoilt}, ends");
                (Verdict::Unknown, Some(Obstacle { code: Cause::SpoiltByLanding, detail }))
            }
            None => (verdict, reason.map(Obstacle::from)),
        };
        let transcript = start.transcribe(&Plan::default()).expect("the empty plan always plays");
        Self { verdict, plan: None, lower_bound, reason, book: None, objective, transcript }
    }

    /// A line that fires puts a command off by a frame, so a plan that is optimal on the bare board
    /// may miss its `bound`. A bound says nothing of a plan in which a line lands.
    pub fn cleared(transcript: Transcript, objective: Objective, bound: Option<u32>) -> Self {
        let lower_bound = bound.filter(|_| !has_landing(&transcript));
        let is_proved = lower_bound == Some(rank(&transcript, objective).0);
        Self {
            verdict: if is_proved { Verdict::Optimal } else { Verdict::BestKnown },
            plan: Some(transcript.plan()),
            lower_bound,
            reason: None,
            book: None,
            objective,
            transcript,
        }
    }

    /// What the objective counts, then what breaks its ties; `None` with no plan.
    pub fn rank(&self) -> Option<(u32, u32)> {
        self.plan.as_ref().map(|_| rank(&self.transcript, self.objective))
    }

    /// Whether a better plan may exist.
    pub fn is_open(&self) -> bool {
        matches!(self.verdict, Verdict::BestKnown | Verdict::Unknown)
    }

    /// [Considers](Self::consider) another answer's plan, if it has one.
    pub fn take_in(&mut self, other: Self) {
        if other.plan.is_some() {
            self.consider(other.transcript);
        }
    }

    /// Takes `rival` in place of its own plan, if that is worse or there is none.
    pub fn consider(&mut self, rival: Transcript) {
        if self.rank().is_none_or(|own| rank(&rival, self.objective) < own) {
            *self = Self::cleared(rival, self.objective, self.lower_bound);
        }
    }

    /// Roughly the memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        let Transcript { steps, events, .. } = &self.transcript;
        // As much again for each step's clears, presses and place in the plan.
        2 * size_of_val(&steps[..]) + size_of_val(&events[..])
    }
}
