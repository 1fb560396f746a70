//! One stage of a route.

use super::{Departure, Style};
use crate::engine::Refusal;
use crate::engine::solve::{IncomingPolicy, Obstacle, Question, Verified};
use crate::game::{Board, Carry, Outcome, Plan, Play, Transcript};
use crate::solver::{Control, Verdict};
use crate::steer::{Cue, Leg};

/// What a stage has beyond its plan when a person plays it.
#[derive(Clone)]
pub struct Pacing {
    pub cues: Vec<Cue>,
    /// The slowest play within their limits.
    pub paced_plan: Plan,
}

/// Where a stage starts, how it is played, and what comes of that.
#[derive(Clone)]
pub struct RouteStage {
    pub from: Departure,
    pub board: Board,
    /// `None` if none was found.
    pub plan: Option<Plan>,
    pub pacing: Option<Pacing>,
    /// Only for a plan that `solve` gives, played as it gives it.
    pub verdict: Option<Verdict>,
    /// Why the board is not cleared.
    pub reason: Option<Obstacle>,
    pub is_cleared: bool,
    pub shifts: u32,
    pub frames: u32,
    pub spare_frames: Option<u32>,
    pub max_pace: Option<u32>,
    pub next: Option<Carry>,
}

/// A stage of a route that is about to be played.
pub(super) struct Upcoming<'a> {
    pub from: Departure,
    pub style: &'a Style,
}

impl RouteStage {
    /// The actions that the stage's figures are for.
    pub fn played_plan(&self) -> Option<&Plan> {
        self.pacing.as_ref().map(|pacing| &pacing.paced_plan).or(self.plan.as_ref())
    }

    pub fn cues(&self) -> &[Cue] {
        self.pacing.as_ref().map_or(&[], |pacing| &pacing.cues)
    }
}

impl Upcoming<'_> {
    fn start(&self) -> Play {
        self.from.state.play()
    }

    fn transcribe(&self, plan: &Plan) -> Result<Transcript, Refusal> {
        let refuse = |error| Refusal::GivenPlan { stage: self.from.stage, error };
        self.start().transcribe(plan).map_err(refuse)
    }

    fn played(&self, plan: Option<Plan>, transcript: &Transcript) -> RouteStage {
        let end = &transcript.end;
        RouteStage {
            from: self.from,
            board: *transcript.start.board(),
            plan,
            pacing: None,
            verdict: None,
            reason: None,
            is_cleared: end.outcome() == Outcome::Cleared,
            shifts: end.shifts(),
            frames: end.frames(),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace_with_tap(self.style.person.tap),
            next: end.next(),
        }
    }

    /// Plays `plan` exactly as it is.
    pub fn given(&self, plan: &Plan) -> Result<RouteStage, Refusal> {
        let transcript = self.transcribe(plan)?;
        let played = self.played(Some(plan.clone()), &transcript);
        let detail = match transcript.end.outcome() {
            Outcome::Cleared => return Ok(played),
            Outcome::Unfinished => format!("the given plan leaves {}", transcript.end.board()),
            Outcome::GameOver => "the given plan ends in a game over".to_owned(),
        };
        Ok(RouteStage { reason: Some(Obstacle { code: "plan_does_not_clear", detail }), ..played })
    }

    fn best(&self, incoming: IncomingPolicy, control: &Control) -> Result<Verified, Refusal> {
        let question = Question::new(self.from.state.position(), self.style.objective);
        Question { incoming, ..question }.best(control)
    }

    fn verified(&self, best: Verified) -> RouteStage {
        let played = self.played(best.plan, &best.transcript);
        RouteStage { verdict: Some(best.verdict), reason: best.reason, ..played }
    }

    /// Plays what `solve` gives, through incoming cookies only if shifts alone have no plan.
    pub fn solved(&self, control: &Control) -> Result<RouteStage, Refusal> {
        let best = self.best(IncomingPolicy::Avoid, control)?;
        let waits = best.plan.is_none() && self.style.uses_incoming;
        Ok(self.verified(if waits { self.best(IncomingPolicy::Use, control)? } else { best }))
    }

    /// Plays what steering chose.
    pub fn steered(&self, leg: &Leg, control: &Control) -> Result<RouteStage, Refusal> {
        let paced =
            self.style.cued().and_then(|it| it.paced_plan(&self.start(), &leg.plan, &leg.cues));
        let Some(paced_plan) = paced else {
            let best = self.best(IncomingPolicy::Avoid, control)?;
            let is_best = best.plan.as_ref() == Some(&leg.plan);
            return if is_best { Ok(self.verified(best)) } else { self.given(&leg.plan) };
        };
        let played = self.played(Some(leg.plan.clone()), &self.transcribe(&paced_plan)?);
        let unpaced = leg.cues.is_empty().then(|| self.transcribe(&leg.plan)).transpose()?;
        Ok(RouteStage {
            pacing: Some(Pacing { cues: leg.cues.clone(), paced_plan }),
            max_pace: unpaced.and_then(|it| it.max_pace_with_tap(self.style.person.tap)),
            ..played
        })
    }

    /// The stage at which a person's route ends, with `own_plan` if they gave one for it.
    pub fn unreached(
        &self,
        own_plan: Option<&Plan>,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let perfect = own_plan.map_or_else(|| self.solved(control), |plan| self.given(plan))?;
        // A kept shift may clear the board with no help.
        if !perfect.is_cleared || perfect.plan == Some(Plan::default()) {
            return Ok(perfect);
        }
        let detail = format!(
            "no way was found to clear this board at pace={} and tap={} before new cookies land, or \
             come with no cue",
            self.style.person.pace, self.style.person.tap
        );
        let unplayed = self.played(None, &self.transcribe(&Plan::default())?);
        Ok(RouteStage { reason: Some(Obstacle { code: "too_slow", detail }), ..unplayed })
    }
}
