//! A review of a movie's buttons on one stage: what they did, and where they lost frames.

mod losses;
mod playback;
mod presses;
pub mod run;
mod same_deal;
mod score;
#[cfg(test)]
mod tests;
mod transcription;
mod warnings;

use super::Refusal;
use super::search::{Length, Search, budget, is_small};
use super::solve::{IncomingPolicy, Question, Until, Verified};
use crate::game::{Carry, Outcome, Plan, Position};
use crate::solver::{Control, Effort, Objective, TimedPlan};
pub use losses::Checkpoint;
pub use playback::{LostPress, Pause, Playback, PlaybackError, PlayedShift};
use same_deal::NextDeal;
pub use transcription::Transcription;
pub use warnings::Warning;

/// What was played, and how to search for the plan that it is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ReviewQuestion {
    pub playback: Playback,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
    pub until: Until,
    /// Whether the positions after the start are searched too, to tell which shift lost the frames.
    pub searches_steps: bool,
}

/// How the movie compares with the best plans found, among some kind of plan.
#[derive(Clone)]
struct Comparison {
    /// One checkpoint before each shift, and one after the last.
    checkpoints: Vec<Checkpoint>,
    losses: Vec<Option<i64>>,
}

impl Comparison {
    fn new(playback: &Playback, checkpoints: Vec<Checkpoint>, until: Until) -> Self {
        Self { losses: losses::losses(playback, &checkpoints, until), checkpoints }
    }
}

pub struct Review {
    pub playback: Playback,
    pub transcription: Transcription,
    pub best: Verified,
    pub until: Until,
    any_deal: Comparison,
    /// The comparison with plans that lead to the movie's next deal. If the next deal does not
    /// matter, it is `any_deal`.
    same_deal: Comparison,
    /// The best plan for the rest of the stage, if the movie ends before the stage does.
    pub rest: Option<TimedPlan>,
}

/// A shift, with what was known just before it.
pub struct ReviewedShift<'a> {
    pub played: &'a PlayedShift,
    pub before: &'a Checkpoint,
    pub lost_frames: Option<i64>,
    /// The best plan from `before` that leads to the movie's next deal.
    pub same_deal: Option<&'a TimedPlan>,
    /// What the shift lost among the plans that lead to that deal.
    pub wasted_frames: Option<i64>,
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

    /// The checkpoints with plans that lead to `deal`. The plans of `any_deal` are tried too.
    fn toward(
        &self,
        deal: NextDeal,
        any_deal: &[Checkpoint],
        control: &Control,
    ) -> Result<Vec<Checkpoint>, Refusal> {
        let plans = |done: usize| {
            control.check()?;
            let rival = any_deal[done].best.as_ref().map(|it| &it.plan);
            Ok::<_, Refusal>(deal.plans(&self.playback, done, rival))
        };
        let best = plans(0)?.into_iter().min_by_key(|it| it.frames);
        let best = best.filter(|it| it.frames <= self.playback.elapsed.frames);
        losses::checkpoints(&self.playback, best, self.until, Some(deal), |it| plans(it).map(Some))
    }
}

/// The deal that a better plan has to keep. After a last press, there is none.
fn next_deal(playback: &Playback, until: Until) -> Option<NextDeal> {
    playback.end.next().filter(|_| until == Until::End).map(NextDeal::of)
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
        let search = |done: usize| {
            if !self.searches_steps || control.is_over_budget() {
                return Ok(None);
            }
            let found = self.best(&playback.before(done).0, Effort::Quick, control)?;
            Ok(Some(Vec::from_iter(found.timed_plan())))
        };
        let mut checkpoints =
            losses::checkpoints(playback, best.timed_plan(), until, None, search)?;
        let mut toward = match next_deal(playback, until) {
            Some(deal) => Some(self.toward(deal, &checkpoints, control)?),
            None => None,
        };
        let transcription = Transcription::of(playback);
        if let Some([first, ..]) = toward.as_deref_mut() {
            let (start, frames) = (playback.start.into(), playback.elapsed.frames);
            let best_frames = checkpoints[0].finish(until).unwrap_or(u32::MAX);
            if first.best.as_ref().is_some_and(|it| it.frames < best_frames.min(frames)) {
                checkpoints[0].best.clone_from(&first.best);
            }
            let own = || TimedPlan::replay(start, transcription.timed_plan.clone()?);
            first.best = first.best.take().or_else(own);
        }
        if let Some(TimedPlan { plan, .. }) = &checkpoints[0].best
            && Some(plan) != best.plan.as_ref()
        {
            let transcript = best.transcript.start.transcribe(plan)?;
            best = Verified::cleared(transcript, best.objective, best.lower_bound);
        }
        let any_deal = Comparison::new(playback, checkpoints, until);
        let same_deal =
            toward.map_or_else(|| any_deal.clone(), |it| Comparison::new(playback, it, until));
        let playback = playback.clone();
        Ok(Review { playback, transcription, best, until, any_deal, same_deal, rest })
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
        let Review { any_deal, same_deal, .. } = review;
        let checkpoints = any_deal.checkpoints.iter().chain(&same_deal.checkpoints);
        let timed = checkpoints.flat_map(|it| &it.best).chain(&review.rest);
        let played =
            [&review.transcription.plan].into_iter().chain(&review.transcription.timed_plan);
        let plans = timed.map(|it| &it.plan).chain(played).chain(&review.best.plan);
        // The playback counts twice, because the cache key holds it too.
        2 * review.playback.heap_bytes()
            + plans.map(|plan: &Plan| size_of_val(plan.actions())).sum::<usize>()
            + 2 * (size_of_val(&*any_deal.checkpoints) + size_of_val(&*any_deal.losses))
            + size_of_val(&*review.best.transcript.steps)
    }
}

impl Review {
    /// How many frames slower the movie is than the best plan, pauses included, if both clear.
    pub fn lost_frames(&self) -> Option<i64> {
        let best = self.any_deal.checkpoints[0].finish(self.until);
        let best = best.filter(|_| self.playback.is_cleared())?;
        let own = match self.until {
            Until::End => self.playback.frames(),
            Until::LastPress => self.playback.last_press.map_or(0, |frame| frame + 1),
        };
        Some(i64::from(own) - i64::from(best))
    }

    /// The part of [`Self::lost_frames`] that pays for the next deal.
    pub fn steering_frames(&self) -> Option<i64> {
        let finish = |it: &Comparison| it.checkpoints[0].finish(self.until);
        // If no plan can express the movie's timing, the movie itself is the way to its deal.
        let same_deal = finish(&self.same_deal).unwrap_or(self.playback.elapsed.time(self.until));
        let best = self.lost_frames().and(finish(&self.any_deal))?;
        Some(same_deal.saturating_sub(best).into())
    }

    /// The part of [`Self::lost_frames`] that buys nothing.
    pub fn wasted_frames(&self) -> Option<i64> {
        Some((self.lost_frames()? - self.steering_frames()?).max(0))
    }

    /// The best plan found that leads to the movie's next deal, if the movie clears the stage.
    pub fn best_same_deal(&self) -> Option<&TimedPlan> {
        self.same_deal.checkpoints[0].best.as_ref().filter(|_| self.playback.is_cleared())
    }

    /// [`Self::best_same_deal`], if it saves more than the movie's pauses.
    pub fn advice(&self) -> Option<&TimedPlan> {
        self.best_same_deal()
            .filter(|_| self.wasted_frames() > Some(self.playback.paused_frames.into()))
    }

    /// The deal that the best plan leads to, if the movie goes on to another.
    pub fn other_deal(&self) -> Option<Carry> {
        let deal = next_deal(&self.playback, self.until)?;
        self.best.transcript.end.next().filter(|&other| NextDeal::of(other) != deal)
    }

    pub fn shifts(&self) -> impl Iterator<Item = ReviewedShift<'_>> {
        let Self { any_deal, same_deal, .. } = self;
        self.playback.shifts.iter().enumerate().map(move |(index, played)| ReviewedShift {
            played,
            before: &any_deal.checkpoints[index],
            lost_frames: any_deal.losses[index],
            same_deal: same_deal.checkpoints[index].best.as_ref(),
            wasted_frames: same_deal.losses[index],
            is_searched: any_deal.checkpoints[index..index + 2].iter().all(|it| it.is_searched),
        })
    }
}
