//! A review of a movie's buttons on one stage: what they did, and where they lost frames.

mod losses;
mod playback;
mod spelling;
#[cfg(test)]
mod tests;

use super::Refusal;
use super::search::Search;
use super::solve::{IncomingPolicy, Question, Verified};
use crate::game::{Outcome, Plan, Position};
use crate::solver::{Control, Effort, Objective};
pub use losses::{Prospect, Way};
pub use playback::{LostPress, Playback, PlaybackError, PlayedShift};
pub use spelling::Spelling;

/// What was played, and how to seek the plan that it is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ReviewQuestion {
    pub playback: Playback,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
}

pub struct Review {
    pub playback: Playback,
    pub spelling: Spelling,
    pub best: Verified,
    /// Before each shift, and then after the last.
    prospects: Vec<Prospect>,
    losses: Vec<Option<i64>>,
    /// The way on, if the lines stopped before the stage did.
    pub rest: Option<Way>,
}

/// A shift, with what was known just before it.
pub struct ReviewedShift<'a> {
    pub played: &'a PlayedShift,
    pub before: &'a Prospect,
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
        (question.effort, question.incoming) = (effort, self.incoming);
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

    fn run(&self, control: &Control) -> Result<Review, Refusal> {
        let playback = &self.playback;
        let best = self.best(&playback.start, self.effort, control)?;
        let search =
            |from: &Position| self.best(from, Effort::Quick, control).map(|it| Way::of(&it));
        let prospects = losses::prospects(playback, Way::of(&best), search)?;
        let rest = match playback.end.outcome() {
            Outcome::Unfinished => Way::of(&self.best(&playback.end, self.effort, control)?),
            _ => None,
        };
        let (spelling, losses) = (Spelling::of(playback), losses::losses(playback, &prospects));
        Ok(Review { playback: playback.clone(), spelling, best, prospects, losses, rest })
    }

    fn heap_bytes(review: &Review) -> usize {
        let ways = review.prospects.iter().flat_map(|it| &it.way).chain(&review.rest);
        let spelt = [&review.spelling.plan].into_iter().chain(&review.spelling.timed_plan);
        let plans = ways.map(|way| &way.plan).chain(spelt).chain(&review.best.plan);
        // Twice, because the playback is in the key too.
        2 * review.playback.heap_bytes()
            + plans.map(|plan: &Plan| size_of_val(plan.actions())).sum::<usize>()
            + size_of_val(&*review.prospects)
            + size_of_val(&*review.losses)
            + size_of_val(&*review.best.transcript.steps)
    }
}

impl Review {
    /// The frames beyond the best plan's, if both clear the stage.
    pub fn lost_frames(&self) -> Option<i64> {
        let best = self.prospects[0].way.as_ref().filter(|_| self.playback.is_cleared())?;
        Some(i64::from(self.playback.frames()) - i64::from(best.frames))
    }

    pub fn shifts(&self) -> impl Iterator<Item = ReviewedShift<'_>> {
        let around = self.prospects.windows(2).zip(&self.losses);
        self.playback.shifts.iter().zip(around).map(|(played, (around, &lost_frames))| {
            let is_searched = around.iter().all(|it| it.is_searched);
            ReviewedShift { played, before: &around[0], lost_frames, is_searched }
        })
    }
}
