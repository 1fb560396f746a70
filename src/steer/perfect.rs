//! A player with frame-perfect input, who makes a line appear by holding B and waiting.

use std::rc::Rc;

use super::appearances::Appearances;
use super::clock::LineTimers;
use super::estimates::Estimates;
use super::setups::{SetupId, Setups};
use super::style::{Attempt, Checked, Penalties, PlayStyle, StagePlan, Strategy};
use super::trace::Trace;
use crate::game::timers::{HURRY_DIVISOR, SLIDE_CHARGE};
use crate::game::{Action, Plan, Play, Script};
use crate::solver::Objective;

pub struct Perfect(Estimates);

impl Perfect {
    /// Unless the player `hurries`, plans are shifts alone and no line appears.
    pub fn new(objective: Objective, hurries: bool) -> Self {
        let penalties =
            Penalties { cue: 0, new_board: 0, second_plan: 0, ..Penalties::of(objective) };
        Self(Estimates::new(penalties, if hurries { 2 } else { 0 }))
    }
}

impl PlayStyle for Perfect {
    fn penalties(&self) -> Penalties {
        self.0.penalties
    }

    fn heuristic(&mut self, setups: &mut Setups, ids: &[SetupId]) -> u32 {
        self.0.min_cost(setups, ids[0], |trace| trace.frames)
    }

    fn strategies(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Rc<[Strategy]> {
        self.0.strategies(setups, id, seconds, estimate)
    }

    fn check(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<Checked> {
        *self.0.checks.entry(attempt).or_insert_with(|| {
            let Attempt { id, seconds, strategy } = attempt;
            let trace = setups.trace(id, strategy);
            let end = *timed(&setups[id].play(seconds), trace, strategy.appearances)?.play();
            let cost = self.0.penalties.cost(trace, strategy.appearances, end.frames());
            Some(Checked { cost, seconds: seconds + end.position().incoming?.stage_frames / 60 })
        })
    }

    fn stage_plan(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<StagePlan> {
        let Attempt { id, seconds, strategy } = attempt;
        let (start, trace) = (setups[id].play(seconds), setups.trace(id, strategy));
        Some(timed(&start, trace, strategy.appearances)?.plan().into())
    }

    fn timed_plan(&self, _: &Play, plan: &StagePlan) -> Option<Plan> {
        Some(plan.cued.plan.clone())
    }
}

/// The frames that [`timed`] takes, or a few less. `None` if the timers seem to rule it out.
pub(super) fn estimate(timers: &LineTimers, trace: &Trace, lines: Appearances) -> Option<u32> {
    // A line appears at a place if it fires after the shift before has run, and before this one does.
    let opens = |place| trace.timer_frames(place, 0, 1).saturating_sub(SLIDE_CHARGE);
    let closes = |place| opens(place + 1);
    let end = opens(trace.shifts.len());
    let mut pending = timers.pending().map(|(_, timer)| timer);
    let mut places = lines.places();
    let Some(first) = places.next() else {
        return pending.all(|timer| end <= timer + SLIDE_CHARGE).then_some(trace.frames);
    };

    let timer = pending.next().filter(|&timer| opens(first) <= timer + SLIDE_CHARGE)?;
    let soonest = timer.saturating_sub(1) / HURRY_DIVISOR + 2;
    let wait = soonest.saturating_sub(closes(first));
    let Some(later_timer) = pending.next() else { return Some(trace.frames + wait + 1) };
    // B shortens both timers alike, which fixes the time between the two lines.
    let gap = (later_timer - timer) / HURRY_DIVISOR;
    let latest = closes(first) + gap + SLIDE_CHARGE;
    match places.next() {
        None => (end <= latest).then_some(trace.frames + wait + 1),
        Some(second) => {
            let earliest = (soonest - wait).max(opens(first)) + gap;
            let waits = wait + earliest.saturating_sub(closes(second));
            (opens(second) <= latest).then_some(trace.frames + waits + 2)
        }
    }
}

/// Plays `trace` with the B and the waits that make lines appear at exactly `appearances`, and none
/// land. It uses the earliest B that brings no line too soon, since that needs the shortest waits.
pub(super) fn timed(start: &Play, trace: &Trace, appearances: Appearances) -> Option<Script> {
    let act =
        |script: &mut Script, action| script.act(action).filter(|()| script.play().landings() == 0);
    let hurries = appearances.places().next().map_or(0..0, |first| 0..first + 1);
    'hurries: for hurry in hurries.map(Some).chain([None]) {
        let mut script = Script::ready(*start);
        for (place, traced) in trace.shifts.iter().enumerate() {
            if hurry == Some(place) {
                act(&mut script, Action::Hurry)?;
            }
            let lines = appearances.places().filter(|&it| it == place).count() as u32;
            let wanted = script.play().lines_drawn() + lines;
            // The last line may appear during the walk, or on the frame that would have shifted.
            let wait = frames_until_lines(script.play(), lines)?.saturating_sub(traced.steps + 1);
            act(&mut script, Action::Wait(wait))?;
            act(&mut script, Action::Shift(traced.shift))?;
            if script.play().lines_drawn() != wanted {
                continue 'hurries;
            }
        }
        return Some(script);
    }
    None
}

/// The idle play frames until `lines` more have appeared. `None` if a line lands first.
pub(super) fn frames_until_lines(start: &Play, lines: u32) -> Option<u32> {
    let (mut play, mut waited) = (*start, 0);
    while play.lines_drawn() < start.lines_drawn() + lines {
        let to_firing = play.position().quiet_frames()? + 1;
        play = play.after(Action::Wait(to_firing)).filter(|play| play.landings() == 0)?;
        waited += to_firing;
    }
    Some(waited)
}
