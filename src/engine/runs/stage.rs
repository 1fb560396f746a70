//! One stage of a route. Every stage is built by [`StageBuilder::replayed`], which simulates its
//! plan.

use super::player::Player;
use super::route::EVEN_CHANCE;
use crate::engine::Refusal;
use crate::engine::search::budget;
use crate::engine::solve::{
    Cause, IncomingPolicy, LastPressCache, Obstacle, Question, Until, Verified,
};
use crate::game::{Board, Carry, Outcome, Plan, State, Transcript};
use crate::people::{CuedPlan, HumanPlay, Runner};
use crate::solver::{Control, Verdict};
use crate::steer::{PlayStyle, StagePlan};
use crate::trail::Trail;

/// The seeded plays that measure a given plan which lets lines land.
pub const SAMPLED_PLAYS: u16 = 1_000;

/// Another board that may come in place of a stage's.
#[derive(Clone)]
pub struct Backup {
    pub pattern: Board,
    pub chance: f32,
    pub cued: Option<CuedPlan>,
}

/// Where a stage starts, how it is played, and the result.
#[derive(Clone)]
pub struct RouteStage {
    pub from: State,
    pub board: Board,
    /// `None` if no plan was found.
    pub stage_plan: Option<StagePlan>,
    /// For a person: the slowest play within their limits, or the runner's typical play.
    pub paced_plan: Option<Plan>,
    /// The verdict of `solve`, if the plan is the one that it gives.
    pub verdict: Option<Verdict>,
    /// Why the board is not cleared.
    pub reason: Option<Obstacle>,
    outcome: Outcome,
    is_by_hand: bool,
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
    /// For a person: the chances of this stage and all before it, multiplied.
    pub chance_so_far: Option<f32>,
    /// For a caller's own plan: the frames beyond those of the best plan for the board.
    pub lost_frames: Option<i32>,
    pub backups: Option<Vec<Backup>>,
    /// For a safe route: the trail of a run that has kept to the route up to this stage.
    pub trail: Option<Trail>,
}

impl RouteStage {
    pub fn is_cleared(&self) -> bool {
        self.outcome == Outcome::Cleared
    }

    pub fn is_within_reach(&self) -> bool {
        self.chance_so_far.is_some_and(|chance| chance >= EVEN_CHANCE)
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.stage_plan.as_ref().map(|it| &it.cued.plan)
    }

    /// The plan with its cues. `None` unless it is for a person.
    pub fn cued(&self) -> Option<&CuedPlan> {
        self.stage_plan.as_ref().filter(|_| self.is_by_hand).map(|it| &it.cued)
    }

    pub fn heap_bytes(&self) -> usize {
        let plans = [self.plan(), self.paced_plan.as_ref()].into_iter().flatten();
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
    /// Simulates `timed`, which is `stage_plan` with any delays written as waits.
    fn replayed(
        &self,
        stage_plan: Option<StagePlan>,
        timed: impl Into<CuedPlan>,
    ) -> Result<RouteStage, Refusal> {
        let refuse = |error| Refusal::GivenPlan { stage: self.from.stage(), error };
        let transcript = timed.into().transcribe(self.from.play()).map_err(refuse)?;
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
            is_by_hand: self.player.is_by_hand(),
            shifts: end.shifts(),
            frames: end.frames(),
            frames_after_press: end.last_press().map(|frame| end.frames() - frame),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace_with_tap(self.player.options().tap),
            next: end.next(),
            chance: None,
            chance_so_far: None,
            lost_frames: None,
            backups: None,
            trail: None,
        })
    }

    /// Plays `cued` exactly as it is written, with perfect input.
    pub fn given(&self, cued: &CuedPlan) -> Result<RouteStage, Refusal> {
        self.replayed(Some(StagePlan { cued: cued.clone(), appearances: None }), cued.clone())
    }

    fn question(&self, incoming: IncomingPolicy) -> Question {
        let question = Question::new(self.from.position(), self.player.objective());
        Question { incoming, effort: self.player.options().effort, ..question }
    }

    fn with_verdict(&self, best: Verified) -> Result<RouteStage, Refusal> {
        let played = self.replayed(best.plan.map(Into::into), best.transcript.plan())?;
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
        let Some(timed) = style.timed_plan(&start, chosen) else {
            return self.too_slow(self.no_plan_is_quick_enough());
        };
        if !self.player.is_by_hand() {
            let best = self.question(IncomingPolicy::Avoid).best(control)?;
            let is_best = best.plan.as_ref() == Some(&timed);
            return if is_best { self.with_verdict(best) } else { self.given(&timed.into()) };
        }
        let played = self.replayed(Some(chosen.clone()), timed.clone())?;
        let unpaced = start.transcribe(plan).ok().filter(|_| cues.is_empty());
        let max_pace = unpaced.and_then(|it| it.max_pace_with_tap(self.player.options().tap));
        Ok(RouteStage { paced_plan: Some(timed), max_pace, ..played })
    }

    /// Plays a given plan that lets lines land, which steering cannot work out. Of the runner's seeded
    /// plays that clear the board, it takes one that leads to the likeliest next stage.
    pub fn sampled(&self, cued: &CuedPlan, runner: Runner) -> Result<Option<RouteStage>, Refusal> {
        let (start, mut rng) = (HumanPlay::recorded(self.from.play()), fastrand::Rng::with_seed(0));
        let runner = Runner { slips: 0, ..runner };
        let plays = (0..SAMPLED_PLAYS).map(|_| runner.play(start.clone(), cued, &mut rng));
        let mut ends = Vec::from_iter(plays.filter(HumanPlay::is_cleared));
        let next = |end: &HumanPlay| end.play().next().map(Carry::without_clock);
        ends.sort_by_cached_key(next);
        let likeliest =
            ends.chunk_by(|one, other| next(one) == next(other)).max_by_key(|it| it.len());
        let Some(timed) = likeliest.map(|ends| ends[0].timed_plan()) else { return Ok(None) };
        let stage_plan = StagePlan { cued: cued.clone(), appearances: None };
        let played = self.replayed(Some(stage_plan), timed.clone())?;
        Ok(Some(RouteStage { paced_plan: Some(timed), max_pace: None, ..played }))
    }

    /// The stage at which steering found nothing that a person can play, with the `given` plan if any.
    pub fn unsteerable(
        &self,
        given: Option<&CuedPlan>,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let perfect = given.map_or_else(|| self.solved(control), |plan| self.given(plan))?;
        // An empty plan means that a kept shift clears the board, so nobody is too slow.
        let can_be_too_slow = perfect.is_cleared() && perfect.plan() != Some(&Plan::default());
        match (can_be_too_slow, given) {
            (false, _) => Ok(perfect),
            (true, None) => self.too_slow(self.no_plan_is_quick_enough()),
            (true, Some(_)) => self.too_slow(
                "the given plan is not fast enough: a line lands, or appears before its cue or with none",
            ),
        }
    }

    fn no_plan_is_quick_enough(&self) -> &'static str {
        match self.player {
            Player::Cues { .. } => {
                "no plan was found that is fast enough: a line lands, or appears before its cue"
            }
            _ => "no plan was found that clears this board even once in 1,000 tries",
        }
    }

    /// The stage with no plan, because of `what` goes wrong at the player's speed.
    pub fn too_slow(&self, what: &str) -> Result<RouteStage, Refusal> {
        let reason = Some(self.player.too_slow(what));
        Ok(RouteStage { reason, ..self.replayed(None, Plan::default())? })
    }
}
