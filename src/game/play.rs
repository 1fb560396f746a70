//! A stage in play, frame by frame.

use super::incoming::{Firing, Incoming};
use super::pad::{Command, PadRead};
use super::timers::SLIDE_CHARGE;
use super::transcript::Observer;
use super::{
    Action, Axis, Board, Carry, Clear, Cursor, Event, EventKind, Generator, Lines, Plan, Shift,
    cursor, frames,
};

/// How a stage stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The board is empty.
    Cleared,
    /// Play goes on.
    Unfinished,
    /// A line came for a board that had no room.
    GameOver,
}

impl Outcome {
    /// `cleared`, `unfinished` or `game_over`.
    pub fn name(self) -> &'static str {
        ["cleared", "unfinished", "game_over"][self as usize]
    }
}

/// Why an action cannot be played. `number` counts the plan's actions from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PlayError {
    #[error(
        "action {number} ({action}) names a line that is not on the board, which is then {} wide \
         and {} tall ({board}); lines are counted from 0",
        board.width(),
        board.height()
    )]
    OffBoard { number: usize, action: Action, board: Board },
    #[error("action {number} ({action}) comes after the stage has ended; remove it and the rest")]
    AfterEnd { number: usize, action: Action },
}

/// A stage between two actions. Copy it to try out several continuations.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    board: Board,
    cursor: Cursor,
    pub(super) incoming: Option<Incoming>,
    actions: usize,
    shifts: u32,
    frames: u32,
    timer_frames: u32,
    lines_drawn: u32,
    game_over: bool,
    /// A command that a firing line put off to the next play frame.
    kept: Option<Command>,
    hurry_due: bool,
    slide_uncharged: bool,
}

impl Play {
    pub(super) fn new(board: Board, cursor: Cursor, incoming: Option<Incoming>) -> Self {
        Self {
            board,
            cursor,
            incoming,
            actions: 0,
            shifts: 0,
            frames: 0,
            timer_frames: 0,
            lines_drawn: 0,
            game_over: false,
            kept: None,
            hurry_due: false,
            slide_uncharged: false,
        }
    }

    /// A board with no timers. Lines that already match clear before the first action.
    /// A cursor from a larger board is brought onto this one.
    pub fn bare(board: Board, cursor: Cursor) -> Self {
        let within = |place: u8, size: usize| place.min(size.saturating_sub(1) as u8);
        let (x, y) = (within(cursor.x, board.width()), within(cursor.y, board.height()));
        Self::new(board, Cursor { x, y }, None)
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cursor, unless the board is empty.
    pub fn cursor(&self) -> Option<Cursor> {
        (!self.board.is_empty()).then_some(self.cursor)
    }

    /// Whether the stage has ended, and how.
    pub fn outcome(&self) -> Outcome {
        match (self.game_over, self.board.is_empty()) {
            (true, _) => Outcome::GameOver,
            (false, true) => Outcome::Cleared,
            (false, false) => Outcome::Unfinished,
        }
    }

    /// The shifts that have run.
    pub fn shifts(&self) -> u32 {
        self.shifts
    }

    /// The real frames so far.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The frames that the timers have been charged for.
    pub fn timer_frames(&self) -> u32 {
        self.timer_frames
    }

    /// How many incoming lines have been drawn.
    pub fn lines_drawn(&self) -> u32 {
        self.lines_drawn
    }

    /// The row's or the column's timer, unless the board is bare.
    pub fn timer(&self, axis: Axis) -> Option<u16> {
        self.incoming.as_ref().map(|incoming| incoming.timers.get(axis))
    }

    /// The generator, unless the board is bare.
    pub fn generator(&self) -> Option<Generator> {
        self.incoming.as_ref().map(Incoming::generator)
    }

    /// Whether the board was cleared with no line drawn, unless it is bare.
    pub fn beats_batch(&self) -> Option<bool> {
        let in_time = self.outcome() == Outcome::Cleared && self.lines_drawn == 0;
        self.incoming.is_some().then_some(in_time)
    }

    /// The lower of the two timers, if the board was cleared with no line drawn.
    pub fn spare_frames(&self) -> Option<u32> {
        let incoming = self.incoming.as_ref().filter(|_| self.beats_batch() == Some(true))?;
        Some(incoming.timers.lowest().into())
    }

    /// What the next stage starts from, if this one was cleared and the game goes on.
    pub fn next(&self) -> Option<Carry> {
        let incoming = self.incoming.as_ref().filter(|_| self.outcome() == Outcome::Cleared)?;
        incoming.carry_on(self.frames)
    }

    /// Plays a whole plan. [`Self::transcribe`] also tells what happened on the way.
    pub fn run(self, plan: &Plan) -> Result<Self, PlayError> {
        let mut play = self.settled();
        plan.actions().iter().try_for_each(|&action| play.act(action, &mut ()))?;
        Ok(play)
    }

    /// The stage once the lines that already match have cleared.
    pub(crate) fn settled(mut self) -> Self {
        self.settle(&mut ());
        self
    }

    /// Plays one action on a settled board, until its command has run and it has settled again.
    pub(crate) fn act(&mut self, action: Action, log: &mut impl Observer) -> Result<(), PlayError> {
        self.actions += 1;
        if self.outcome() != Outcome::Unfinished {
            return Err(PlayError::AfterEnd { number: self.actions, action });
        }
        match action {
            Action::Hurry => self.hurry_due = true,
            Action::Wait(frames) => self.wait(frames, log),
            Action::Shift(shift) => {
                let shifts_before = self.shifts;
                while self.shifts == shifts_before && self.outcome() == Outcome::Unfinished {
                    let command = self.command_for(shift).ok_or(PlayError::OffBoard {
                        number: self.actions,
                        action,
                        board: self.board,
                    })?;
                    self.play_frame(Some(command), log);
                }
            }
        }
        Ok(())
    }

    fn wait(&mut self, frames: u32, log: &mut impl Observer) {
        for _ in 0..frames {
            if self.outcome() != Outcome::Unfinished {
                return;
            }
            self.play_frame(None, log);
        }
    }

    /// The shift itself if the cursor is on its line, or else a move toward that line.
    fn command_for(&self, shift: Shift) -> Option<Command> {
        let axis = shift.direction.axis();
        let (from, to) = (self.cursor.line(axis), shift.index_on(&self.board)?);
        Some(if from == to {
            Command::Shift(shift.direction)
        } else {
            Command::Move(cursor::walk(axis, from, to, self.board.line_count(axis)).0)
        })
    }

    fn play_frame(&mut self, wanted: Option<Command>, log: &mut impl Observer) {
        let frame = self.frames;
        self.frames += 1;
        let firing = self.count_down();

        let command = self.kept.take().or_else(|| {
            let hurry = std::mem::take(&mut self.hurry_due);
            if let Some(incoming) = self.incoming.as_mut().filter(|_| hurry) {
                incoming.timers.hurry();
            }
            log.pad(PadRead { frame, command: wanted, hurry });
            wanted
        });

        match (firing, command) {
            (Some(axis), _) => {
                self.kept = command;
                self.fire(axis, log);
            }
            (None, Some(Command::Move(direction))) => {
                self.cursor = self.cursor.moved(direction, &self.board);
            }
            (None, Some(Command::Shift(direction))) => {
                self.board.shift(self.cursor, direction);
                self.shifts += 1;
                self.frames += frames::SHIFT - 1;
                self.slide_uncharged = true;
                self.settle(log);
            }
            (None, None) => {}
        }
    }

    /// Runs the timers for one play frame, and says which line fires.
    fn count_down(&mut self) -> Option<Axis> {
        let charge = std::mem::take(&mut self.slide_uncharged);
        self.timer_frames += 1 + if charge { u32::from(SLIDE_CHARGE) } else { 0 };
        let timers = &mut self.incoming.as_mut()?.timers;
        if charge {
            timers.charge_slide();
        }
        timers.tick()
    }

    fn fire(&mut self, axis: Axis, log: &mut impl Observer) {
        let Some(incoming) = &mut self.incoming else { return };
        let kind = match incoming.fire(axis, &self.board, self.frames) {
            Firing::Advanced => return,
            Firing::Drawn => EventKind::Drawn,
            Firing::Lands => EventKind::Landed,
            Firing::GameOver => EventKind::GameOver,
        };
        let (line, length) = (incoming.supply.line(axis), self.board.line_length(axis));
        log.event(Event::new(self.frames - 1, axis, kind, line, length));
        match kind {
            EventKind::Drawn => self.lines_drawn += 1,
            EventKind::GameOver => self.game_over = true,
            EventKind::Landed => {
                self.board = incoming.land(axis, &self.board);
                if let (Some(landed), Some(crossing)) =
                    (self.board.matched(axis), self.board.matched(axis.other()))
                {
                    self.cross_clear(landed, crossing, log);
                }
                self.settle(log);
            }
        }
    }

    /// A line that lands on a board 1 thick, and matches both ways, clears both ways at once.
    fn cross_clear(&mut self, landed: Lines, crossing: Lines, log: &mut impl Observer) {
        let board = self.board;
        let length = board.line_length(landed.axis);
        self.board = board.without(landed).without(crossing);
        self.cursor = self.cursor.after_pass(crossing, length);
        let frames =
            frames::cross_clear(landed.axis, length + crossing.count(), self.board.is_empty());
        self.frames += frames;
        if let Some(incoming) = &mut self.incoming {
            incoming.follow_cross_clear(&board, crossing, &self.board);
        }
        log.clear(Clear { board, lines: landed, crossing: Some(crossing), frames });
    }

    /// Runs passes until nothing matches.
    pub(super) fn settle(&mut self, log: &mut impl Observer) {
        while let Some(lines) = self.board.next_pass() {
            let board = self.board;
            let frames = frames::pass(board.width(), board.height(), lines);
            self.frames += frames;
            self.cursor = self.cursor.after_pass(lines, board.line_count(lines.axis));
            self.board = board.without(lines);
            if let Some(incoming) = &mut self.incoming {
                incoming.follow_pass(&board, lines);
            }
            log.clear(Clear { board, lines, crossing: None, frames });
        }
    }
}
