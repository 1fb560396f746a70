//! Plans that lead to the same next deal as the movie does.
//!
//! A slower play may pay for a quicker board in the next stage. Only the frames that such a plan
//! would save are sure to be wasted.

use rustc_hash::FxHashMap;

use super::playback::{Playback, PlayedShift};
use crate::game::{Action, Carry, Evidence, Outcome, Plan, Play, Position, Script};
use crate::incoming::moves::{Move, with_moves};
use crate::solver::TimedPlan;
use crate::steer::toward;

/// The most lines that may appear or land between two shifts of a replayed movie.
const MAX_WAITS: usize = 8;
/// Longer plans are not steered, since the ways to place two lines grow with the square of this.
const MAX_STEERED_SHIFTS: usize = 40;

/// The next stage once it is set up, apart from the round's clock and the evidence. Carries that differ only in what
/// the setup overwrites give the same deal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NextDeal(Position);

impl NextDeal {
    pub fn of(carry: Carry) -> Self {
        let carry = Carry { evidence: Evidence::Read, ..carry.without_clock() };
        Self(*carry.deal().play().position())
    }

    /// Whether `plan` leads from `start` to this deal.
    pub fn follows(self, start: Position, plan: &Plan) -> bool {
        Play::from(start).run(plan).ok().and_then(|end| end.next()).map(Self::of) == Some(self)
    }

    /// The best plans found to this deal after the movie's first `done` shifts. `rival` is any other
    /// plan from there, which is tried as it is and with other timings.
    pub fn plans(self, playback: &Playback, done: usize, rival: Option<&Plan>) -> Vec<TimedPlan> {
        let (start, played) = (playback.before(done).0, &playback.shifts[done..]);
        let is_shift = |action: &&Action| matches!(action, Action::Shift(_));
        let rival_shifts = rival.map(|it| it.actions().iter().filter(is_shift).copied().collect());
        let mut others = Vec::from_iter(rival_shifts.into_iter().chain([direct(start, played)]));
        others.retain(|plan| plan.actions().len() <= MAX_STEERED_SHIFTS);

        let mut known = FxHashMap::default();
        let is_this = |carry| *known.entry(carry).or_insert_with(|| Self::of(carry) == self);
        let plans = [rival.cloned(), toward(start, &others, is_this), hurried(start, played)];
        let plans = plans.into_iter().flatten().filter(|plan| self.follows(start, plan));
        plans.filter_map(|plan| TimedPlan::replay(start.into(), plan)).collect()
    }
}

/// The `played` shifts, without any that only led back to an earlier board.
fn direct(start: Position, played: &[PlayedShift]) -> Plan {
    let (mut boards, mut actions) = (vec![*start.board()], Vec::new());
    for PlayedShift { shift, after, .. } in played {
        actions.push(Action::Shift(*shift));
        let place = boards.iter().position(|it| it == after.board()).unwrap_or(boards.len());
        boards.truncate(place);
        actions.truncate(place);
        boards.push(*after.board());
    }
    actions.into_iter().collect()
}

/// The `played` shifts with no idle frames, and with B to bring each line that the movie waited for.
fn hurried(start: Position, played: &[PlayedShift]) -> Option<Plan> {
    let waits = |script| {
        let wait = |it: &Script| Some(with_moves(it.clone(), &[Move::WaitForLine]));
        std::iter::successors(Some(script), wait).take(MAX_WAITS)
    };
    let cookies = |it: &Position| (*it.board(), it.incoming.map(|incoming| incoming.supply));
    let mut script = Script::ready(start.into());
    for PlayedShift { shift, after, .. } in played {
        let mut shifted = waits(script).map(|it| with_moves(it, &[Move::Shift(*shift)]));
        script = shifted.find(|it| cookies(it.play().position()) == cookies(after))?;
    }
    let cleared = waits(script).find(|it| it.play().outcome() == Outcome::Cleared)?;
    Some(cleared.plan()).filter(|plan| plan.actions().len() <= Plan::MAX_ACTIONS)
}
