//! When the lines land, at each of the timings that [`Pace`] guesses.

use std::array::from_fn;

use super::Screen;
use super::pace::{Each, Pace, TIMINGS, mean};
use crate::game::incoming::{landing_position, pushed_back, timer_at};
use crate::game::timers::{HURRY_DIVISOR, wait_for};
use crate::game::{Axis, Board, Speed};
use crate::people::simulation::REACTION;

/// A timing stands for those near it too, and for slips, so it fails by degrees as its time runs
/// out. With the time of this many shifts to spare, it has a chance of 85%.
const DOUBT_IN_SHIFTS: f32 = 2.5;

/// Rises smoothly from 0 to 1, through 0.5 at 0. Unlike the logistic curve it needs only operations
/// that round alike on every machine.
pub fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * x / (1.0 + x * x).sqrt()
}

/// One incoming line at every timing.
#[derive(Clone, Copy)]
struct Line {
    /// The position when the board last changed its size.
    position: Each<u8>,
    /// The frames until the line lands. Below 0 once it is overdue.
    left: Each<f32>,
    /// The frames from the line's first firing after `position` to its landing.
    after_firing: Each<f32>,
}

impl Line {
    fn new(
        position: Each<u8>,
        timers: Each<f32>,
        thickness: usize,
        intervals: &Each<u16>,
        speed: Speed,
    ) -> Self {
        let after_firing = from_fn(|it| {
            let (next, interval) = (position[it] + 1, intervals[it]);
            match u16::from(landing_position(thickness).saturating_sub(next)) {
                0 => 0.0,
                // A timer fires on the frame after it reaches 0.
                firings => {
                    f32::from(timer_at(next, speed, interval) + (firings - 1) * interval + firings)
                }
            }
        });
        Self { position, left: from_fn(|it| timers[it] + after_firing[it]), after_firing }
    }
}

/// Both lines at every timing, at some point of a plan.
#[derive(Clone, Copy)]
pub struct Timings {
    lines: [Line; 2],
    intervals: Each<u16>,
    /// The chance at each timing that no line has cut the plan short.
    chances: Each<f32>,
}

/// The chances that the row, and that the column, is the one that lands.
pub type Landings = [f32; 2];

impl Timings {
    /// The timings for a screen as it was seen, before any match on it has cleared.
    pub fn new(screen: &Screen, pace: &Pace) -> Self {
        let intervals = pace.intervals(&screen.board, 0.0);
        let line = |axis: Axis| {
            let (position, timers) = (screen.positions[axis as usize], pace.timers(screen, axis));
            Line::new(
                [position; TIMINGS],
                timers,
                screen.board.line_count(axis),
                &intervals,
                pace.speed,
            )
        };
        Self { lines: Axis::ALL.map(line), intervals, chances: [1.0; TIMINGS] }
    }

    /// The chance that no line has cut the plan short.
    pub fn chance(&self) -> f32 {
        mean(self.chances)
    }

    /// Splits `chances` by the line that lands first at each timing.
    fn by_first_line(&self, chances: Each<f32>) -> Landings {
        let [row, column] = &self.lines;
        let of_row = from_fn(|it| if row.left[it] <= column.left[it] { chances[it] } else { 0.0 });
        [mean(of_row), mean(chances) - mean(of_row)]
    }

    fn until_landing(&self) -> Each<f32> {
        from_fn(|it| self.lines[0].left[it].min(self.lines[1].left[it]))
    }

    /// The mean frames from the landing of the line of `axis` to that of the other, up to `most`.
    pub fn gap_after(&self, axis: Axis, most: f32) -> f32 {
        let (first, second) = (&self.lines[axis as usize], &self.lines[axis.other() as usize]);
        mean(from_fn(|it| (second.left[it] - first.left[it].max(0.0)).clamp(0.0, most)))
    }

    fn pass(&mut self, frames: Each<f32>) {
        for line in &mut self.lines {
            line.left = from_fn(|it| line.left[it] - frames[it]);
        }
    }

    /// Spends `frames` on shifts, and returns the chances that a line lands meanwhile.
    pub fn spend(&mut self, frames: Each<f32>, pace: &Pace) -> Landings {
        self.pass(frames);
        let (scale, spare) = (1.0 / (DOUBT_IN_SHIFTS * pace.mean_shift), self.until_landing());
        let before = self.chances;
        for (chance, spare) in self.chances.iter_mut().zip(spare) {
            *chance = chance.min(sigmoid(scale * spare));
        }
        self.by_first_line(from_fn(|it| before[it] - self.chances[it]))
    }

    /// For a player who now waits: the chances of each landing, and the expected frames of waiting.
    pub fn wait(&self) -> (Landings, f32) {
        let frames = self.until_landing();
        let waited = mean(from_fn(|it| self.chances[it] * frames[it].max(0.0)));
        (self.by_first_line(self.chances), waited)
    }

    /// Waits until the line of `axis` lands on `board`, and drops the timings at which the other
    /// comes first. [`Self::resize`] must follow.
    pub fn land(&mut self, axis: Axis, board: &Board) {
        let (frames, left) = (self.until_landing(), self.lines[axis as usize].left);
        self.chances = from_fn(|it| if left[it] <= frames[it] { self.chances[it] } else { 0.0 });
        self.pass(frames.map(|it| it.max(0.0)));
        let wait = wait_for(board.line_count(axis) + 1) + 1;
        let left = self.intervals.map(|interval| f32::from(interval * wait));
        self.lines[axis as usize] =
            Line { position: [0; TIMINGS], left, after_firing: [0.0; TIMINGS] };
    }

    /// Follows a landing or clears, which have changed the board from `before` to `after`, which is
    /// not empty. The plan has taken `frames` so far.
    pub fn resize(
        &mut self,
        [before, after]: [&Board; 2],
        cleared_lines: u8,
        frames: f32,
        pace: &Pace,
    ) {
        let intervals = pace.intervals(after, frames);
        for (line, axis) in self.lines.iter_mut().zip(Axis::ALL) {
            let last = landing_position(before.line_count(axis)) - 1;
            let mut positions = line.position;
            let timers = from_fn(|it| {
                let mut timer = line.left[it] - line.after_firing[it];
                while timer < 0.0 && positions[it] < last {
                    positions[it] += 1;
                    timer += f32::from(timer_at(positions[it], pace.speed, self.intervals[it]) + 1);
                }
                timer.max(0.0)
            });
            let positions = positions.map(|it| pushed_back(it, cleared_lines));
            *line = Line::new(positions, timers, after.line_count(axis), &intervals, pace.speed);
        }
        self.intervals = intervals;
    }

    /// Follows a player who still holds B just after a landing, and takes a moment to let go.
    pub fn hurry(&mut self) {
        let divisor = HURRY_DIVISOR as f32;
        for Line { left, after_firing, .. } in &mut self.lines {
            *left = from_fn(|it| (left[it] - after_firing[it]) / divisor + after_firing[it]);
        }
        self.pass([divisor * REACTION.mean(); TIMINGS]);
    }
}
