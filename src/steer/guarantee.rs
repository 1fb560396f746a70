//! Proves that a plan and its cues make the same lines appear at any timing within a person's limits.
//! `docs/methods/steering.md` gives the argument.
//!
//! Time here is *timer time*: one for each play frame on which no line fires, and six more for
//! each slide. Each shift has a latest time, and each firing an earliest.

use super::appearances::Appearances;
use super::clock::{Clock, LineTimer};
use super::trace::{Trace, TracedShift};
use crate::game::incoming::{landing_position, pushed_back};
use crate::game::timers::SLIDE_CHARGE;
use crate::game::{Axis, Board};
use crate::people::Person;

/// Every line lands before it reaches this position.
const POSITIONS: usize = 16;

/// Every position that a line may be at, once it has appeared.
#[derive(Clone, Copy)]
struct LineBounds {
    /// For each possible position, the earliest time at which the line can fire from there.
    due: [Option<u32>; POSITIONS],
    /// The most positions that clears can have pushed the line back by.
    pushed_back: u32,
}

impl LineBounds {
    fn new(position: usize, due: u32) -> Self {
        let due = std::array::from_fn(|it| (it == position).then_some(due));
        Self { due, pushed_back: 0 }
    }

    fn furthest(&self) -> u32 {
        self.due.iter().rposition(Option::is_some).unwrap_or(0) as u32
    }

    /// The most times that the line can have fired, since each firing advances it by one position.
    fn most_firings(&self) -> u32 {
        self.furthest() + self.pushed_back
    }

    fn reach(&mut self, position: usize, due: u32) {
        self.due[position] = Some(self.due[position].map_or(due, |known| known.min(due)));
    }

    /// Adds the positions that firings before `time` can reach. `None` if one could land the line.
    fn advance(&mut self, time: u32, thickness: usize, min_timers: &MinTimers) -> Option<()> {
        for position in 0..POSITIONS {
            match self.due[position].filter(|&due| due < time) {
                None => {}
                Some(due) if position == 0 => self.reach(1, due + min_timers.hang),
                Some(_) if position + 1 >= landing_position(thickness).into() => return None,
                Some(due) => self.reach(position + 1, due + min_timers.interval),
            }
        }
        Some(())
    }

    fn push_back(&mut self, cleared_lines: u8) {
        self.pushed_back +=
            self.furthest() - u32::from(pushed_back(self.furthest() as u8, cleared_lines));
        for (position, due) in std::mem::take(&mut self.due).into_iter().enumerate() {
            if let Some(due) = due {
                self.reach(pushed_back(position as u8, cleared_lines).into(), due);
            }
        }
    }
}

/// The least that a timer restarts from: `hang` when its line appears, and otherwise `interval`.
struct MinTimers {
    hang: u32,
    interval: u32,
}

/// Bounds on every play of a plan so far, at any timing within the person's limits.
struct AllTimings<'a> {
    clock: &'a Clock,
    /// Indexed by [`Axis`]. `None` for a line that has yet to appear.
    lines: [Option<LineBounds>; 2],
    /// The latest time at which the player is ready for the next shift.
    time: u32,
    /// The stage's frames that `time` does not count, apart from those on which a line fires.
    untimed_frames: u32,
}

impl AllTimings<'_> {
    fn most_firings(&self, axis: Axis) -> u32 {
        self.lines[axis as usize].as_ref().map_or(0, LineBounds::most_firings)
    }

    /// How much sooner than its timer says a line can fire: the row's timer runs on while the
    /// column fires.
    fn head_start(&self, axis: Axis) -> u32 {
        if axis == Axis::Row { self.most_firings(Axis::Column) } else { 0 }
    }

    fn latest_frame(&self) -> u32 {
        self.untimed_frames
            + self.time
            + Axis::ALL.map(|it| self.most_firings(it)).iter().sum::<u32>()
    }

    fn min_timers(&self, board: &Board) -> MinTimers {
        // The margin allows for the firings that are not counted yet.
        let intervals = self.clock.intervals(board, self.latest_frame() + 2 * POSITIONS as u32);
        let hang = intervals.clone().map(|interval| self.clock.speed.hang(interval)).min();
        MinTimers { interval: (*intervals.start()).into(), hang: hang.unwrap_or(0).into() }
    }

    /// Waits on `board` for a line to appear. `timer` is its timer at the start of the plan.
    fn wait_for(&mut self, axis: Axis, timer: u32, board: &Board) {
        // A slide takes less off a timer that is just above a multiple of 256, once for each.
        let lowest_at_a_slide =
            (timer + SLIDE_CHARGE).saturating_sub(self.time + self.head_start(axis));
        let multiples = (0..=timer).step_by(256).filter(|it| it + SLIDE_CHARGE > lowest_at_a_slide);
        self.time = self.time.max(timer + SLIDE_CHARGE * multiples.count() as u32);
        self.lines[axis as usize] = Some(LineBounds::new(1, timer + self.min_timers(board).hang));
    }

    /// Plays one shift. `None` if a line could appear or land before the shift has run.
    fn shift(&mut self, traced: &TracedShift, person: Person) -> Option<()> {
        self.time += person.pace + person.tap * traced.steps + 1;
        let min_timers =
            self.lines.iter().any(Option::is_some).then(|| self.min_timers(&traced.board));
        for axis in [Axis::Column, Axis::Row] {
            let time = self.time + self.head_start(axis);
            match (&mut self.lines[axis as usize], &min_timers) {
                (Some(line), Some(it)) => line.advance(time, traced.board.line_count(axis), it)?,
                _ if self.clock.timers.lines[axis as usize].timer < time => return None,
                _ => {}
            }
        }
        if let cleared @ 1.. = traced.cleared_lines() {
            self.lines.iter_mut().flatten().for_each(|line| line.push_back(cleared));
        }
        self.time += SLIDE_CHARGE;
        self.untimed_frames += traced.untimed_frames();
        Some(())
    }
}

/// An upper bound on the stage's frames at its end. `None` unless, at every timing within `person`'s
/// limits, a line appears at each of `cues`, no other line appears, and none lands.
pub fn latest_end(clock: &Clock, trace: &Trace, cues: Appearances, person: Person) -> Option<u32> {
    let lines = clock.timers.lines;
    let is_out_of_range =
        |it: &LineTimer| usize::from(it.position) >= if it.has_appeared { POSITIONS } else { 1 };
    if lines.iter().any(is_out_of_range) || cues.count() > clock.timers.pending().count() {
        return None;
    }
    let mut timings = AllTimings {
        clock,
        lines: lines
            .map(|it| it.has_appeared.then(|| LineBounds::new(it.position.into(), it.timer))),
        time: if clock.timers.slide_uncharged { SLIDE_CHARGE } else { 0 },
        untimed_frames: clock.frames,
    };
    let mut awaited = cues.places().zip(clock.timers.pending()).peekable();
    for (place, traced) in trace.shifts.iter().enumerate() {
        while let Some((_, (axis, timer))) = awaited.next_if(|&(cue, _)| cue == place) {
            timings.wait_for(axis, timer, &traced.board);
        }
        timings.shift(traced, person)?;
    }
    awaited.next().is_none().then(|| timings.latest_frame())
}
