//! One stage of a route.

use super::chances::Backup;
use super::{Steer, Style};
use crate::engine::Refusal;
use crate::engine::search::allowance;
use crate::engine::solve::{Cause, Finales, IncomingPolicy, Obstacle, Question, Until, Verified};
use crate::game::{Board, Carry, Outcome, Plan, Play, State, Transcript};
use crate::people::{Cue, CuedPlan};
use crate::solver::{Control, Verdict};
use crate::steer::{Draws, Leg, sequel};
use crate::trail::Trail;

/// What a stage has beyond its plan when a person plays it.
#[derive(Clone)]
pub struct Pacing {
    pub cues: Vec<Cue>,
    /// Where lines are drawn on the way to the route's next stage.
    pub draws: Draws,
    /// The slowest play within their limits, or a runner's usual one.
    pub paced_plan: Option<Plan>,
}

/// Where a stage starts, how it is played, and what comes of that.
#[derive(Clone)]
pub struct RouteStage {
    pub from: State,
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
    /// Those from the last press on, if there is one.
    pub free_frames: Option<u32>,
    pub spare_frames: Option<u32>,
    pub max_pace: Option<u32>,
    pub next: Option<Carry>,
    /// By hand: that a run which has kept to the route gets to its next board, or clears its last.
    pub chance: Option<f32>,
    pub backups: Option<Vec<Backup>>,
    /// Follows a run that has kept to a safe sheet from here on.
    pub trail: Option<Trail>,
}

/// A stage of a route that is about to be played.
pub(super) struct Upcoming<'a> {
    pub from: State,
    pub style: &'a Style,
}

impl RouteStage {
    pub fn paced_plan(&self) -> Option<&Plan> {
        self.pacing.as_ref()?.paced_plan.as_ref()
    }

    /// `None` unless a person plays it.
    pub fn cued(&self) -> Option<CuedPlan> {
        Some(CuedPlan { plan: self.plan.clone()?, cues: self.pacing.as_ref()?.cues.clone() })
    }

    pub fn heap_bytes(&self) -> usize {
        // A plan that was given is in the key too, and one that is paced is not.
        let plans = [self.plan.as_ref(), self.paced_plan().or(self.plan.as_ref())];
        let backups = self.backups.iter().flatten();
        plans.into_iter().flatten().map(|plan| size_of_val(plan.actions())).sum::<usize>()
            + backups
                .map(|it| size_of_val(it) + it.cued.as_ref().map_or(0, CuedPlan::heap_bytes))
                .sum::<usize>()
    }

    pub fn cues(&self) -> &[Cue] {
        self.pacing.as_ref().map_or(&[], |pacing| &pacing.cues)
    }
}

fn free_frames(end: &Play) -> Option<u32> {
    end.last_press().map(|frame| end.frames() - frame)
}

impl Upcoming<'_> {
    fn start(&self) -> Play {
        self.from.play()
    }

    fn transcribe(&self, plan: &Plan) -> Result<Transcript, Refusal> {
        let refuse = |error| Refusal::GivenPlan { stage: self.from.stage(), error };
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
            free_frames: free_frames(end),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace_with_tap(self.style.person.tap),
            next: end.next(),
            chance: None,
            backups: None,
            trail: None,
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
        Ok(RouteStage {
            reason: Some(Obstacle { code: Cause::PlanDoesNotClear, detail }),
            ..played
        })
    }

    fn question(&self, incoming: IncomingPolicy) -> Question {
        let question = Question::new(self.from.position(), self.style.objective);
        Question { incoming, effort: self.style.effort, ..question }
    }

    fn best(&self, incoming: IncomingPolicy, control: &Control) -> Result<Verified, Refusal> {
        self.question(incoming).best(control)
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

    /// Plays a run's last stage for the soonest last press, which is no later than `steered` gives.
    pub fn finale(
        &self,
        steered: Option<&Plan>,
        finales: &mut Finales,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let incoming =
            if self.style.uses_incoming { IncomingPolicy::Use } else { IncomingPolicy::Avoid };
        let question = Question {
            until: Until::LastPress,
            known: steered.cloned(),
            ..self.question(incoming)
        };
        control.allow(allowance(self.style.effort) / 2);
        Ok(self.verified(question.best_with(finales, control)?))
    }

    /// Plays what steering chose.
    pub fn steered(&self, leg: &Leg, control: &Control) -> Result<RouteStage, Refusal> {
        let Leg { cued: cued @ CuedPlan { plan, cues }, draws } = leg;
        let paced_plan = self.style.cued().and_then(|it| it.paced_plan(&self.start(), cued));
        let played = match &paced_plan {
            Some(paced) => self.played(Some(plan.clone()), &self.transcribe(paced)?),
            None if self.style.steer == Steer::Safe => {
                // Its own frames are added by the forecast.
                let (ready, next) = (self.start().ready(), sequel(self.from, plan, *draws));
                let (shifts, frames) =
                    (ready.shifts() + plan.actions().len() as u32, ready.frames());
                let unplayed = self.played(Some(plan.clone()), &self.transcribe(&Plan::default())?);
                let bare =
                    ready.cursor().and_then(|it| Play::bare(*ready.board(), it).run(plan).ok());
                let free_frames = bare.as_ref().and_then(free_frames);
                RouteStage { is_cleared: true, shifts, frames, free_frames, next, ..unplayed }
            }
            None => {
                let best = self.best(IncomingPolicy::Avoid, control)?;
                let is_best = best.plan.as_ref() == Some(plan);
                return if is_best { Ok(self.verified(best)) } else { self.given(plan) };
            }
        };
        let unpaced = self.transcribe(plan).ok().filter(|_| cues.is_empty());
        Ok(RouteStage {
            pacing: Some(Pacing { cues: cues.clone(), draws: *draws, paced_plan }),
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
        let Style { person, runner, .. } = self.style;
        let detail = match self.style.cued() {
            Some(_) => format!(
                "no way was found to clear this board at pace={} and tap={} before new cookies land, \
                 or come with no cue",
                person.pace, person.tap
            ),
            None => format!(
                "at think={}, walk={} and slips={}, no way through this board was found that works \
                 once in 1,000 tries",
                runner.think, runner.walk, runner.slips
            ),
        };
        let unplayed = self.played(None, &self.transcribe(&Plan::default())?);
        Ok(RouteStage { reason: Some(Obstacle { code: Cause::TooSlow, detail }), ..unplayed })
    }
}
