//! A review of a movie's buttons on one stage: what they did, and where they lost frames.

mod losses;
mod playback;
#[cfg(test)]
mod tests;
mod transcription;

use super::Refusal;
use super::search::{Length, Search, budget, is_small};
use super::solve::{IncomingPolicy, Question, Until, Verified};
use crate::game::{Outcome, Plan, Position};
use crate::solver::{Control, Effort, Objective, TimedPlan};
pub use losses::Checkpoint;
pub use playback::{LostPress, Pause, Playback, PlaybackError, PlayedShift};
pub use transcription::Transcription;

/// What was played, and how to search for the plan that it is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ReviewQuestion {
    pub playback: Playback,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
    pub until: Until,
}

pub struct Review {
    pub playback: Playback,
    pub transcription: Transcription,
    pub best: Verified,
    pub until: Until,
    /// One checkpoint before each shift, and one after the last.
    checkpoints: Vec<Checkpoint>,
    losses: Vec<Option<i64>>,
    /// The best plan for the rest of the stage, if the movie ends before the stage does.
    pub rest: Option<TimedPlan>,
}

/// A shift, with what was known just before it.
pub struct ReviewedShift<'a> {
    pub played: &'a PlayedShift,
    pub before: &'a Checkpoint,
    pub lost_frames: Option<i64>,
    pub is_searched: bool,
}

impl ReviewQuestion {
    /// The best plan by frames, through incoming cookies if no plan avoids them.
    fn best(
        &self,
        from: &Position,
        effort: Effort,
        control: &Control,
    ) -> Result<Verified, Refusal> {
        let mut question = Question::new(*from, Objective::Frames);
        (question.effort, question.incoming, question.until) = (effort, self.incoming, self.until);
        let best = question.best(control)?;
        if best.plan.is_some() || from.stage().is_none() || self.incoming == IncomingPolicy::Use {
            return Ok(best);
        }
        question.incoming = IncomingPolicy::Use;
        question.best(control)
    }
}

impl Search for ReviewQuestion {
    type Answer = Review;

    fn run(&self, (): &(), control: &Control) -> Result<Review, Refusal> {
        let (playback, until) = (&self.playback, self.until);
        control.set_budget(budget(self.effort));
        let mut best = self.best(&playback.start, self.effort, control)?;
        control.set_budget(budget(self.effort) / 4);
        let rest = match playback.end.outcome() {
            Outcome::Unfinished => self.best(&playback.end, self.effort, control)?.timed_plan(),
            _ => None,
        };
        control.set_budget(budget(Effort::Quick) / 2);
        let search = |from: &Position| Ok(self.best(from, Effort::Quick, control)?.timed_plan());
        let checkpoints = losses::checkpoints(playback, best.timed_plan(), until, control, search)?;
        if let Some(TimedPlan { plan, .. }) = &checkpoints[0].best
            && Some(plan) != best.plan.as_ref()
        {
            let transcript = best.transcript.start.transcribe(plan)?;
            best = Verified::cleared(transcript, best.objective, best.lower_bound);
        }
        let losses = losses::losses(playback, &checkpoints, until);
        let (transcription, playback) = (Transcription::of(playback), playback.clone());
        Ok(Review { playback, transcription, best, until, checkpoints, losses, rest })
    }

    fn length(&self) -> Length {
        let Playback { start, shifts, .. } = &self.playback;
        let needs_no_line = |it: &Position| it.stage().is_none() || !it.board().is_dead();
        let mut positions = shifts.iter().map(|it| &it.after).chain([start, &self.playback.end]);
        let is_easy = |it: &Position| needs_no_line(it) && is_small(it.board(), self.effort);
        Length::short_if(
            (self.incoming, self.until) == Default::default()
                && shifts.len() <= 20
                && positions.all(is_easy),
        )
    }

    fn heap_bytes(review: &Review) -> usize {
        let timed = review.checkpoints.iter().flat_map(|it| &it.best).chain(&review.rest);
        let played =
            [&review.transcription.plan].into_iter().chain(&review.transcription.timed_plan);
        let plans = timed.map(|it| &it.plan).chain(played).chain(&review.best.plan);
        // The playback counts twice, because the cache key holds it too.
        2 * review.playback.heap_bytes()
            + plans.map(|plan: &Plan| size_of_val(plan.actions())).sum::<usize>()
            + size_of_val(&*review.checkpoints)
            + size_of_val(&*review.losses)
            + size_of_val(&*review.best.transcript.steps)
    }
}

impl Review {
    /// How many frames slower the movie is than the best plan, pauses included, if both clear.
    pub fn lost_frames(&self) -> Option<i64> {
        let best = self.checkpoints[0].finish(self.until).filter(|_| self.playback.is_cleared())?;
        let own = match self.until {
            Until::End => self.playback.frames(),
            Until::LastPress => self.playback.last_press.map_or(0, |frame| frame + 1),
        };
        Some(i64::from(own) - i64::from(best))
    }

    pub fn shifts(&self) -> impl Iterator<Item = ReviewedShift<'_>> {
        let around = self.checkpoints.windows(2).zip(&self.losses);
        self.playback.shifts.iter().zip(around).map(|(played, (around, &lost_frames))| {
            let is_searched = around.iter().all(|it| it.is_searched);
            ReviewedShift { played, before: &around[0], lost_frames, is_searched }
        })
    }
}
