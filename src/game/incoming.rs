//! The row and the column that creep toward the board.

use super::supply::Supply;
use super::timers::{self, Timers};
use super::{Axis, Board, Carry, EventKind, Evidence, Generator, Lines, Speed};

/// The incoming lines and the clocks: what a dealt stage has and a bare board lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Incoming {
    pub timers: Timers,
    pub supply: Supply,
    /// How far each line has come, in half cells, indexed by [`Axis`]. 0 is out of sight.
    pub positions: [u8; 2],
    /// Whether each line has appeared in this stage and has not landed since.
    pub drawn: [bool; 2],
    pub speed: Speed,
    /// All the stage's frames so far, including slides and clears.
    pub stage_frames: u32,
    /// The whole seconds of the round's earlier stages.
    pub earlier_seconds: u16,
    pub evidence: Evidence,
}

/// Where the stage's clock stops: the game counts its seconds in 16 bits.
pub(super) const MAX_STAGE_FRAMES: u32 = 60 * u16::MAX as u32 + 59;

/// The position at which a line lands, or ends the game. `thickness` is the board's height for the
/// row, and its width for the column.
pub(crate) fn landing_position(thickness: usize) -> u8 {
    16 - 2 * thickness as u8
}

/// A line's position after a clear of `cleared_lines` has pushed it back.
pub(crate) fn pushed_back(position: u8, cleared_lines: u8) -> u8 {
    position.saturating_sub(2 * cleared_lines)
}

/// What a line's timer restarts from when the line advances to `position` without landing. A line
/// that has just appeared *hangs*: it waits longer, depending on the speed.
pub(crate) fn timer_at(position: u8, speed: Speed, interval: u16) -> u16 {
    if position == 1 { speed.hang(interval) } else { interval }
}

impl Incoming {
    pub fn new(carry: &Carry, supply: Supply, board: &Board) -> Self {
        Self {
            timers: Timers::at_start(carry.stage, board, carry.round_seconds.into()),
            supply,
            positions: [0; 2],
            drawn: [false; 2],
            speed: carry.speed,
            stage_frames: 0,
            earlier_seconds: carry.round_seconds,
            evidence: carry.evidence,
        }
    }

    pub fn generator(&self) -> Generator {
        self.supply.dealer.generator
    }

    pub(super) fn spend(&mut self, frames: u32) {
        self.stage_frames = self.stage_frames.saturating_add(frames).min(MAX_STAGE_FRAMES);
    }

    fn stage_seconds(&self) -> u16 {
        (self.stage_frames / 60) as u16
    }

    /// The play frames between two firings, for a board of this size, at the current time.
    pub fn interval(&self, board: &Board) -> u16 {
        timers::interval(self.supply.stage, board, self.stage_frames, self.earlier_seconds.into())
    }

    /// Fires a line, on a frame that the clock has already counted. `None` if the line only comes
    /// nearer, or comes back into view with the cookies that it had.
    pub(super) fn fire(&mut self, axis: Axis, board: &Board) -> Option<EventKind> {
        let (line, thickness) = (axis as usize, board.line_count(axis));
        let interval = self.interval(board);
        self.positions[line] += 1;

        let position = self.positions[line];
        let (event, timer) = if position < landing_position(thickness) {
            let appears = position == 1 && !std::mem::replace(&mut self.drawn[line], true);
            if appears {
                self.supply.draw(axis, board);
                self.supply.rescue(axis, board, self.stage_seconds().into());
            }
            (appears.then_some(EventKind::Drawn), timer_at(position, self.speed, interval))
        } else if thickness == Board::MAX_SIDE {
            (Some(EventKind::GameOver), interval)
        } else {
            self.positions[line] = 0;
            self.drawn[line] = false;
            (Some(EventKind::Landed), interval * (timers::wait_for(thickness + 1) + 1))
        };
        self.timers.restart(axis, timer);
        event
    }

    /// The board with the incoming line on it.
    pub fn land(&mut self, axis: Axis, board: &Board) -> Board {
        let grown = board.with_line(axis, &self.supply.line(axis));
        self.supply.pass_corner_on(axis, &grown);
        grown
    }

    fn push_back(&mut self, cleared_lines: u8) {
        self.positions = self.positions.map(|position| pushed_back(position, cleared_lines));
    }

    /// Updates the slots, counters and positions for a pass that removes `lines` from `board`.
    pub fn follow_pass(&mut self, board: &Board, lines: Lines) {
        self.supply.follow_pass(board, lines);
        self.push_back(lines.count() as u8);
    }

    /// Updates the counters and positions for a cross clear, in which a line that has landed on a
    /// one-line board clears together with the `crossing` lines. `remaining` is the board after it.
    pub fn follow_cross_clear(&mut self, board: &Board, crossing: Lines, remaining: &Board) {
        let landed = crossing.axis.other();
        self.supply.count_cleared(board.line_kind(landed, 1), board.line_length(landed));
        for index in crossing.indices() {
            self.supply.count_cleared(board.line_kind(crossing.axis, index), 1);
        }
        self.push_back(1);
        if !remaining.is_empty() {
            self.supply.draw(landed, remaining);
        }
    }

    /// What the next stage starts from, if there is one.
    pub fn carry_on(&self) -> Option<Carry> {
        let mut carry = self.supply.carry_on(self.speed)?;
        carry.evidence = carry.evidence.min(self.evidence);
        if carry.stage.number() > 1 {
            carry.round_seconds = self.earlier_seconds.saturating_add(self.stage_seconds());
        }
        Some(carry)
    }
}
