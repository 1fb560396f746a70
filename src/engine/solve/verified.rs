//! A solver's plan, replayed on its real stage, and what can still be claimed for it there.

use crate::game::{EventKind, Outcome, Plan, Play, Transcript};
use crate::solver::{Objective, Reason, Solution, Verdict};

/// Why there is no plan.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// A stable name for the cause.
    pub code: &'static str,
    /// The cause in words.
    pub detail: String,
}

impl Obstacle {
    /// The bare board has a plan, but a line lands before it ends.
    pub const SPOILT: &str = "spoilt_by_landing";
}

impl From<Reason> for Obstacle {
    fn from(reason: Reason) -> Self {
        Self { code: reason.code(), detail: reason.to_string() }
    }
}

/// A plan that clears its stage.
#[derive(Clone)]
pub struct Clearing {
    pub plan: Plan,
    pub transcript: Transcript,
}

impl Clearing {
    pub fn of(start: &Play, plan: &Plan) -> Option<Self> {
        let transcript = start.transcribe(plan).ok()?;
        (transcript.end.outcome() == Outcome::Cleared)
            .then(|| Self { plan: plan.clone(), transcript })
    }

    /// The same, if no line lands once the plan has begun.
    pub fn undisturbed(start: &Play, plan: &Plan) -> Option<Self> {
        Self::of(start, plan).filter(|it| !it.has_landing())
    }

    /// A line that lands while a kept command waits to run is no plan's doing.
    fn has_landing(&self) -> bool {
        let mut landings = self.transcript.events.iter().filter(|it| it.kind != EventKind::Drawn);
        landings.any(|event| event.frame >= self.transcript.start.ready().frames())
    }

    pub fn rank(&self, objective: Objective) -> (u32, u32) {
        objective.rank(self.transcript.end.shifts(), self.transcript.end.frames())
    }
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
        let (verdict, reason) = match plan.as_ref().map(|it| (it, Clearing::undisturbed(start, it)))
        {
            Some((_, Some(clearing))) => return Self::clearing(clearing, objective, lower_bound),
            Some((spoilt, None)) => {
                let detail = format!("new cookies land before the best plan, {spoilt}, ends");
                (Verdict::Unknown, Some(Obstacle { code: Obstacle::SPOILT, detail }))
            }
            None => (verdict, reason.map(Obstacle::from)),
        };
        let transcript = start.transcribe(&Plan::default()).expect("the empty plan always plays");
        Self { verdict, plan: None, lower_bound, reason, book: None, objective, transcript }
    }

    /// A line that fires puts a command off by a frame, so a plan that is optimal on the bare board
    /// may miss its `bound`. A bound says nothing of a plan in which a line lands.
    pub fn clearing(clearing: Clearing, objective: Objective, bound: Option<u32>) -> Self {
        let lower_bound = bound.filter(|_| !clearing.has_landing());
        let is_proved = lower_bound == Some(clearing.rank(objective).0);
        Self {
            verdict: if is_proved { Verdict::Optimal } else { Verdict::BestKnown },
            plan: Some(clearing.plan),
            lower_bound,
            reason: None,
            book: None,
            objective,
            transcript: clearing.transcript,
        }
    }

    /// What the objective counts, then what breaks its ties; `None` with no plan.
    pub fn rank(&self) -> Option<(u32, u32)> {
        let end = &self.transcript.end;
        self.plan.as_ref().map(|_| self.objective.rank(end.shifts(), end.frames()))
    }

    /// Takes `rival` in place of its own plan, if that is worse or there is none.
    pub fn consider(&mut self, rival: Clearing) {
        if self.rank().is_none_or(|rank| rival.rank(self.objective) < rank) {
            *self = Self::clearing(rival, self.objective, self.lower_bound);
        }
    }

    /// Roughly the memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        let Transcript { steps, events, .. } = &self.transcript;
        // As much again for each step's clears, presses and place in the plan.
        2 * size_of_val(&steps[..]) + size_of_val(&events[..])
    }
}
