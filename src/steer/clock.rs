//! All of a position that decides when its lines come, whatever their cookies.

use std::ops::RangeInclusive;

use crate::game::timers::{self, Timers};
use crate::game::{Axis, Board, Position, Speed, Stage};

/// The round's seconds count toward the timers only in whole periods of this length.
pub const PERIOD: u32 = 30;

/// The row or the column that comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Countdown {
    pub timer: u32,
    pub position: u8,
    /// Whether it was drawn in play and has not landed since.
    pub is_drawn: bool,
}

/// Both lines, where play starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Countdowns {
    /// By [`Axis`].
    pub lines: [Countdown; 2],
    /// Whether the last shift's slide is still to be taken off them.
    pub slide_uncharged: bool,
}

impl Countdowns {
    /// The lines still to be drawn and their timers, the sooner first.
    pub fn pending(&self) -> impl Iterator<Item = (Axis, u32)> + use<> {
        let (lines, mut axes) = (self.lines, Axis::ALL);
        axes.sort_by_key(|&axis| lines[axis as usize].timer);
        let undrawn = axes.into_iter().filter(move |&axis| !lines[axis as usize].is_drawn);
        undrawn.map(move |axis| (axis, lines[axis as usize].timer))
    }
}

/// The timers, and what they restart from.
#[derive(Clone, Debug)]
pub struct Clock {
    pub timers: Countdowns,
    pub stage: Stage,
    pub speed: Speed,
    /// The stage's frames so far.
    pub frames: u32,
    /// What the round's earlier stages may have put on its clock.
    pub earlier_seconds: RangeInclusive<u32>,
}

impl Clock {
    /// The clock of a position with no kept command. `None` on a bare board, or if a B is due on a
    /// frame when a line fires.
    pub fn of(position: &Position) -> Option<Self> {
        let incoming = position.incoming.as_ref()?;
        let (mut timers, mut slide_uncharged) = (incoming.timers, position.slide_uncharged);
        if position.hurry_due {
            // B acts at the end of the first frame, which is the same as starting lower.
            if std::mem::take(&mut slide_uncharged) {
                timers.charge_slide();
            }
            timers.tick().is_none().then(|| timers.hurry())?;
            timers.left = timers.left.map(|left| left.saturating_add(1));
        }
        let lines = std::array::from_fn(|axis| Countdown {
            timer: timers.left[axis].into(),
            position: incoming.positions[axis],
            is_drawn: incoming.drawn[axis],
        });
        Some(Self {
            timers: Countdowns { lines, slide_uncharged },
            stage: incoming.supply.stage,
            speed: incoming.speed,
            frames: incoming.stage_frames,
            earlier_seconds: 0..=incoming.earlier_seconds.into(),
        })
    }

    /// The clocks at this stage's first frame, after earlier stages of at most `seconds`: one for
    /// each pair of timers that `board` may start with, the shortest first.
    pub fn at_start(&self, board: &Board, seconds: u32) -> impl Iterator<Item = Self> {
        (0..=seconds / PERIOD).rev().map(move |period| {
            let least = period * PERIOD;
            let line = |timer: u16| Countdown { timer: timer.into(), position: 0, is_drawn: false };
            let lines = Timers::at_start(self.stage, board, least).left.map(line);
            Self {
                timers: Countdowns { lines, slide_uncharged: false },
                frames: 0,
                earlier_seconds: least..=seconds.min(least + PERIOD - 1),
                ..*self
            }
        })
    }

    /// The least interval that a line may restart from, if it fires over `board` by `frame`.
    pub fn shortest_interval(&self, board: &Board, frame: u32) -> u16 {
        timers::interval(self.stage, board, frame / 60, frame / 60 + self.earlier_seconds.end())
    }

    /// The intervals that a line may restart from, if it fires over `board` by `latest_frame`.
    pub fn intervals(&self, board: &Board, latest_frame: u32) -> RangeInclusive<u16> {
        let (seconds, earlier) = (self.frames / 60, self.earlier_seconds.start());
        self.shortest_interval(board, latest_frame)
            ..=timers::interval(self.stage, board, seconds, seconds + earlier)
    }
}
