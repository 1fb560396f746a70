//! How far the press of Start may miss.

use super::stage::RouteStage;
use crate::game::{Carry, Outcome, State};
use crate::steer::{Opening, sequel};

/// The most counts, on each side, for which a person's route prefers to serve its neighbours.
const PREFERRED_REACH: u8 = 24;

/// Consecutive menu counts. They may wrap, as 254 to 3 do.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub first: u8,
    pub last: u8,
    pub length: u16,
}

impl Window {
    /// `count`, and its neighbours as far as they `belong`.
    pub(super) fn round(count: u8, belongs: impl Fn(u8) -> bool) -> Self {
        let before = (1..=u8::MAX).take_while(|&by| belongs(count.wrapping_sub(by))).count() as u8;
        let after =
            (1..=u8::MAX - before).take_while(|&by| belongs(count.wrapping_add(by))).count() as u8;
        let length = u16::from(before) + 1 + u16::from(after);
        Self { first: count.wrapping_sub(before), last: count.wrapping_add(after), length }
    }
}

/// The start of the same round from each menu count.
pub(super) struct Neighbours(Vec<Carry>);

impl Neighbours {
    pub fn of(start: Carry) -> Self {
        let carry = |count| Carry::from_menu(count, start.stage.round(), start.speed);
        Self((0..=u8::MAX).map(|count| carry(count).with_odds(start.odds)).collect())
    }

    /// `None` for a moment.
    pub fn around(start: State) -> Option<Self> {
        if let State::Start(carry) = start { Some(Self::of(carry)) } else { None }
    }

    pub fn start(&self, count: u8) -> Carry {
        self.0[usize::from(count)]
    }

    fn opening(&self, first: u8, length: u16, narrowness: u32) -> Opening {
        let carries = (0..length).map(|by| self.start(first.wrapping_add(by as u8))).collect();
        Opening { carries, narrowness }
    }

    /// Each window of `length` that holds `count`.
    pub fn windows_of(&self, count: u8, length: u16) -> Vec<Opening> {
        (0..length).map(|by| self.opening(count.wrapping_sub(by as u8), length, 0)).collect()
    }

    /// The windows round `count` that are worth a search at a small price for each count that they lack.
    /// They begin and end where the deal changes.
    pub fn preferred_windows(&self, count: u8) -> Vec<Opening> {
        let luck = |count: u8| self.start(count).generator;
        let same = Window::round(count, |other| luck(other) == luck(count));
        let edges = |from: u8, step: fn(u8, u8) -> u8| -> Vec<u8> {
            (0..=PREFERRED_REACH)
                .filter(|&by| luck(step(from, by)) != luck(step(from, by + 1)))
                .collect()
        };
        let (befores, afters) =
            (edges(same.first, u8::wrapping_sub), edges(same.last, u8::wrapping_add));
        let mut openings = vec![self.opening(count, 1, 2 * u32::from(PREFERRED_REACH))];
        for (before, after) in
            befores.iter().flat_map(|&it| afters.iter().map(move |&after| (it, after)))
        {
            let (first, length) =
                (same.first.wrapping_sub(before), same.length + u16::from(before + after));
            openings.push(self.opening(
                first,
                length,
                (2 * PREFERRED_REACH - before - after).into(),
            ));
        }
        openings
    }

    /// The counts round `count` on which the plans and cues of its route, `stages`, work.
    pub fn plan_window(&self, count: u8, stages: &[RouteStage]) -> Window {
        Window::round(count, |other| follows(self.start(other), stages))
    }
}

/// Whether a run from `carry` can be played from the sheet `stages`, as far as that goes.
fn follows(mut carry: Carry, stages: &[RouteStage]) -> bool {
    for stage in stages {
        if is_same_luck(stage, carry) {
            return true;
        }
        let start = carry.deal().play();
        let is_alike = start.board().canonical() == stage.board.canonical();
        let Some(plan) = stage.plan.as_ref().filter(|_| stage.is_cleared) else { return is_alike };
        // What is known of a person's timing holds for boards of one pattern.
        let next = match &stage.pacing {
            Some(pacing) => is_alike.then(|| sequel(carry.into(), plan, pacing.draws)),
            None => start
                .run(plan)
                .ok()
                .filter(|end| end.outcome() == Outcome::Cleared)
                .map(|end| end.next()),
        };
        match next {
            Some(Some(next)) => carry = next,
            at_the_end => return at_the_end.is_some(),
        }
    }
    true
}

/// Whether a run from `carry` has joined the sheet. A person's sheet holds at any time on the clock
/// that its own run may have.
fn is_same_luck(stage: &RouteStage, carry: Carry) -> bool {
    let State::Start(own) = stage.from else { return false };
    own == if stage.pacing.is_some() {
        Carry { round_seconds: own.round_seconds, ..carry }
    } else {
        carry
    }
}
