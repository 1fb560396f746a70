//! Where the frames went.
//!
//! Each position between two shifts has a *finish*: the earliest frame on which the stage is known
//! to be able to end from there. A shift loses what it adds to that, so the losses add up to the
//! stage's.

use super::playback::{Playback, PlayedShift};
use crate::engine::Refusal;
use crate::engine::solve::Verified;
use crate::game::{Action, Outcome, Plan, Play, Position};

/// The positions that one review searches. Each is quick, but mashing makes hundreds of shifts.
const MAX_SEARCHES: usize = 48;
/// A player's own shifts are no advice once there are more of them than this.
const LONGEST_ADVICE: usize = 100;

/// A plan that clears the stage, with its frames from the position that it starts in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub plan: Plan,
    pub frames: u32,
}

impl Way {
    pub fn of(best: &Verified) -> Option<Self> {
        Some(Self { plan: best.plan.clone()?, frames: best.transcript.end.frames() })
    }

    /// `actions`, if they clear the stage from `from`.
    fn checked(from: &Position, actions: impl Iterator<Item = Action>) -> Option<Self> {
        let plan = actions.collect();
        let end = Play::from(*from).run(&plan).ok()?;
        (end.outcome() == Outcome::Cleared).then(|| Self { plan, frames: end.frames() })
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.plan.actions().iter().copied()
    }

    /// The rest of this plan, if `played` is its first shift and the rest still clears.
    fn after(&self, played: &PlayedShift) -> Option<Self> {
        let mut actions = self.actions().skip_while(|it| !matches!(it, Action::Shift(_)));
        actions.next().filter(|&first| first == Action::Shift(played.shift))?;
        Self::checked(&played.after, actions)
    }
}

/// The faster way, or the first if they are equal.
fn faster(first: Option<Way>, second: Option<Way>) -> Option<Way> {
    first.into_iter().chain(second).min_by_key(|way| way.frames)
}

/// What is known of the start, or of the position after a shift.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// Its real frame.
    pub frame: u32,
    pub way: Option<Way>,
    /// Whether it was searched, or lies on the plan of a position that was.
    pub is_searched: bool,
}

impl Prospect {
    fn finish(&self) -> Option<u32> {
        self.way.as_ref().map(|way| self.frame + way.frames)
    }
}

/// The prospects before each shift, and then after the last. The first is `best`.
pub fn prospects(
    playback: &Playback,
    best: Option<Way>,
    mut search: impl FnMut(&Position) -> Result<Option<Way>, Refusal>,
) -> Result<Vec<Prospect>, Refusal> {
    let mut prospects = vec![Prospect { frame: 0, way: best, is_searched: true }];
    let mut searches = 0;
    for (index, played) in playback.shifts.iter().enumerate() {
        let before = &prospects[index];
        let way = before.way.as_ref().and_then(|way| way.after(played));
        let mut next = Prospect { frame: played.end_frame, way, is_searched: true };
        // A plan that was followed needs no new search, unless the delay has spoilt its timing.
        let delay = played.frame - before.frame;
        let is_followed = next.finish().zip(before.finish()).is_some_and(|(a, b)| a <= b + delay);
        if played.after.outcome() == Outcome::Cleared {
            next.way = Some(Way { plan: Plan::default(), frames: 0 });
        } else if !is_followed && searches < MAX_SEARCHES {
            searches += 1;
            next.way = faster(search(&played.after)?, next.way);
        } else {
            next.is_searched = is_followed && before.is_searched;
        }
        prospects.push(next);
    }
    // The player's own next shift may do better than the search.
    for (index, pair) in playback.shifts.windows(2).enumerate().rev() {
        let rest = prospects[index + 2].way.as_ref();
        let own = rest.filter(|it| it.plan.actions().len() < LONGEST_ADVICE).and_then(|rest| {
            let shift = std::iter::once(Action::Shift(pair[1].shift));
            Way::checked(&pair[0].after, shift.chain(rest.actions()))
        });
        let way = &mut prospects[index + 1].way;
        *way = faster(way.take(), own);
    }
    Ok(prospects)
}

/// What each shift lost, where a finish is known on both sides of it.
pub fn losses(playback: &Playback, prospects: &[Prospect]) -> Vec<Option<i64>> {
    let mut finishes: Vec<_> = prospects.iter().map(Prospect::finish).collect();
    if let ([_, .., last], true) = (&mut finishes[..], playback.is_cleared()) {
        // Where a landing ends the stage, the wait for it is the last shift's.
        *last = Some(playback.frames());
    }
    // The buttons themselves lead on to the next finish. The start's stays the best plan's.
    for index in (1..finishes.len() - 1).rev() {
        finishes[index] = finishes[index].into_iter().chain(finishes[index + 1]).min();
    }
    finishes.windows(2).map(|pair| Some(i64::from(pair[1]?) - i64::from(pair[0]?))).collect()
}
