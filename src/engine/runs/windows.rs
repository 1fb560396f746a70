//! Windows of menu counts: by how many frames the press of Start may miss.

use super::stage::RouteStage;
use crate::game::Carry;
use crate::steer::{StartWindow, next_stage};

/// A person's route tries to serve up to this many more counts on each side of its own.
const PREFERRED_MARGIN: u8 = 24;

/// Consecutive menu counts. They may wrap, as 254 to 3 do.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub first: u8,
    pub last: u8,
    pub length: u16,
}

impl Window {
    /// The longest window that holds `count`, and otherwise only counts for which `belongs` is true.
    pub(super) fn around(count: u8, belongs: impl Fn(u8) -> bool) -> Self {
        let before = (1..=u8::MAX).take_while(|&by| belongs(count.wrapping_sub(by))).count() as u8;
        let after =
            (1..=u8::MAX - before).take_while(|&by| belongs(count.wrapping_add(by))).count() as u8;
        let length = u16::from(before) + 1 + u16::from(after);
        Self { first: count.wrapping_sub(before), last: count.wrapping_add(after), length }
    }
}

/// The first stage that each menu count deals, for one round and speed.
pub(super) struct MenuStarts(Vec<Carry>);

impl MenuStarts {
    pub fn of(start: Carry) -> Self {
        let carry = |count| Carry::from_menu(count, start.stage.round(), start.speed);
        Self((0..=u8::MAX).map(|count| carry(count).with_odds(start.odds)).collect())
    }

    pub fn start(&self, count: u8) -> Carry {
        self.0[usize::from(count)]
    }

    fn window(&self, first: u8, length: u16, missing_counts: u32) -> StartWindow {
        let carries = (0..length).map(|by| self.start(first.wrapping_add(by as u8))).collect();
        StartWindow { carries, missing_counts }
    }

    /// Each window of `length` that holds `count`.
    pub fn windows_of(&self, count: u8, length: u16) -> Vec<StartWindow> {
        (0..length).map(|by| self.window(count.wrapping_sub(by as u8), length, 0)).collect()
    }

    /// The windows around `count` that a person's route may serve. Each begins and ends where the
    /// deal changes, and a narrower one has a small penalty.
    pub fn preferred_windows(&self, count: u8) -> Vec<StartWindow> {
        let generator = |count: u8| self.start(count).generator;
        let same = Window::around(count, |other| generator(other) == generator(count));
        let edges = |from: u8, step: fn(u8, u8) -> u8| -> Vec<u8> {
            (0..=PREFERRED_MARGIN)
                .filter(|&by| generator(step(from, by)) != generator(step(from, by + 1)))
                .collect()
        };
        let (befores, afters) =
            (edges(same.first, u8::wrapping_sub), edges(same.last, u8::wrapping_add));
        let mut windows = vec![self.window(count, 1, 2 * u32::from(PREFERRED_MARGIN))];
        for (before, after) in
            befores.iter().flat_map(|&it| afters.iter().map(move |&after| (it, after)))
        {
            let (first, length) =
                (same.first.wrapping_sub(before), same.length + u16::from(before + after));
            let missing_counts = 2 * PREFERRED_MARGIN - before - after;
            windows.push(self.window(first, length, missing_counts.into()));
        }
        windows
    }

    /// The counts around `count` on which the plans and cues of its route, `stages`, work.
    pub fn plan_window(&self, count: u8, stages: &[RouteStage]) -> Window {
        Window::around(count, |other| plans_work(self.start(other), stages))
    }
}

/// Whether the plans of `stages` work on a run from `carry`, as far as those stages go.
fn plans_work(mut carry: Carry, stages: &[RouteStage]) -> bool {
    for stage in stages {
        if has_joined(stage, carry) {
            return true;
        }
        let start = carry.deal().play();
        let is_alike = start.board().canonical() == stage.board.canonical();
        let Some(plan) = stage.plan().filter(|_| stage.is_cleared()) else { return is_alike };
        // A person's plan and cues work alike on all boards of one pattern.
        let next = match stage.stage_plan.as_ref().and_then(|it| it.appearances) {
            Some(appearances) => is_alike.then(|| next_stage(&start, plan, appearances)),
            None => start.cleared_by(plan).map(|end| end.next()),
        };
        match next {
            Some(Some(next)) => carry = next,
            at_the_end => return at_the_end.is_some(),
        }
    }
    true
}

/// Whether a run from `carry` has joined the route at `stage`. A person's route allows for the range
/// of times on the round's clock, so it ignores the clock.
fn has_joined(stage: &RouteStage, carry: Carry) -> bool {
    let ignores_clock = stage.cued().is_some();
    let is_same =
        |own: Carry| own == carry || ignores_clock && own.without_clock() == carry.without_clock();
    stage.from.carry().is_some_and(is_same)
}
