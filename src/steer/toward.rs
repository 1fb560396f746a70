//! The quickest way for perfect input to reach one given next stage.

use super::appearances::Appearances;
use super::patterns::Patterns;
use super::perfect::timed;
use super::setup::Setup;
use super::trace::Trace;
use crate::game::{Carry, Plan, Play, Position, State};

/// The quickest strategy from `start` whose next stage `is_wanted`, as a plan with B and waits. It
/// chooses among a steered route's plans for the board, and the `others`, which are shifts alone.
pub fn toward(
    start: Position,
    others: &[Plan],
    mut is_wanted: impl FnMut(Carry) -> bool,
) -> Option<Plan> {
    let (play, mut patterns) = (Play::from(start), Patterns::default());
    patterns.has_variants = true;
    let setup = Setup::new(State::Moment(start), play.ready().position(), &mut patterns)?;
    let pattern = &patterns[setup.pattern];
    let trace = |plan| Trace::new(pattern.board, pattern.cursor, plan);
    let others = Vec::from_iter(others.iter().filter_map(trace));
    let known = if pattern.has_plan { pattern.traces() } else { &[] };
    let mut traces = Vec::from_iter(known.iter().chain(&others));
    traces.sort_by_key(|trace| trace.frames);

    let (mut best, mut best_frames) = (None, u32::MAX);
    for trace in traces {
        for appearances in
            Appearances::all(trace.shifts.len(), setup.clock.timers.pending().count())
        {
            if trace.frames >= best_frames {
                return best;
            }
            let leads_there = setup.next_stage(trace, appearances).is_some_and(&mut is_wanted);
            let script = leads_there.then(|| timed(&play, trace, appearances)).flatten();
            if let Some(script) = script.filter(|it| it.play().frames() < best_frames) {
                (best, best_frames) = (Some(script.plan()), script.play().frames());
            }
        }
    }
    best
}
