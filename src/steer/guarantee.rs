//! Proves that a plan and its cues draw the same lines at any timing within a person's limits.
//! `docs/methods/steering.md` gives the argument.
//!
//! Time here is *timer time*: one for each play frame on which no line fires, and six more for
//! each slide. Each shift has a latest time, and each firing an earliest.

use super::clock::{Clock, Countdown};
use super::track::{CHARGE, Draws, PlannedShift, Track};
use crate::game::incoming::landing_position;
use crate::game::{Axis, Board, frames};
use crate::people::Person;

/// No line comes further without landing.
const POSITIONS: usize = 16;

/// Everywhere that a drawn line may be.
#[derive(Clone, Copy)]
struct Approach {
    /// For each position that it may be at, the earliest time of its firing from there.
    due: [Option<u32>; POSITIONS],
    /// The most positions that it has been pushed back by.
    pushed_back: u32,
}

impl Approach {
    fn new(position: usize, due: u32) -> Self {
        let due = std::array::from_fn(|it| (it == position).then_some(due));
        Self { due, pushed_back: 0 }
    }

    fn furthest(&self) -> u32 {
        self.due.iter().rposition(Option::is_some).unwrap_or(0) as u32
    }

    /// Each firing brings it one position nearer.
    fn most_firings(&self) -> u32 {
        self.furthest() + self.pushed_back
    }

    fn reach(&mut self, position: usize, due: u32) {
        self.due[position] = Some(self.due[position].map_or(due, |known| known.min(due)));
    }

    /// Adds what firings before `time` can do. `None` if one could land the line.
    fn advance(&mut self, time: u32, thickness: usize, restart: &Restart) -> Option<()> {
        for position in 0..POSITIONS {
            match self.due[position].filter(|&due| due < time) {
                None => {}
                Some(due) if position == 0 => self.reach(1, due + restart.hang),
                Some(_) if position + 1 >= landing_position(thickness).into() => return None,
                Some(due) => self.reach(position + 1, due + restart.interval),
            }
        }
        Some(())
    }

    fn push_back(&mut self, positions: usize) {
        self.pushed_back += self.furthest().min(positions as u32);
        for (position, due) in std::mem::take(&mut self.due).into_iter().enumerate() {
            if let Some(due) = due {
                self.reach(position.saturating_sub(positions), due);
            }
        }
    }
}

/// The least that a timer restarts from: when its line appears, and at any other firing.
struct Restart {
    hang: u32,
    interval: u32,
}

/// Every play of a plan so far, within the limits.
struct Plays<'a> {
    clock: &'a Clock,
    /// By [`Axis`]; `None` for a line that is still to be drawn.
    drawn: [Option<Approach>; 2],
    /// The latest time at which the player is ready for the next shift.
    time: u32,
    /// The stage's frames that are not in `time`, but for firings.
    untimed_frames: u32,
}

impl Plays<'_> {
    fn most_firings(&self, axis: Axis) -> u32 {
        self.drawn[axis as usize].as_ref().map_or(0, Approach::most_firings)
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

    fn restart(&self, board: &Board) -> Restart {
        // Room for the firings that are not counted yet.
        let intervals = self.clock.intervals(board, self.latest_frame() + 2 * POSITIONS as u32);
        let hang = intervals.clone().map(|interval| self.clock.speed.hang(interval)).min();
        Restart { interval: (*intervals.start()).into(), hang: hang.unwrap_or(0).into() }
    }

    /// The player waits over `board` for a line whose timer began at `timer`.
    fn wait_for(&mut self, axis: Axis, timer: u32, board: &Board) {
        // A slide takes less off a timer that is just above a multiple of 256, once for each.
        let lowest_at_a_slide = (timer + CHARGE).saturating_sub(self.time + self.head_start(axis));
        let multiples = (0..=timer).step_by(256).filter(|it| it + CHARGE > lowest_at_a_slide);
        self.time = self.time.max(timer + CHARGE * multiples.count() as u32);
        self.drawn[axis as usize] = Some(Approach::new(1, timer + self.restart(board).hang));
    }

    /// `None` if a line could be drawn or land before the shift has run.
    fn shift(&mut self, planned: &PlannedShift, person: Person) -> Option<()> {
        self.time += person.pace + person.tap * planned.steps + 1;
        let restart = self.drawn.iter().any(Option::is_some).then(|| self.restart(&planned.board));
        for axis in [Axis::Column, Axis::Row] {
            let time = self.time + self.head_start(axis);
            match (&mut self.drawn[axis as usize], &restart) {
                (Some(line), Some(it)) => line.advance(time, planned.board.line_count(axis), it)?,
                _ if self.clock.timers.lines[axis as usize].timer < time => return None,
                _ => {}
            }
        }
        let cleared: usize = planned.passes.iter().map(|pass| pass.lines.count()).sum();
        if cleared > 0 {
            self.drawn.iter_mut().flatten().for_each(|line| line.push_back(2 * cleared));
        }
        self.time += CHARGE;
        self.untimed_frames += frames::SHIFT - 1 - CHARGE + planned.pass_frames();
        Some(())
    }
}

/// A bound on the stage's frames at its end, if at every timing within `person`'s limits each of
/// `cues` brings its line, no other line is drawn and none lands.
pub fn latest_end(clock: &Clock, track: &Track, cues: Draws, person: Person) -> Option<u32> {
    let lines = clock.timers.lines;
    let is_odd =
        |it: &Countdown| usize::from(it.position) >= if it.is_drawn { POSITIONS } else { 1 };
    if lines.iter().any(is_odd) || cues.count() > clock.timers.pending().count() {
        return None;
    }
    let mut plays = Plays {
        clock,
        drawn: lines.map(|it| it.is_drawn.then(|| Approach::new(it.position.into(), it.timer))),
        time: if clock.timers.slide_uncharged { CHARGE } else { 0 },
        untimed_frames: clock.frames,
    };
    let mut awaited = cues.places().zip(clock.timers.pending()).peekable();
    for (place, planned) in track.planned.iter().enumerate() {
        if let Some((_, (axis, timer))) = awaited.next_if(|&(cue, _)| cue == place) {
            plays.wait_for(axis, timer, &planned.board);
        }
        plays.shift(planned, person)?;
    }
    awaited.next().is_none().then(|| plays.latest_frame())
}

#[cfg(test)]
mod tests;
