//! What a slip or a new line does at each place in a plan, whatever the timers.

use crate::game::{Axis, Board};
use crate::people::Runner;
use crate::people::slips::slipped_boards;
use crate::steer::appearances::Appearances;
use crate::steer::clock::LineTimers;
use crate::steer::trace::Trace;

/// The effects at one shift of a plan. Each array is indexed by [`Axis`].
pub struct PlaceEffects {
    /// The share of slips that change the board's edge, which a new line's cookies depend on.
    pub edge_changes: [f32; 2],
    /// The earliest place with the same edge, at which a new line would get the same cookies.
    pub same_edge_from: [usize; 2],
    pub cleared_lines: u8,
    /// The frames of all earlier shifts that the timers are not charged for.
    pub untimed_frames: u32,
}

pub struct PlanEffects {
    /// The chance that no slip clears a line, which would end the plan.
    pub survival: f32,
    pub places: Vec<PlaceEffects>,
}

impl PlanEffects {
    pub fn of(trace: &Trace, runner: Runner) -> Self {
        let (mut survival, mut places, mut untimed_frames) = (1.0, Vec::<PlaceEffects>::new(), 0);
        for (place, traced) in trace.shifts.iter().enumerate() {
            let changes =
                |other: &Board| Axis::ALL.map(|it| other.edge(it) != traced.board.edge(it));
            let (mut fatal, mut edge_changes) = (0.0, [0.0; 2]);
            for slipped in slipped_boards(traced.board, traced.shift) {
                if slipped.area() < traced.board.area() {
                    fatal += 0.25;
                } else {
                    let changed = changes(&slipped).map(f32::from);
                    edge_changes = [0, 1].map(|line| edge_changes[line] + 0.25 * changed[line]);
                }
            }
            survival *= 1.0 - runner.slip_chance() * fatal;
            let changed =
                place.checked_sub(1).map_or([true; 2], |it| changes(&trace.shifts[it].board));
            let same_edge_from = [0, 1].map(|line| {
                if changed[line] { place } else { places[place - 1].same_edge_from[line] }
            });
            let cleared_lines = traced.cleared_lines();
            let here = PlaceEffects { edge_changes, same_edge_from, cleared_lines, untimed_frames };
            places.push(here);
            untimed_frames += traced.untimed_frames();
        }
        Self { survival, places }
    }

    /// Whether no cue could come a shift later with the same edge, and so with a shorter wait.
    pub fn are_latest(&self, cues: Appearances, timers: &LineTimers) -> bool {
        let mut lines = cues.places().zip(timers.pending()).skip(cues.implied());
        lines.all(|(place, (axis, _))| {
            self.places.get(place + 1).is_none_or(|next| next.same_edge_from[axis as usize] > place)
        })
    }
}
