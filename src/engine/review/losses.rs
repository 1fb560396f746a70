//! Where the frames went.
//!
//! Each position between two shifts has a *finish*: the earliest frame on which the stage is known
//! to be able to end from there, or to have its last press. A shift loses what it adds to that, so
//! the losses add up to the stage's. Pauses are left out of all these frames.

use super::playback::{Mark, Playback, PlayedShift};
use super::spelling::literal;
use super::way::Way;
use crate::engine::Refusal;
use crate::engine::solve::Until;
use crate::game::{Action, Outcome, Plan, Play, Position};
use crate::solver::Control;

/// The positions that one review searches at most. Mashing makes hundreds of shifts.
const MAX_SEARCHES: usize = 48;
/// A player's own shifts are no advice once there are more of them than this.
const LONGEST_ADVICE: u32 = 100;

/// What is known of the start, or of the position after a shift.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub mark: Mark,
    pub way: Option<Way>,
    /// Whether it was searched, or lies on the plan of a position that was.
    pub is_searched: bool,
}

impl Prospect {
    fn finish_by(&self, way: &Way, until: Until) -> u32 {
        match until.rank(&way.end).0 {
            0 => self.mark.time(until),
            frames => self.mark.frames + frames,
        }
    }

    pub fn finish(&self, until: Until) -> Option<u32> {
        self.way.as_ref().map(|way| self.finish_by(way, until))
    }
}

/// The rest of `way` from `before`, if `played` is its first shift and the rest still clears.
fn rest_after(way: &Way, before: Position, played: &PlayedShift) -> Option<Way> {
    let actions = way.plan.actions();
    let place = actions.iter().position(|it| matches!(it, Action::Shift(_)))?;
    let (first, rest) = actions.split_at(place + 1);
    // A row that lands on the way changes a shift's name.
    let end = Play::from(before).run(&first.iter().copied().collect()).ok()?;
    let is_same = first[place] == Action::Shift(played.shift) || *end.position() == played.after;
    is_same.then(|| Way::replay(played.after, rest.iter().copied().collect()))?
}

/// The ways from before the shift at `index` that play it, at once or as it was timed, and then `rest`.
fn own_ways(playback: &Playback, index: usize, rest: &Way) -> Vec<Way> {
    let at_once = Plan::from_iter([Action::Shift(playback.shifts[index].shift)]);
    let joined = |first: Plan| Plan::from_iter([first.actions(), rest.plan.actions()].concat());
    let plans = [at_once].into_iter().chain(literal(playback, index)).map(joined);
    let is_advice = |plan: &Plan| {
        rest.end.shifts() < LONGEST_ADVICE && plan.actions().len() <= Plan::MAX_ACTIONS
    };
    plans.filter(is_advice).filter_map(|plan| Way::replay(playback.before(index).0, plan)).collect()
}

/// The prospects before each shift, and then after the last. The first is `best`, unless a plan
/// comes to light that beats both it and the buttons.
pub fn prospects(
    playback: &Playback,
    best: Option<Way>,
    until: Until,
    control: &Control,
    mut search: impl FnMut(&Position) -> Result<Option<Way>, Refusal>,
) -> Result<Vec<Prospect>, Refusal> {
    let mut prospects = vec![Prospect { mark: Mark::default(), way: best, is_searched: true }];
    let mut searches = 0;
    for (index, played) in playback.shifts.iter().enumerate() {
        let (before, position) = (&prospects[index], playback.before(index).0);
        let way = before.way.as_ref().and_then(|way| rest_after(way, position, played));
        let mut next = Prospect { mark: played.end, way, is_searched: true };
        // A plan that was followed needs no new search, unless the delay has spoilt its timing.
        let delay = played.idle_frames + played.cursor_moves;
        let finishes = next.finish(until).zip(before.finish(until));
        let is_followed = finishes.is_some_and(|(now, then)| now <= then + delay);
        if played.after.outcome() == Outcome::Cleared {
            next.way = Way::replay(played.after, Plan::default());
        } else if !is_followed && searches < MAX_SEARCHES && !control.is_spent() {
            searches += 1;
            next.way = Way::best(search(&played.after)?.into_iter().chain(next.way), until);
        } else {
            next.is_searched = is_followed && before.is_searched;
        }
        prospects.push(next);
    }

    // The player's own next shift may do better than the search.
    let own_finish = if playback.is_cleared() { playback.mark.time(until) } else { u32::MAX };
    for index in (0..playback.shifts.len()).rev() {
        let (prospect, rest) = (&prospects[index], prospects[index + 1].way.as_ref());
        let own = rest.into_iter().flat_map(|rest| own_ways(playback, index, rest));
        let own = own.filter(|way| index > 0 || prospect.finish_by(way, until) < own_finish);
        prospects[index].way = Way::best(prospect.way.iter().cloned().chain(own), until);
    }
    Ok(prospects)
}

/// What each shift lost, where a finish is known on both sides of it.
pub fn losses(playback: &Playback, prospects: &[Prospect], until: Until) -> Vec<Option<i64>> {
    let mut finishes = Vec::from_iter(prospects.iter().map(|it| it.finish(until)));
    if let ([_, .., last], true) = (&mut finishes[..], playback.is_cleared()) {
        // A wait for a landing that ends the stage, or a needless press, is the last shift's.
        *last = Some(playback.mark.time(until));
    }
    // The buttons themselves lead on to the next finish. The start's stays the best plan's.
    for index in (1..finishes.len() - 1).rev() {
        finishes[index] = finishes[index].into_iter().chain(finishes[index + 1]).min();
    }
    finishes.windows(2).map(|pair| Some(i64::from(pair[1]?) - i64::from(pair[0]?))).collect()
}
