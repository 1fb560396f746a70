//! A solver's plan, replayed on its real stage, and what can still be claimed for it there.

use super::obstacle::{Cause, Obstacle};
use crate::game::{Outcome, Plan, Play, Transcript};
use crate::solver::{Objective, Solution, TimedPlan, Verdict};

/// The transcript of `plan`, if it clears the stage.
pub fn clearing(start: &Play, plan: &Plan) -> Option<Transcript> {
    start.transcribe(plan).ok().filter(|it| it.end.outcome() == Outcome::Cleared)
}

/// The transcript of `plan`, if it clears the stage and no line lands once it has begun.
pub fn without_landing(start: &Play, plan: &Plan) -> Option<Transcript> {
    clearing(start, plan).filter(|it| !has_landing(it))
}

/// Whether a line lands during the plan, not counting one that lands before a kept command runs.
fn has_landing(Transcript { start, end, .. }: &Transcript) -> bool {
    end.landings() > 0 && end.landings() > start.ready().landings()
}

/// A sort key for a play: the objective's unit, and then the other unit.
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
    /// The transcript of the plan, or of the empty plan if there is none.
    pub transcript: Transcript,
}

impl Verified {
    /// Replays `solution` from `start`. It solves the bare board of `ready`, which is `start.ready()`.
    pub fn replayed(start: &Play, ready: &Play, objective: Objective, solution: Solution) -> Self {
        let Solution { verdict, plan, lower_bound, reason, .. } = solution;
        let spent = objective.rank(ready.shifts(), ready.frames()).0;
        let lower_bound = lower_bound.map(|bound| bound + spent);
        let (verdict, reason) = match plan.as_ref().map(|it| (it, without_landing(start, it))) {
            Some((_, Some(played))) => return Self::cleared(played, objective, lower_bound),
            Some((plan, None)) => {
                let detail = format!("new cookies land before the best plan, {plan}, ends");
                (Verdict::Unknown, Some(Obstacle { code: Cause::SpoiltByLanding, detail }))
            }
            None => (verdict, reason.map(Obstacle::from)),
        };
        Self { verdict, lower_bound, ..Self::unknown(start, objective, reason) }
    }

    /// The result when no plan was found.
    pub fn unknown(start: &Play, objective: Objective, reason: Option<Obstacle>) -> Self {
        let transcript = start.transcribe(&Plan::default()).expect("the empty plan always plays");
        let (verdict, plan, lower_bound, book) = (Verdict::Unknown, None, None, None);
        Self { verdict, plan, lower_bound, reason, book, objective, transcript }
    }

    /// The result of a play that clears the stage. A firing delays a command by a frame, so a plan
    /// that is optimal on the bare board may miss its `bound`. No bound applies if a line lands.
    pub fn cleared(transcript: Transcript, objective: Objective, bound: Option<u32>) -> Self {
        let lower_bound = bound.filter(|_| !has_landing(&transcript));
        let is_proved = lower_bound == Some(rank(&transcript, objective).0);
        let verdict = if is_proved { Verdict::Optimal } else { Verdict::BestKnown };
        let plan = Some(transcript.plan());
        Self { verdict, plan, lower_bound, reason: None, book: None, objective, transcript }
    }

    /// The plan's sort key: the objective's unit, and then the other. `None` with no plan.
    pub fn rank(&self) -> Option<(u32, u32)> {
        self.plan.as_ref().map(|_| rank(&self.transcript, self.objective))
    }

    pub fn timed_plan(&self) -> Option<TimedPlan> {
        let end = &self.transcript.end;
        Some(TimedPlan { shifts: end.shifts(), frames: end.frames(), plan: self.plan.clone()? })
    }

    /// Whether a better plan may exist.
    pub fn may_improve(&self) -> bool {
        matches!(self.verdict, Verdict::BestKnown | Verdict::Unknown)
    }

    /// [Considers](Self::consider) another answer's plan, if it has one.
    pub fn consider_answer(&mut self, other: Self) {
        if other.plan.is_some() {
            self.consider(other.transcript);
        }
    }

    /// Replaces the plan by `rival`, if `rival` is better or there is no plan.
    pub fn consider(&mut self, rival: Transcript) {
        if self.rank().is_none_or(|own| rank(&rival, self.objective) < own) {
            *self = Self::cleared(rival, self.objective, self.lower_bound);
        }
    }

    /// Roughly the memory that this holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        let Transcript { steps, events, .. } = &self.transcript;
        // The steps count twice, to allow for their clears, their presses and the plan.
        2 * size_of_val(&steps[..]) + size_of_val(&events[..])
    }
}
