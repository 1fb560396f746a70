//! One stage of a route. Every stage is built by [`StageBuilder::replayed`], which simulates its
//! plan.

use super::player::Player;
use crate::engine::Refusal;
use crate::engine::search::budget;
use crate::engine::solve::{
    Cause, IncomingPolicy, LastPressCache, Obstacle, Question, Until, Verified,
};
use crate::game::{Board, Carry, Outcome, Plan, State, Transcript};
use crate::people::{CuedPlan, Person, Runner};
use crate::solver::{Control, Verdict};
use crate::steer::{PlayStyle, StagePlan};
use crate::trail::Trail;

/// Another board that may come in place of a stage's.
pub struct Backup {
    pub pattern: Board,
    pub chance: f32,
    pub cued: Option<CuedPlan>,
}

/// Where a stage starts, how it is played, and the result.
pub struct RouteStage {
    pub from: State,
    pub board: Board,
    /// `None` if no plan was found.
    pub stage_plan: Option<StagePlan>,
    /// For a person: the slowest play within their limits, or the runner's median play.
    pub paced_plan: Option<Plan>,
    /// The verdict of `solve`, if the plan is the one that it gives.
    pub verdict: Option<Verdict>,
    /// Why the board is not cleared.
    pub reason: Option<Obstacle>,
    outcome: Outcome,
    pub shifts: u32,
    pub frames: u32,
    /// The frames from the last press to the end of the stage. `None` if nothing is pressed.
    pub frames_after_press: Option<u32>,
    /// The play frames that were left before a line would have appeared.
    pub spare_frames: Option<u32>,
    pub max_pace: Option<u32>,
    pub next: Option<Carry>,
    /// For a person: the chance that a run which has kept to the route so far reaches the route's
    /// next board or, in the final stage, clears the board.
    pub chance: Option<f32>,
    pub backups: Option<Vec<Backup>>,
    /// For a safe route: the trail of a run that has kept to the route up to this stage.
    pub trail: Option<Trail>,
}

impl RouteStage {
    pub fn is_cleared(&self) -> bool {
        self.outcome == Outcome::Cleared
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.stage_plan.as_ref().map(|it| &it.cued.plan)
    }

    /// The plan with its cues. `None` unless it was steered for a person.
    pub fn cued(&self) -> Option<&CuedPlan> {
        self.stage_plan.as_ref().filter(|it| it.appearances.is_some()).map(|it| &it.cued)
    }

    pub fn heap_bytes(&self) -> usize {
        // A plan that the request gave is also in the search cache's key, so a stage with no
        // `paced_plan` counts its plan twice.
        let plans = [self.plan(), self.paced_plan.as_ref().or(self.plan())].into_iter().flatten();
        let backup =
            |it: &Backup| size_of_val(it) + it.cued.as_ref().map_or(0, CuedPlan::heap_bytes);
        let backups: usize = self.backups.iter().flatten().map(backup).sum();
        backups + plans.map(|plan| size_of_val(plan.actions())).sum::<usize>()
    }
}

/// Plays the stage that starts at `from`, with one of several kinds of plan.
pub(super) struct StageBuilder {
    pub from: State,
    pub player: Player,
}

impl StageBuilder {
    /// Simulates `timed`, which is `stage_plan` with any cues and delays written as waits.
    fn replayed(&self, stage_plan: Option<StagePlan>, timed: &Plan) -> Result<RouteStage, Refusal> {
        let refuse = |error| Refusal::GivenPlan { stage: self.from.stage(), error };
        let transcript = self.from.play().transcribe(timed).map_err(refuse)?;
        let Transcript { start, end, .. } = &transcript;
        let detail = match end.outcome() {
            Outcome::Cleared => None,
            Outcome::Unfinished => Some(format!("the given plan leaves {}", end.board())),
            Outcome::GameOver => Some("the given plan ends in a game over".to_owned()),
        };
        Ok(RouteStage {
            from: self.from,
            board: *start.board(),
            stage_plan,
            paced_plan: None,
            verdict: None,
            reason: detail.map(|detail| Obstacle { code: Cause::PlanDoesNotClear, detail }),
            outcome: end.outcome(),
            shifts: end.shifts(),
            frames: end.frames(),
            frames_after_press: end.last_press().map(|frame| end.frames() - frame),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace_with_tap(self.player.options().tap),
            next: end.next(),
            chance: None,
            backups: None,
            trail: None,
        })
    }

    /// Plays `plan` exactly as it is written.
    pub fn given(&self, plan: &Plan) -> Result<RouteStage, Refusal> {
        self.replayed(Some(plan.clone().into()), plan)
    }

    fn question(&self, incoming: IncomingPolicy) -> Question {
        let question = Question::new(self.from.position(), self.player.objective());
        Question { incoming, effort: self.player.options().effort, ..question }
    }

    fn with_verdict(&self, best: Verified) -> Result<RouteStage, Refusal> {
        let played = self.replayed(best.plan.map(Into::into), &best.transcript.plan())?;
        Ok(RouteStage { verdict: Some(best.verdict), reason: best.reason, ..played })
    }

    /// Plays what `solve` gives, through incoming cookies only if shifts alone have no plan.
    pub fn solved(&self, control: &Control) -> Result<RouteStage, Refusal> {
        let mut best = self.question(IncomingPolicy::Avoid).best(control)?;
        if best.plan.is_none() && self.player.uses_incoming() {
            best = self.question(IncomingPolicy::Use).best(control)?;
        }
        self.with_verdict(best)
    }

    /// Plays a run's last stage so that its last press comes as early as possible, and never later
    /// than in `known`.
    pub fn to_last_press(
        &self,
        known: Option<Plan>,
        cache: &mut LastPressCache,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let options = self.player.options();
        let question =
            Question { until: Until::LastPress, known, ..self.question(options.incoming) };
        control.set_budget(budget(options.effort) / 2);
        self.with_verdict(question.best_with(cache, control)?)
    }

    /// Plays the plan that steering chose.
    pub fn steered(
        &self,
        chosen: &StagePlan,
        style: &dyn PlayStyle,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let (start, CuedPlan { plan, cues }) = (self.from.play(), &chosen.cued);
        let Some(timed) = style.timed_plan(&start, chosen) else { return self.too_slow() };
        if !self.player.is_by_hand() {
            let best = self.question(IncomingPolicy::Avoid).best(control)?;
            let is_best = best.plan.as_ref() == Some(&timed);
            return if is_best { self.with_verdict(best) } else { self.given(&timed) };
        }
        let played = self.replayed(Some(chosen.clone()), &timed)?;
        let unpaced = start.transcribe(plan).ok().filter(|_| cues.is_empty());
        let max_pace = unpaced.and_then(|it| it.max_pace_with_tap(self.player.options().tap));
        Ok(RouteStage { paced_plan: Some(timed), max_pace, ..played })
    }

    /// The stage at which steering found nothing that a person can play, with the `given` plan if any.
    pub fn unsteerable(
        &self,
        given: Option<&Plan>,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let perfect = given.map_or_else(|| self.solved(control), |plan| self.given(plan))?;
        // An empty plan means that a kept shift clears the board, so nobody is too slow.
        let can_be_too_slow = perfect.is_cleared() && perfect.plan() != Some(&Plan::default());
        if can_be_too_slow { self.too_slow() } else { Ok(perfect) }
    }

    fn too_slow(&self) -> Result<RouteStage, Refusal> {
        let detail = match (self.player, self.player.runner().unwrap_or_default()) {
            (Player::Cues { person: Person { pace, tap }, .. }, _) => format!(
                "at pace={pace} and tap={tap}, no plan was found that is fast enough: a line lands, \
                 or appears before its cue"
            ),
            (_, Runner { think, walk, slips }) => format!(
                "at think={think}, walk={walk} and slips={slips}, no plan was found that clears \
                 this board even once in 1,000 tries"
            ),
        };
        let reason = Some(Obstacle { code: Cause::TooSlow, detail });
        Ok(RouteStage { reason, ..self.replayed(None, &Plan::default())? })
    }
}
