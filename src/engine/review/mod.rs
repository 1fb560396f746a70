//! A review of a movie's buttons on one stage: what they did, and where they lost frames.

mod losses;
mod playback;
mod spelling;
#[cfg(test)]
mod tests;
mod way;

use super::Refusal;
use super::search::{Search, allowance, is_small};
use super::solve::{IncomingPolicy, Question, Until, Verified};
use crate::game::{Outcome, Plan, Position};
use crate::solver::{Control, Effort, Objective};
pub use losses::Prospect;
pub use playback::{LostPress, Pause, Playback, PlaybackError, PlayedShift};
pub use spelling::Spelling;
pub use way::Way;

/// What was played, and how to seek the plan that it is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ReviewQuestion {
    pub playback: Playback,
    pub effort: Effort,
    pub incoming: IncomingPolicy,
    pub until: Until,
}

pub struct Review {
    pub playback: Playback,
    pub spelling: Spelling,
    pub best: Verified,
    pub until: Until,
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

    fn run(&self, control: &Control) -> Result<Review, Refusal> {
        let (playback, until) = (&self.playback, self.until);
        control.allow(allowance(self.effort));
        let mut best = self.best(&playback.start, self.effort, control)?;
        control.allow(allowance(self.effort) / 4);
        let rest = match playback.end.outcome() {
            Outcome::Unfinished => Way::of(&self.best(&playback.end, self.effort, control)?),
            _ => None,
        };
        control.allow(allowance(Effort::Quick) / 2);
        let search = |from: &Position| Ok(Way::of(&self.best(from, Effort::Quick, control)?));
        let prospects = losses::prospects(playback, Way::of(&best), until, control, search)?;
        if let Some(way) =
            prospects[0].way.as_ref().filter(|it| Some(&it.plan) != best.plan.as_ref())
        {
            best = Verified::cleared(
                best.transcript.start.transcribe(&way.plan)?,
                best.objective,
                best.lower_bound,
            );
        }
        let (spelling, losses) =
            (Spelling::of(playback), losses::losses(playback, &prospects, until));
        Ok(Review { playback: playback.clone(), spelling, best, until, prospects, losses, rest })
    }

    fn is_short(&self) -> bool {
        let Playback { start, shifts, .. } = &self.playback;
        let needs_no_line = |it: &Position| it.stage().is_none() || !it.board().is_dead();
        let mut positions = shifts.iter().map(|it| &it.after).chain([start, &self.playback.end]);
        let is_easy = |it: &Position| needs_no_line(it) && is_small(it.board(), self.effort);
        (self.incoming, self.until) == Default::default()
            && shifts.len() <= 20
            && positions.all(is_easy)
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
    /// The frames beyond the best plan's, pauses included, if both clear the stage.
    pub fn lost_frames(&self) -> Option<i64> {
        let best = self.prospects[0].finish(self.until).filter(|_| self.playback.is_cleared())?;
        let own = match self.until {
            Until::End => self.playback.frames(),
            Until::LastPress => self.playback.last_press.map_or(0, |frame| frame + 1),
        };
        Some(i64::from(own) - i64::from(best))
    }

    pub fn shifts(&self) -> impl Iterator<Item = ReviewedShift<'_>> {
        let around = self.prospects.windows(2).zip(&self.losses);
        self.playback.shifts.iter().zip(around).map(|(played, (around, &lost_frames))| {
            let is_searched = around.iter().all(|it| it.is_searched);
            ReviewedShift { played, before: &around[0], lost_frames, is_searched }
        })
    }
}
