//! The part of a position that decides when its lines come, without their cookies.

use std::ops::RangeInclusive;

use crate::game::timers::{self, ROUND_PERIOD, Timers};
use crate::game::{Axis, Board, Position, Speed, Stage};

/// The timer and the position of the incoming row, or of the incoming column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineTimer {
    /// The time of the line's next firing.
    pub timer: u32,
    pub position: u8,
    /// Whether the line has appeared in this stage, and has not landed since.
    pub has_appeared: bool,
}

/// Both lines' timers at the start of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineTimers {
    /// Indexed by [`Axis`].
    pub lines: [LineTimer; 2],
    /// Whether the last shift's slide is still to be taken off the timers.
    pub slide_uncharged: bool,
}

impl LineTimers {
    /// The lines that have yet to appear, with their timers, the sooner first.
    pub fn pending(&self) -> impl Iterator<Item = (Axis, u32)> + use<> {
        let (lines, mut axes) = (self.lines, Axis::ALL);
        axes.sort_by_key(|&axis| lines[axis as usize].timer);
        let pending = axes.into_iter().filter(move |&axis| !lines[axis as usize].has_appeared);
        pending.map(move |axis| (axis, lines[axis as usize].timer))
    }
}

/// The timers, and all that decides what they restart from.
#[derive(Clone, Debug)]
pub struct Clock {
    pub timers: LineTimers,
    pub stage: Stage,
    pub speed: Speed,
    /// The stage's frames so far.
    pub frames: u32,
    /// The range of seconds that the round's earlier stages may have taken.
    pub earlier_seconds: RangeInclusive<u32>,
}

impl Clock {
    /// The clock of a position with no kept command. `None` on a bare board, or if a B is pending on
    /// a frame when a line fires.
    pub fn of(position: &Position) -> Option<Self> {
        let incoming = position.incoming.as_ref()?;
        let (mut timers, mut slide_uncharged) = (incoming.timers, position.slide_uncharged);
        if position.hurry_due {
            // B acts at the end of the first frame, which is the same as starting with lower timers.
            timers = timers.after_quiet_frame(std::mem::take(&mut slide_uncharged), true)?;
            timers.left = timers.left.map(|left| left.saturating_add(1));
        }
        let lines = std::array::from_fn(|axis| LineTimer {
            timer: timers.left[axis].into(),
            position: incoming.positions[axis],
            has_appeared: incoming.drawn[axis],
        });
        Some(Self {
            timers: LineTimers { lines, slide_uncharged },
            stage: incoming.supply.stage,
            speed: incoming.speed,
            frames: incoming.stage_frames,
            earlier_seconds: 0..=incoming.earlier_seconds.into(),
        })
    }

    /// The clocks at this stage's first frame, if the earlier stages took at most `seconds`. There is
    /// one for each pair of timers that `board` may start with, the shortest timers first.
    pub fn at_start(&self, board: &Board, seconds: u32) -> impl Iterator<Item = Self> {
        (0..=seconds / ROUND_PERIOD).rev().map(move |period| {
            let least = period * ROUND_PERIOD;
            let line =
                |timer: u16| LineTimer { timer: timer.into(), position: 0, has_appeared: false };
            let lines = Timers::at_start(self.stage, board, least).left.map(line);
            Self {
                timers: LineTimers { lines, slide_uncharged: false },
                frames: 0,
                earlier_seconds: least..=seconds.min(least + ROUND_PERIOD - 1),
                ..*self
            }
        })
    }

    /// The shortest interval that a timer may restart from, if it fires over `board` by `frame`.
    pub fn shortest_interval(&self, board: &Board, frame: u32) -> u16 {
        timers::interval(self.stage, board, frame, *self.earlier_seconds.end())
    }

    /// Every interval that a timer may restart from, if it fires over `board` by `frame`.
    pub fn intervals(&self, board: &Board, frame: u32) -> RangeInclusive<u16> {
        let longest =
            timers::interval(self.stage, board, self.frames, *self.earlier_seconds.start());
        self.shortest_interval(board, frame)..=longest
    }
}
