//! A person who keeps within fixed limits on their timing, and waits to see each line appear.

use std::rc::Rc;

use super::appearances::Appearances;
use super::clock::LineTimers;
use super::estimates::Estimates;
use super::guarantee::latest_end;
use super::setups::{SetupId, Setups};
use super::style::{Attempt, Checked, Penalties, PlayStyle, StagePlan, Strategy};
use super::trace::Trace;
use crate::game::timers::SLIDE_CHARGE;
use crate::game::{Plan, Play};
use crate::people::Person;
use crate::solver::Objective;

pub struct Paced(Estimates, Person);

impl Paced {
    pub fn new(objective: Objective, person: Person) -> Self {
        Self(Estimates::new(Penalties::of(objective), 2), person)
    }
}

impl PlayStyle for Paced {
    fn penalties(&self) -> Penalties {
        self.0.penalties
    }

    fn heuristic(&mut self, setups: &mut Setups, ids: &[SetupId]) -> u32 {
        self.0.min_cost(setups, ids[0], |trace| slowest_frames(self.1, trace))
    }

    fn strategies(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Rc<[Strategy]> {
        let given = setups.given_cues(id).map_or(&[][..], |it| &it.cues);
        self.0.strategies(setups, id, seconds, |timers, trace, cues| {
            // Waiting for both lines at one place is slow, so it is tried only if the caller asks.
            let is_tried = cues.distinct_places() == cues.count()
                || cues == Appearances::awaited(given, timers);
            estimate(self.1, timers, trace, cues).filter(|_| is_tried)
        })
    }

    fn check(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<Checked> {
        *self.0.checks.entry(attempt).or_insert_with(|| {
            let Attempt { id, seconds, strategy } = attempt;
            let trace = setups.trace(id, strategy);
            let seconds = setups[id].clocks(seconds).try_fold(0, |most, clock| {
                let frames = latest_end(&clock, trace, strategy.appearances, self.1)?;
                Some(most.max(clock.earlier_seconds.end() + frames / 60))
            })?;
            Some(Checked { cost: strategy.cost, seconds })
        })
    }

    fn stage_plan(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<StagePlan> {
        let Attempt { id, strategy, .. } = attempt;
        let cued = setups.cued_plan(id, strategy);
        Some(StagePlan { cued, appearances: Some(strategy.appearances) })
    }

    fn timed_plan(&self, start: &Play, plan: &StagePlan) -> Option<Plan> {
        self.1.paced_plan(start, &plan.cued)
    }
}

/// The frames of the slowest play of `trace`, without any wait for a cue.
fn slowest_frames(person: Person, trace: &Trace) -> u32 {
    trace.frames + person.pace * trace.shifts.len() as u32 + (person.tap - 1) * trace.steps
}

/// About the frames of the slowest play. `None` if a line would appear with no cue.
pub(super) fn estimate(
    person: Person,
    timers: &LineTimers,
    trace: &Trace,
    cues: Appearances,
) -> Option<u32> {
    let mut pending = timers.pending().map(|(_, timer)| timer);
    let spent = |place| trace.timer_frames(place, person.pace, person.tap);
    let is_in_time = |time: u32, timer: u32| time <= timer + SLIDE_CHARGE;
    let mut waited = 0;
    for place in cues.places() {
        let (time, timer) = (spent(place) + waited, pending.next()?);
        if !is_in_time(time, timer) {
            return None;
        }
        waited += timer.saturating_sub(time);
    }
    pending
        .all(|timer| is_in_time(spent(trace.shifts.len()) + waited, timer))
        .then_some(slowest_frames(person, trace) + waited + cues.count() as u32)
}
