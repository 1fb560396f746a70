//! Works out how many frames each shift of a movie lost.
//!
//! Each position between two shifts has a *finish*: the earliest known frame on which the stage can
//! end from there, or have its last press. A shift loses the frames that it adds to the finish, so
//! the shifts' losses add up to the stage's. Pauses are left out of all these frames.

use super::playback::{Elapsed, Playback, PlayedShift};
use super::same_deal::NextDeal;
use super::transcription::literal;
use crate::engine::Refusal;
use crate::engine::solve::Until;
use crate::game::{Action, Outcome, Plan, Play, Position};
use crate::solver::TimedPlan;

/// The most positions that one review searches. A player who mashes makes hundreds of shifts.
const MAX_SEARCHES: usize = 48;
/// The player's own remaining shifts are not offered as a plan if there are more than this.
const MAX_ADVICE_SHIFTS: u32 = 100;

/// The start, or the position after a shift, with the best plan known from there.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub position: Position,
    pub elapsed: Elapsed,
    pub best: Option<TimedPlan>,
    /// Whether the position was searched, or lies on the plan of a position that was.
    pub is_searched: bool,
}

impl Checkpoint {
    fn finish_by(&self, timed: &TimedPlan, until: Until) -> u32 {
        let frames = match until {
            Until::End => timed.frames,
            Until::LastPress => timed.last_press(self.position).map_or(0, |frame| frame + 1),
        };
        if frames == 0 { self.elapsed.time(until) } else { self.elapsed.frames + frames }
    }

    pub fn finish(&self, until: Until) -> Option<u32> {
        self.best.as_ref().map(|timed| self.finish_by(timed, until))
    }

    /// The first of `plans` with the earliest finish.
    fn best_of(&self, plans: impl Iterator<Item = TimedPlan>, until: Until) -> Option<TimedPlan> {
        plans.min_by_key(|timed| self.finish_by(timed, until))
    }

    /// The rest of the best plan, if `played` is its first shift and the rest still clears the stage.
    fn rest_after(&self, played: &PlayedShift) -> Option<TimedPlan> {
        let actions = self.best.as_ref()?.plan.actions();
        let place = actions.iter().position(|it| matches!(it, Action::Shift(_)))?;
        let (first, rest) = actions.split_at(place + 1);
        // A row that lands on the way renumbers the rows, so the positions are compared too.
        let end = Play::from(self.position).run(&first.iter().copied().collect()).ok()?;
        let is_same =
            first[place] == Action::Shift(played.shift) || *end.position() == played.after;
        is_same.then(|| TimedPlan::replay(played.after.into(), rest.iter().copied().collect()))?
    }
}

/// The plans that make the player's shift at `index`, at once or with their timing, and then `rest`.
fn own_plans(playback: &Playback, index: usize, rest: &TimedPlan) -> Vec<TimedPlan> {
    let untimed = Plan::from_iter([Action::Shift(playback.shifts[index].shift)]);
    let joined = |first: Plan| Plan::from_iter([first.actions(), rest.plan.actions()].concat());
    let plans = [untimed].into_iter().chain(literal(playback, index)).map(joined);
    let is_short =
        |plan: &Plan| rest.shifts < MAX_ADVICE_SHIFTS && plan.actions().len() <= Plan::MAX_ACTIONS;
    let start = playback.before(index).0.into();
    plans.filter(is_short).filter_map(|plan| TimedPlan::replay(start, plan)).collect()
}

/// The checkpoints before each shift, and then after the last. The first has the plan `best`, unless
/// the review finds a plan that beats both `best` and the movie. `search` gives plans from after so
/// many shifts, or `None` if it cannot search any more. With a `deal`, every plan leads to it.
pub fn checkpoints(
    playback: &Playback,
    best: Option<TimedPlan>,
    until: Until,
    deal: Option<NextDeal>,
    mut search: impl FnMut(usize) -> Result<Option<Vec<TimedPlan>>, Refusal>,
) -> Result<Vec<Checkpoint>, Refusal> {
    let is_allowed = |from, timed: &TimedPlan| deal.is_none_or(|it| it.follows(from, &timed.plan));
    let (position, elapsed) = (playback.start, Elapsed::default());
    let mut checkpoints = vec![Checkpoint { position, elapsed, best, is_searched: true }];
    let mut searches = 0;
    for (index, played) in playback.shifts.iter().enumerate() {
        let (before, position, elapsed) = (&checkpoints[index], played.after, played.end);
        let best = before.rest_after(played).filter(|it| is_allowed(position, it));
        let mut next = Checkpoint { position, elapsed, best, is_searched: true };
        // A plan that was followed needs no new search, unless the delay has broken its timing.
        let delay = played.idle_frames + played.cursor_moves;
        let finishes = next.finish(until).zip(before.finish(until));
        let is_followed = finishes.is_some_and(|(now, then)| now <= then + delay);
        if played.after.outcome() == Outcome::Cleared {
            next.best = TimedPlan::replay(position.into(), Plan::default());
        } else if !is_followed
            && searches < MAX_SEARCHES
            && let Some(found) = search(index + 1)?
        {
            searches += 1;
            let plans = found.into_iter().chain(next.best.take());
            next.best = next.best_of(plans, until);
        } else {
            next.is_searched = is_followed && before.is_searched;
        }
        checkpoints.push(next);
    }

    // The player's own next shift may do better than the search.
    let own_finish = if playback.is_cleared() { playback.elapsed.time(until) } else { u32::MAX };
    for index in (0..playback.shifts.len()).rev() {
        let (checkpoint, rest) = (&checkpoints[index], checkpoints[index + 1].best.as_ref());
        let own = rest.into_iter().flat_map(|rest| own_plans(playback, index, rest));
        let own = own.filter(|timed| is_allowed(checkpoint.position, timed));
        let own = own.filter(|timed| index > 0 || checkpoint.finish_by(timed, until) < own_finish);
        checkpoints[index].best =
            checkpoint.best_of(checkpoint.best.iter().cloned().chain(own), until);
    }
    Ok(checkpoints)
}

/// What each shift lost, where a finish is known on both sides of it.
pub fn losses(playback: &Playback, checkpoints: &[Checkpoint], until: Until) -> Vec<Option<i64>> {
    let mut finishes = Vec::from_iter(checkpoints.iter().map(|it| it.finish(until)));
    if let ([_, .., last], true) = (&mut finishes[..], playback.is_cleared()) {
        // A wait for a landing that ends the stage, or a needless press, counts for the last shift.
        *last = Some(playback.elapsed.time(until));
    }
    // The movie itself reaches the next finish, so no finish is later. The start's is left as it is.
    for index in (1..finishes.len() - 1).rev() {
        finishes[index] = finishes[index].into_iter().chain(finishes[index + 1]).min();
    }
    finishes.windows(2).map(|pair| Some(i64::from(pair[1]?) - i64::from(pair[0]?))).collect()
}
