//! One moment of a stage, and what a play frame does to it.

use super::incoming::Incoming;
use super::pad::PadRead;
use super::transcript::Observer;
use super::{
    Axis, Board, Carry, Clear, Command, Cursor, Event, EventKind, Lines, Odds, Shift, Stage, frames,
};

/// Whether a stage has ended, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The board is empty.
    Cleared,
    /// Play goes on.
    Unfinished,
    /// A line was due to land, but the board had no room.
    GameOver,
}

impl Outcome {
    /// `cleared`, `unfinished` or `game_over`.
    pub fn name(self) -> &'static str {
        ["cleared", "unfinished", "game_over"][self as usize]
    }
}

/// One moment of a stage: everything that affects later play, including the clock, but no history.
///
/// A position comes from a [`Play`](super::Play), from [`Parts`](super::Parts), from the console's
/// memory or from a `state` string, and is validated when it is read. A `Play` continues from it.
///
/// ```
/// use yoshis_cookie::game::{Carry, Outcome, Play, Position, Speed, Stage};
///
/// let start = Carry::from_menu(1, Stage::FIRST.round(), Speed::Medium).deal().play();
/// let halfway = *start.run(&"R0".parse()?)?.position();
/// let stored = halfway.state().expect("the stage goes on").to_string();
///
/// let end = Play::from(stored.parse::<Position>()?).run(&"R2".parse()?)?;
/// assert_eq!((end.outcome(), end.frames()), (Outcome::Cleared, 232));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    pub(super) cursor: Cursor,
    /// `None` on a bare board.
    pub(crate) incoming: Option<Incoming>,
    game_over: bool,
    /// A command that a firing line delayed. The next play frame runs it, and does not read the pad.
    pub(crate) kept: Option<Command>,
    /// The plan has pressed B, which acts on the next play frame that has no kept command.
    pub(crate) hurry_due: bool,
    /// The last play frame began a shift, so the next one takes the slide off the timers.
    pub(crate) slide_uncharged: bool,
}

/// The result of one play frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    /// The real frames that went by, including any slide and clears.
    pub frames: u32,
    pub shifted: bool,
    pub event: Option<EventKind>,
}

impl Position {
    pub(super) fn new(board: Board, cursor: Cursor, incoming: Option<Incoming>) -> Self {
        Self {
            board,
            cursor,
            incoming,
            game_over: false,
            kept: None,
            hurry_due: false,
            slide_uncharged: false,
        }
    }

    /// The current board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cursor, unless the board is empty.
    pub fn cursor(&self) -> Option<Cursor> {
        (!self.board.is_empty()).then_some(self.cursor)
    }

    /// The stage, unless the board is bare.
    pub fn stage(&self) -> Option<Stage> {
        self.incoming.as_ref().map(|incoming| incoming.supply.stage)
    }

    /// Whether the stage has ended, and how.
    pub fn outcome(&self) -> Outcome {
        match (self.game_over, self.board.is_empty()) {
            (true, _) => Outcome::GameOver,
            (false, true) => Outcome::Cleared,
            (false, false) => Outcome::Unfinished,
        }
    }

    /// The shifts that can be played: none once the stage has ended.
    pub fn moves(&self) -> impl Iterator<Item = Shift> + use<> {
        if self.game_over { Board::EMPTY } else { self.board }.shifts()
    }

    /// The cursor's steps to the line of `shift`, if that is on the board.
    pub(crate) fn steps_to(&self, shift: Shift) -> Option<u32> {
        let (axis, to) = (shift.direction.axis(), shift.index_on(&self.board)?);
        let from = self.cursor.line(axis);
        let walk = || super::cursor::walk(axis, from, to, self.board.line_count(axis)).1 as u32;
        Some(if from == to { 0 } else { walk() })
    }

    /// The idle play frames before a line next fires. This takes account of a pending slide charge
    /// or B, but not of a kept command. `None` on a bare board.
    pub(crate) fn quiet_frames(&self) -> Option<u32> {
        let timers = self.incoming.as_ref()?.timers;
        let after = timers.after_quiet_frame(self.slide_uncharged, self.hurry_due);
        Some(after.map_or(0, |timers| 1 + u32::from(timers.lowest())))
    }

    /// Whether B would do nothing, as it has acted on both timers since they last fired.
    pub(crate) fn is_hurried(&self) -> bool {
        self.incoming.is_none_or(|it| it.timers.hurried == [true; 2])
    }

    /// What the next stage starts from, if this one was cleared and the game goes on.
    pub fn next(&self) -> Option<Carry> {
        self.incoming.as_ref().filter(|_| self.outcome() == Outcome::Cleared)?.carry_on()
    }

    /// This position on a cartridge with the given odds.
    pub fn with_odds(mut self, odds: Odds) -> Self {
        if let Some(incoming) = &mut self.incoming {
            incoming.supply.odds = odds;
        }
        self
    }

    /// Advances the stage's clock by `frames`, and returns them for the caller's total.
    pub(super) fn spend(&mut self, frames: u32) -> u32 {
        if let Some(incoming) = &mut self.incoming {
            incoming.spend(frames);
        }
        frames
    }

    /// Skips up to `most` idle play frames on which nothing happens. Returns how many.
    pub(super) fn skip(&mut self, most: u32) -> u32 {
        if self.kept.is_some() || self.hurry_due || self.slide_uncharged {
            return 0;
        }
        let frames = self.incoming.as_mut().map_or(most, |incoming| incoming.timers.skip(most));
        self.spend(frames)
    }

    /// Runs one play frame. `frame` is the total of frames so far, for the log. `wanted` is the
    /// pad's command, if this frame reads the pad.
    pub(super) fn play_frame(
        &mut self,
        frame: u32,
        wanted: Option<Command>,
        log: &mut impl Observer,
    ) -> Played {
        let mut played = Played { frames: self.spend(1), ..Played::default() };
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
                self.fire(frame, axis, &mut played, log);
            }
            (None, Some(Command::Move(direction))) => {
                self.cursor = self.cursor.moved(direction, &self.board);
            }
            (None, Some(Command::Shift(direction))) => {
                self.board.shift(self.cursor, direction);
                (self.slide_uncharged, played.shifted) = (true, true);
                played.frames += self.spend(frames::SHIFT - 1) + self.settle(log);
            }
            (None, Some(Command::Nothing) | None) => {}
        }
        played
    }

    /// Runs the timers for one play frame, and says which line fires.
    fn count_down(&mut self) -> Option<Axis> {
        let charge = std::mem::take(&mut self.slide_uncharged);
        let timers = &mut self.incoming.as_mut()?.timers;
        if charge {
            timers.charge_slide();
        }
        timers.tick()
    }

    fn fire(&mut self, frame: u32, axis: Axis, played: &mut Played, log: &mut impl Observer) {
        let Some(incoming) = &mut self.incoming else { return };
        let Some(kind) = incoming.fire(axis, &self.board) else { return };
        let (line, length) = (incoming.supply.line(axis), self.board.line_length(axis));
        log.event(Event::new(frame, axis, kind, line, length));
        played.event = Some(kind);
        match kind {
            EventKind::Drawn => {}
            EventKind::GameOver => self.game_over = true,
            EventKind::Landed => {
                self.board = incoming.land(axis, &self.board);
                if let Some(landed) = self.board.matched(axis)
                    && let Some(crossing) = self.board.matched(axis.other())
                {
                    played.frames += self.cross_clear(landed, crossing, log);
                }
                played.frames += self.settle(log);
            }
        }
    }

    /// A cross clear: a line lands on a one-line board, and matching rows and columns clear
    /// together.
    fn cross_clear(&mut self, landed: Lines, crossing: Lines, log: &mut impl Observer) -> u32 {
        let board = self.board;
        let length = board.line_length(landed.axis);
        self.board = board.without(landed).without(crossing);
        self.cursor = self.cursor.after_pass(crossing, length);
        let frames =
            frames::cross_clear(landed.axis, length + crossing.count(), self.board.is_empty());
        if let Some(incoming) = &mut self.incoming {
            incoming.follow_cross_clear(&board, crossing, &self.board);
        }
        log.clear(Clear { board, lines: landed, crossing: Some(crossing), frames });
        self.spend(frames)
    }

    /// Runs passes until nothing matches, and returns the frames that they take.
    pub(super) fn settle(&mut self, log: &mut impl Observer) -> u32 {
        let mut total = 0;
        while let Some(lines) = self.board.next_pass() {
            let board = self.board;
            let frames = frames::pass(board.width(), board.height(), lines);
            total += frames;
            self.cursor = self.cursor.after_pass(lines, board.line_count(lines.axis));
            self.board = board.without(lines);
            if let Some(incoming) = &mut self.incoming {
                incoming.follow_pass(&board, lines);
            }
            log.clear(Clear { board, lines, crossing: None, frames });
        }
        self.spend(total)
    }
}
