//! The row and the column that creep toward the board.

use super::carry::after_banner;
use super::supply::Supply;
use super::timers::{self, Timers};
use super::{Axis, Board, Carry, Evidence, Generator, Lines, Speed};

/// What a line does when its timer fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Firing {
    /// It comes nearer, or back into view with the cookies it had.
    Advanced,
    Drawn,
    Lands,
    GameOver,
}

/// All of a dealt stage that a bare board lacks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Incoming {
    pub timers: Timers,
    pub supply: Supply,
    /// How far each line has come, by [`Axis`].
    positions: [usize; 2],
    /// Whether each line was drawn in play and has not landed since.
    drawn: [bool; 2],
    speed: Speed,
    earlier_seconds: u16,
    evidence: Evidence,
}

fn seconds(frames: u32) -> u32 {
    frames / 60
}

impl Incoming {
    pub fn new(carry: &Carry, supply: Supply, board: &Board) -> Self {
        Self {
            timers: Timers::at_start(carry.stage, board, carry.round_seconds.into()),
            supply,
            positions: [0; 2],
            drawn: [false; 2],
            speed: carry.speed,
            earlier_seconds: carry.round_seconds,
            evidence: carry.evidence,
        }
    }

    pub fn generator(&self) -> Generator {
        self.supply.dealer.generator
    }

    /// Fires a line, `frames` into the stage with the current frame included.
    pub fn fire(&mut self, axis: Axis, board: &Board, frames: u32) -> Firing {
        let (line, thickness) = (axis as usize, board.line_count(axis));
        let stage_seconds = seconds(frames);
        let round_seconds = stage_seconds + u32::from(self.earlier_seconds);
        let interval = timers::interval(self.supply.stage, board, stage_seconds, round_seconds);
        self.positions[line] += 1;

        let (firing, timer) = if self.positions[line] == 1 {
            (self.appear(axis, board, stage_seconds), interval * self.speed.hang_factor() % 256)
        } else if thickness == Board::MAX_SIDE {
            (Firing::GameOver, interval)
        } else if self.positions[line] >= 16 - 2 * thickness {
            self.positions[line] = 0;
            self.drawn[line] = false;
            (Firing::Lands, interval * (timers::wait_for(thickness + 1) + 1))
        } else {
            (Firing::Advanced, interval)
        };
        self.timers.restart(axis, timer);
        firing
    }

    fn appear(&mut self, axis: Axis, board: &Board, stage_seconds: u32) -> Firing {
        if std::mem::replace(&mut self.drawn[axis as usize], true) {
            return Firing::Advanced;
        }
        self.supply.draw(axis, board);
        self.supply.rescue(axis, board, stage_seconds);
        Firing::Drawn
    }

    /// The board with the waiting line on it.
    pub fn land(&mut self, axis: Axis, board: &Board) -> Board {
        let grown = board.with_line(axis, &self.supply.line(axis));
        self.supply.pass_corner_on(axis, &grown);
        grown
    }

    fn push_back(&mut self, cleared_lines: usize) {
        self.positions = self.positions.map(|position| position.saturating_sub(2 * cleared_lines));
    }

    /// Follows a pass that removes `lines` from `board`.
    pub fn follow_pass(&mut self, board: &Board, lines: Lines) {
        for index in lines.indices() {
            let kind = board.line_kind(lines.axis, index);
            self.supply.count_cleared(kind, board.line_length(lines.axis));
        }
        self.supply.delete_slots(lines);
        self.push_back(lines.count());
    }

    /// Follows a cross clear that takes `board`'s newest line and the `crossing` ones, to `left`.
    pub fn follow_cross_clear(&mut self, board: &Board, crossing: Lines, left: &Board) {
        let landed = crossing.axis.other();
        self.supply.count_cleared(board.line_kind(landed, 1), board.line_length(landed));
        for index in crossing.indices() {
            self.supply.count_cleared(board.line_kind(crossing.axis, index), 1);
        }
        self.push_back(1);
        if !left.is_empty() {
            self.supply.draw(landed, left);
        }
    }

    /// What goes on to the next stage, if there is one, after this one took `frames`.
    pub fn carry_on(&self, frames: u32) -> Option<Carry> {
        let Supply { stage: finished, dealer, column_slots, wild_slot, .. } = self.supply;
        let stage = finished.next()?;
        let (generator, round_seconds) = if stage.round() == finished.round() {
            let elapsed = u16::try_from(seconds(frames)).unwrap_or(u16::MAX);
            (dealer.generator, self.earlier_seconds.saturating_add(elapsed))
        } else {
            (after_banner(stage, dealer.generator, dealer.previous_pick), 0)
        };
        Some(Carry {
            stage,
            speed: self.speed,
            generator,
            column_slots,
            wild_slot_set: wild_slot.is_some(),
            round_seconds,
            evidence: self.evidence.min(finished.guard_threshold().1),
        })
    }
}
