//! The few strategies for a pattern that are worth trying on each of its setups.

use rustc_hash::FxHashMap;

use super::durations::{Durations, MAX_SHIFTS};
use super::effects::PlanEffects;
use super::risk_penalty;
use super::timeline::{Outcomes, Timeline, frames_without_waits};
use crate::game::{Axis, Board};
use crate::steer::appearances::Appearances;
use crate::steer::clock::Clock;
use crate::steer::style::Strategy;
use crate::steer::trace::Trace;

/// Only this many of a pattern's plans are tried, the cheapest first.
const MAX_PLANS: usize = 12;
const MAX_STRATEGIES: usize = 32;
/// Only this many strategies are kept of any that are sure to lead to the same board.
const MAX_EQUIVALENT: usize = 2;
/// A strategy that costs this much more than the cheapest is dropped, whatever board it leads to.
const SLACK: u32 = 700;
/// The slack for strategies with two cues is smaller, because there are so many of them.
const TWO_CUE_SLACK: u32 = 200;
/// The penalty in frames for having to learn a cue.
const CUE_PENALTY: u32 = 20;
/// A cue is useless if the runner reaches it before its line appears less often than this.
const MIN_CUE_CHANCE: f32 = 0.02;
/// The next board is not worked out for an outcome that is less likely than this.
const MIN_OUTCOME_CHANCE: f32 = 0.001;
/// About how often lines that appear over different edges lead to the same board.
const COINCIDENCE: f32 = 0.3;

/// A plan and its cues. The strategy's cost leaves out the risk, which depends on the setup.
pub struct Shortlisted {
    pub strategy: Strategy,
    pub frames: u16,
    pub clear_chance: f32,
    /// Where lines may appear, the likeliest first. The first leads to the board that a sheet lists
    /// next, and the others may lead there too.
    pub outcomes: Box<[(Appearances, f32)]>,
}

impl Shortlisted {
    fn new(
        strategy: Strategy,
        Outcomes { mut by_appearances, clear_chance, frames }: Outcomes,
    ) -> Self {
        by_appearances.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (main, _) = by_appearances.first().copied().unwrap_or_default();
        // Each line moves the generator, so another number of lines leads to another board.
        by_appearances.retain(|(appearances, chance)| {
            appearances.count() == main.count() && *chance >= MIN_OUTCOME_CHANCE
        });
        Self {
            strategy,
            frames: frames.round() as u16,
            clear_chance,
            outcomes: by_appearances.into(),
        }
    }

    pub fn appearances(&self) -> Appearances {
        self.outcomes.first().map(|it| it.0).unwrap_or_default()
    }

    /// An estimate of the chance of reaching the likeliest next board.
    fn chance(&self) -> f32 {
        let shares = [1.0].into_iter().chain(std::iter::repeat(COINCIDENCE));
        self.outcomes.iter().zip(shares).map(|((_, chance), share)| chance * share).sum()
    }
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

/// The strategies to try, the cheapest first. The list is empty only if `traces` is.
pub fn shortlist(durations: &mut Durations, traces: &[Trace], clock: &Clock) -> Vec<Shortlisted> {
    let mut plans = Vec::from_iter(traces.iter().zip(0..=u8::MAX).map(|(trace, number)| {
        let effects = PlanEffects::of(trace, durations.runner);
        let least = frames_without_waits(durations, trace) as u32 + risk_penalty(effects.survival);
        (least, number, trace, effects)
    }));
    plans.sort_by_key(|it| (it.0, it.1));
    plans.truncate(MAX_PLANS);

    let (mut found, mut cheapest) = (Vec::new(), u32::MAX - SLACK);
    let timers = Vec::from_iter(clock.timers.pending().map(|(_, timer)| timer));
    let (shift_delay, tap) = (durations.shift_delay as u32, durations.step_delay as u32 + 1);
    for (lines, slack) in
        [(0, SLACK), (1, SLACK), (2, TWO_CUE_SLACK)].into_iter().take(timers.len() + 1)
    {
        for &(least, number, trace, ref effects) in &plans {
            let mut timeline = Timeline::new(durations, trace, effects, clock);
            for cues in Appearances::exactly(trace.shifts.len().min(MAX_SHIFTS), lines) {
                let spare = |(place, &timer): (usize, &u32)| {
                    timer.saturating_sub(trace.timer_frames(place, shift_delay, tap))
                };
                let wait = cues.places().zip(&timers).map(spare).max().unwrap_or(0);
                // A cue for the second line alone is stored as a cue for each line at the same place.
                let is_twice = lines == 2 && cues.places().min() == cues.places().max();
                let is_used = |(line, place): (usize, usize)| {
                    timeline.reaches(place, timers[line]) >= MIN_CUE_CHANCE
                };
                if least + wait > cheapest + slack
                    || !cues.places().enumerate().skip(is_twice.into()).all(is_used)
                {
                    continue;
                }
                let outcomes = timeline.outcomes(cues);
                let cost =
                    outcomes.frames as u32 + CUE_PENALTY * (lines as u32 - u32::from(is_twice));
                let candidate =
                    Shortlisted::new(Strategy { trace: number, appearances: cues, cost }, outcomes);
                let guess = cost + risk_penalty(candidate.chance());
                cheapest = cheapest.min(guess);
                found.push((guess, signature(trace, candidate.appearances(), clock), candidate));
            }
        }
    }

    found.sort_by_key(|it| it.0);
    let mut kept = FxHashMap::<Signature, usize>::default();
    found.retain(|&(guess, signature, _)| {
        let alike = kept.entry(signature).or_default();
        *alike += 1;
        *alike <= MAX_EQUIVALENT && guess <= cheapest + SLACK
    });
    found.into_iter().take(MAX_STRATEGIES).map(|(.., candidate)| candidate).collect()
}
