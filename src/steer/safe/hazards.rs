//! What slips and lines do at each shift of a plan, whatever the timers.

use crate::game::{Action, Axis, Board, frames};
use crate::people::Runner;
use crate::people::slips::slipped_boards;
use crate::steer::track::{CHARGE, Track};

#[derive(Default)]
pub struct Hazards {
    /// The chance that no slip clears a line, which would end the plan.
    pub survival: f32,
    /// By place and [`Axis`]: the share of slips there that change the edge.
    pub disturbs: Vec<[f32; 2]>,
    /// Likewise, the first place at which a drawn line is sure to be the same.
    pub same_as: Vec<[usize; 2]>,
    /// By place: the lines that the shift clears, and the frames before it that the timers miss.
    pub cleared: Vec<u8>,
    pub untimed_frames: Vec<u32>,
}

impl Hazards {
    pub fn of(track: &Track, runner: Runner) -> Self {
        let mut found = Self { survival: 1.0, ..Self::default() };
        let mut untimed = 0;
        for (place, (planned, action)) in track.planned.iter().zip(track.plan.actions()).enumerate()
        {
            let (board, Action::Shift(shift)) = (planned.board, *action) else { continue };
            let changes = |other: &Board| Axis::ALL.map(|it| other.edge(it) != board.edge(it));
            let (mut fatal, mut disturbs) = (0.0, [0.0; 2]);
            for left in slipped_boards(board, shift) {
                if left.area() < board.area() {
                    fatal += 0.25;
                } else {
                    let changed = changes(&left).map(f32::from);
                    disturbs = [0, 1].map(|line| disturbs[line] + 0.25 * changed[line]);
                }
            }
            found.survival *= 1.0 - runner.slip_chance() * fatal;
            found.disturbs.push(disturbs);
            found.cleared.push(planned.passes.iter().map(|pass| pass.lines.count() as u8).sum());
            found.untimed_frames.push(untimed);
            untimed += planned.pass_frames() + frames::SHIFT - 1 - CHARGE;
            let before = place.checked_sub(1);
            let changed = before.map_or([true; 2], |it| changes(&track.planned[it].board));
            let same_as =
                |line: usize| if changed[line] { place } else { found.same_as[place - 1][line] };
            found.same_as.push([0, 1].map(same_as));
        }
        found
    }
}
