//! Finds the few strategies for a pattern that are worth trying on each of its setups.

use rustc_hash::FxHashMap;

use super::durations::{Durations, MAX_SHIFTS};
use super::effects::PlanEffects;
use super::outcomes::Outcomes;
use super::shortlist::Shortlist;
use super::timeline::{Accuracy, Timeline, frames_without_waits};
use super::tuning::Tuning;
use super::{MIN_CHANCE, risk_penalty};
use crate::game::{Axis, Board};
use crate::steer::appearances::Appearances;
use crate::steer::clock::Clock;
use crate::steer::patterns::GivenCues;
use crate::steer::style::Strategy;
use crate::steer::trace::Trace;

/// How widely to search.
struct Breadth {
    /// Only this many of a pattern's plans are tried, the cheapest first.
    plans: usize,
    strategies: usize,
    /// Only this many strategies are kept of any that are sure to lead to the same board.
    equivalent: usize,
    /// About how often lines that appear over different edges lead to the same board.
    coincidence: f32,
    accuracy: Accuracy,
}

const EXACT: Breadth = Breadth {
    plans: 12,
    strategies: 32,
    equivalent: 2,
    coincidence: 0.3,
    accuracy: Accuracy::RANKED,
};
/// A standard runner only approximates real ones, so a wider search gives them no better sheets.
const STANDARD: Breadth = Breadth {
    plans: 6,
    strategies: 16,
    equivalent: 1,
    coincidence: 0.0,
    accuracy: Accuracy::ROUGH,
};

/// A strategy that costs this much more than the cheapest is dropped, whatever board it leads to.
const SLACK: u32 = 700;
/// The slack for strategies with two cues is smaller, because there are so many of them.
const TWO_CUE_SLACK: u32 = 200;
/// A cue is useless if the runner reaches it before its line appears less often than this.
const MIN_CUE_CHANCE: f32 = 0.02;
/// The penalty for playing a caller's plan as written, where cues may be added. It is that of a
/// chance of 1 in 20, so that any cue which makes the plan safe is preferred.
const LAST_RESORT_PENALTY: u32 = 51_000;

/// One of a pattern's plans, with what is known of it on any clock.
pub struct RankedPlan {
    /// The plan's mean frames with no wait, plus the penalty for slips that end it.
    least_cost: u32,
    /// The plan's index among the pattern's traces.
    number: u8,
    effects: PlanEffects,
}

/// The rows that a play clears, and the edge over which each line appears. Plays with equal
/// signatures lead to the same board, from any setup.
type Signature = (usize, [Option<Board>; 2]);

fn signature(trace: &Trace, appearances: Appearances, clock: &Clock) -> Signature {
    let mut edges = [None; 2];
    for (place, (axis, _)) in appearances.places().zip(clock.timers.pending()) {
        edges[axis as usize] = Some(trace.shifts[place].board.edge(axis));
    }
    let passes = trace.shifts.iter().flat_map(|traced| &traced.passes);
    (passes.filter(|it| it.lines.axis == Axis::Row).map(|it| it.lines.count()).sum(), edges)
}

/// Whether the runner may reach each of `cues` before its line appears.
fn are_used(timeline: &mut Timeline, cues: Appearances, timers: &[u32]) -> bool {
    let mut waits = cues.places().zip(timers).skip(cues.implied());
    waits.all(|(place, &timer)| timeline.reaches(place, timer) >= MIN_CUE_CHANCE)
}

/// Where a strategy with `cues` aims for lines to appear.
fn aim(tuning: Tuning, timeline: &Timeline, cues: Appearances, outcomes: &Outcomes) -> Appearances {
    match tuning {
        Tuning::Exact(_) => outcomes.likeliest(),
        Tuning::Standard(_) => timeline.earliest(cues),
    }
}

pub struct Shortlister {
    tuning: Tuning,
    breadth: Breadth,
    pub durations: Durations,
}

impl Shortlister {
    pub fn new(tuning: Tuning) -> Self {
        let breadth = if matches!(tuning, Tuning::Exact(_)) { EXACT } else { STANDARD };
        Self { tuning, breadth, durations: Durations::of(tuning) }
    }

    /// The plans to try, the cheapest first.
    pub fn ranked_plans(&self, traces: &[Trace]) -> Vec<RankedPlan> {
        let frames = |trace| frames_without_waits(&self.durations, trace) as u32;
        let mut by_frames = Vec::from_iter(traces.iter().zip(0..=u8::MAX));
        by_frames.sort_by_cached_key(|it| frames(it.0));
        let (mut plans, most) = (Vec::<RankedPlan>::new(), self.breadth.plans);
        for (trace, number) in by_frames {
            if plans.get(most - 1).is_some_and(|last| last.least_cost < frames(trace)) {
                break;
            }
            let effects = PlanEffects::of(trace, self.durations.runner);
            let least_cost = frames(trace) + risk_penalty(effects.survival);
            plans.push(RankedPlan { least_cost, number, effects });
            plans.sort_by_key(|it| (it.least_cost, it.number));
            plans.truncate(most);
        }
        plans
    }

    /// The strategies to try, the cheapest first. The list is empty only if `plans` is.
    pub fn best(&mut self, traces: &[Trace], plans: &[RankedPlan], clock: &Clock) -> Shortlist {
        let (found, estimates) = self.promising(traces, plans, clock);
        let limit = estimates.iter().min().map_or(0, |cheapest| cheapest + SLACK);
        let mut near = Vec::from_iter(found.iter().zip(estimates).filter(|it| it.1 <= limit));
        near.sort_by_key(|it| it.1);
        let mut counts = FxHashMap::<Signature, usize>::default();
        let distinct = near.into_iter().map(|it| it.0).filter(|(it, branches)| {
            let trace = &traces[usize::from(it.strategy.trace)];
            let alike = counts.entry(signature(trace, branches[0].0, clock)).or_default();
            *alike += 1;
            *alike <= self.breadth.equivalent
        });
        distinct.take(self.breadth.strategies).collect()
    }

    /// The strategies that quick bounds do not rule out, and an estimate of each one's whole cost.
    fn promising(
        &mut self,
        traces: &[Trace],
        plans: &[RankedPlan],
        clock: &Clock,
    ) -> (Shortlist, Vec<u32>) {
        let Self { tuning, breadth: Breadth { coincidence, accuracy, .. }, ref mut durations } =
            *self;
        let (mut found, mut estimates, mut cheapest) = (Shortlist::default(), vec![], u32::MAX / 2);
        let timers = Vec::from_iter(clock.timers.pending().map(|(_, timer)| timer));
        let (shift_delay, tap) = (durations.shift_delay as u32, durations.step_delay as u32 + 1);
        // Reacting to a cue may be quicker than thinking.
        let saved_by_cue = (-durations.cue_delay).max(0.0) as u32 + 1;
        for (lines, slack) in
            [(0, SLACK), (1, SLACK), (2, TWO_CUE_SLACK)].into_iter().take(timers.len() + 1)
        {
            for &RankedPlan { least_cost, number, ref effects } in plans {
                let trace = &traces[usize::from(number)];
                let mut timeline = Timeline::new(durations, trace, effects, clock, accuracy);
                for cues in Appearances::exactly(trace.shifts.len().min(MAX_SHIFTS), lines) {
                    let spare = |(place, &timer): (usize, &u32)| {
                        timer.saturating_sub(trace.timer_frames(place, shift_delay, tap))
                    };
                    let wait = cues.places().zip(&timers).map(spare).max().unwrap_or(0);
                    let most_chance = match tuning {
                        _ if least_cost + wait > cheapest + slack => continue,
                        Tuning::Exact(_) if are_used(&mut timeline, cues, &timers) => {
                            coincidence + (1.0 - coincidence) * timeline.most_chance_of_any(cues)
                        }
                        Tuning::Standard(_) if effects.are_latest(cues, &clock.timers) => {
                            timeline.most_chance_at(cues)
                        }
                        _ => continue,
                    };
                    let limit = cheapest + SLACK + lines as u32 * saved_by_cue;
                    if least_cost + risk_penalty(most_chance) <= limit {
                        let outcomes = timeline.outcomes(cues);
                        let aim = aim(tuning, &timeline, cues, &outcomes);
                        found.add(Strategy::new(number, cues), &outcomes, aim);
                        let estimate = found.last_estimate(coincidence);
                        estimates.push(estimate);
                        cheapest = cheapest.min(estimate);
                    }
                }
            }
        }
        (found, estimates)
    }

    /// The strategies for a caller's plan. Only one of them may lead to the board of the caller's
    /// next plan, so none is dropped for its cost.
    ///
    /// With only its own cues, the plan is played at the `own` durations of the runner as given. It
    /// is listed once for each of its `most_outcomes` likeliest outcomes.
    pub fn of_given(
        &mut self,
        trace: &Trace,
        given: &GivenCues,
        clock: &Clock,
        own: &mut Durations,
        most_outcomes: u8,
    ) -> Shortlist {
        let mut found = Shortlist::default();
        if given.may_add {
            let effects = PlanEffects::of(trace, self.durations.runner);
            let mut timeline =
                Timeline::new(&mut self.durations, trace, &effects, clock, self.breadth.accuracy);
            let lines = clock.timers.pending().count();
            let all = Appearances::all(trace.shifts.len().min(MAX_SHIFTS), lines);
            for cues in all.filter(|&cues| given.allows(cues, &clock.timers)) {
                let outcomes = timeline.outcomes(cues);
                let aim = aim(self.tuning, &timeline, cues, &outcomes);
                found.add(Strategy::new(0, cues), &outcomes, aim);
            }
        }

        let cues = Appearances::awaited(&given.cues, &clock.timers);
        let effects = PlanEffects::of(trace, own.runner);
        let mut outcomes =
            Timeline::new(own, trace, &effects, clock, Accuracy::RANKED).outcomes(cues);
        outcomes.by_appearances.sort_by(|one, other| other.1.total_cmp(&one.1));
        let cost = LAST_RESORT_PENALTY * u32::from(given.may_add);
        let likely = outcomes.by_appearances.iter().filter(|it| it.1 >= MIN_CHANCE);
        for (&(aim, _), outcome) in likely.zip(1..=most_outcomes) {
            // Of outcomes that lead to the same board, the likeliest must win.
            let cost = cost + 2 * u32::from(outcome);
            found.add(Strategy { outcome, cost, ..Strategy::new(0, cues) }, &outcomes, aim);
        }
        found
    }
}
