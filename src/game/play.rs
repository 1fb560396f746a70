//! Plays a plan's actions from a position, and counts their shifts and frames.

use super::timers::SLIDE_CHARGE;
use super::transcript::Observer;
use super::{
    Action, Axis, Board, Carry, Command, Cursor, EventKind, Generator, Outcome, Plan, Position,
    Shift, cursor,
};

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

/// A [`Position`], with the shifts and frames spent so far. Copy it to try several plans.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    pub(super) position: Position,
    tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    actions: usize,
    shifts: u32,
    frames: u32,
    timer_frames: u32,
    lines_drawn: u32,
    landings: u32,
    /// The frames up to and including the last one with a button down.
    pressed_frames: u32,
}

/// Play that counts its shifts and frames from `position`.
impl From<Position> for Play {
    fn from(position: Position) -> Self {
        Self { position, tally: Tally::default() }
    }
}

impl Play {
    /// A board with no timers. Lines that already match clear before the first action.
    /// A cursor from a larger board is brought onto this one.
    pub fn bare(board: Board, cursor: Cursor) -> Self {
        let within = |place: u8, size: usize| place.min(size.saturating_sub(1) as u8);
        let (x, y) = (within(cursor.x, board.width()), within(cursor.y, board.height()));
        Position::new(board, Cursor { x, y }, None).into()
    }

    /// The moment that play has reached.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The current board.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The cursor, unless the board is empty.
    pub fn cursor(&self) -> Option<Cursor> {
        self.position.cursor()
    }

    /// Whether the stage has ended, and how.
    pub fn outcome(&self) -> Outcome {
        self.position.outcome()
    }

    /// The shifts that have run.
    pub fn shifts(&self) -> u32 {
        self.tally.shifts
    }

    /// All frames so far, including slides and clears.
    pub fn frames(&self) -> u32 {
        self.tally.frames
    }

    /// The frame, from 0, on which a button was last down. A TAS is timed to it.
    pub fn last_press(&self) -> Option<u32> {
        self.tally.pressed_frames.checked_sub(1)
    }

    /// The frames up to and including the last press.
    pub(crate) fn pressed_frames(&self) -> u32 {
        self.tally.pressed_frames
    }

    /// This play, with the `frames` of earlier stages added to its count.
    pub(crate) fn later_by(mut self, frames: u32) -> Self {
        self.tally.frames += frames;
        self
    }

    /// How far the timers have counted down: 1 for each play frame, and 6 more for each slide.
    pub fn timer_frames(&self) -> u32 {
        self.tally.timer_frames
    }

    /// How many incoming lines have appeared. Like the API, the name says "drawn" for that.
    pub fn lines_drawn(&self) -> u32 {
        self.tally.lines_drawn
    }

    /// How many incoming lines have landed, including one that ended the game.
    pub(crate) fn landings(&self) -> u32 {
        self.tally.landings
    }

    /// The row's or the column's timer, unless the board is bare.
    pub fn timer(&self, axis: Axis) -> Option<u16> {
        self.position.incoming.as_ref().map(|incoming| incoming.timers.get(axis))
    }

    /// The generator, unless the board is bare.
    pub fn generator(&self) -> Option<Generator> {
        self.position.incoming.as_ref().map(|incoming| incoming.generator())
    }

    /// Whether the board was cleared before any line appeared. The API calls such a line a batch.
    /// `None` for a bare board.
    pub fn beats_batch(&self) -> Option<bool> {
        let in_time = self.outcome() == Outcome::Cleared && self.tally.lines_drawn == 0;
        self.position.incoming.is_some().then_some(in_time)
    }

    /// The lower of the two timers, if the board was cleared before any line appeared.
    pub fn spare_frames(&self) -> Option<u32> {
        let incoming =
            self.position.incoming.as_ref().filter(|_| self.beats_batch() == Some(true))?;
        Some(incoming.timers.lowest().into())
    }

    /// What the next stage starts from, if this one was cleared and the game goes on.
    pub fn next(&self) -> Option<Carry> {
        self.position.next()
    }

    /// Plays a whole plan. [`Self::transcribe`] also tells what happened on the way.
    pub fn run(self, plan: &Plan) -> Result<Self, PlayError> {
        let mut play = self.settled();
        plan.actions().iter().try_for_each(|&action| play.act(action, &mut ()))?;
        Ok(play)
    }

    /// The end of the stage, if `plan` can be played and clears the board.
    pub(crate) fn cleared_by(self, plan: &Plan) -> Option<Self> {
        self.run(plan).ok().filter(|end| end.outcome() == Outcome::Cleared)
    }

    /// The stage once the lines that already match have cleared.
    pub(crate) fn settled(mut self) -> Self {
        self.settle(&mut ());
        self
    }

    /// The stage at the first frame that reads the pad: once the lines that already match have
    /// cleared, and any kept (buffered) command has run.
    pub(crate) fn ready(self) -> Self {
        let mut play = self.settled();
        play.run_kept_command(&mut ());
        play
    }

    /// Plays one action on a settled board, until its command has run and it has settled again.
    pub(crate) fn act(&mut self, action: Action, log: &mut impl Observer) -> Result<(), PlayError> {
        self.tally.actions += 1;
        if !self.goes_on() {
            return Err(PlayError::AfterEnd { number: self.tally.actions, action });
        }
        match action {
            Action::Hurry => self.position.hurry_due = true,
            Action::Wait(frames) => self.wait(frames, log),
            Action::Shift(shift) => {
                // The game may have buffered an earlier shift, which must not count as this one.
                self.run_kept_command(log);
                let shifts_before = self.tally.shifts;
                while self.tally.shifts == shifts_before && self.goes_on() {
                    let command = self.command_for(shift).ok_or_else(|| PlayError::OffBoard {
                        number: self.tally.actions,
                        action,
                        board: *self.board(),
                    })?;
                    self.play_frame(Some(command), log);
                }
            }
        }
        Ok(())
    }

    /// A settled stage after one more action, if that can be played.
    pub(crate) fn after(mut self, action: Action) -> Option<Self> {
        self.act(action, &mut ()).ok().map(|()| self)
    }

    fn goes_on(&self) -> bool {
        self.outcome() == Outcome::Unfinished
    }

    /// Waits until any kept command, which the game buffered because a line fired, has run, and
    /// returns the play frames that this took.
    pub(super) fn run_kept_command(&mut self, log: &mut impl Observer) -> u32 {
        let mut play_frames = 0;
        while self.position.kept.is_some() && self.goes_on() {
            self.play_frame(None, log);
            play_frames += 1;
        }
        play_frames
    }

    /// Waits by skipping ahead to each frame on which a timer runs out, so a long wait costs
    /// little.
    fn wait(&mut self, mut frames: u32, log: &mut impl Observer) {
        while frames > 0 && self.goes_on() {
            frames -= self.skip(frames);
            if frames > 0 {
                self.play_frame(None, log);
                frames -= 1;
            }
        }
    }

    /// Skips up to `most` idle play frames on which nothing happens. Returns how many.
    pub(super) fn skip(&mut self, most: u32) -> u32 {
        let skipped = self.position.skip(most);
        self.tally.frames = self.tally.frames.saturating_add(skipped);
        self.tally.timer_frames = self.tally.timer_frames.saturating_add(skipped);
        skipped
    }

    /// The shift itself if the cursor is on its line, or else a move toward that line.
    fn command_for(&self, shift: Shift) -> Option<Command> {
        let (axis, board) = (shift.direction.axis(), self.board());
        let (from, to) = (self.position.cursor.line(axis), shift.index_on(board)?);
        Some(if from == to {
            Command::Shift(shift.direction)
        } else {
            Command::Move(cursor::walk(axis, from, to, board.line_count(axis)).0)
        })
    }

    /// Runs one play frame, with any slide and clears. The stage must be settled and unfinished.
    /// The pad holds `wanted`, plus B if that is due. If a command was kept, it runs instead.
    pub(super) fn play_frame(&mut self, wanted: Option<Command>, log: &mut impl Observer) {
        let charge = if self.position.slide_uncharged { SLIDE_CHARGE } else { 0 };
        if self.position.kept.is_none() && (wanted.is_some() || self.position.hurry_due) {
            self.tally.pressed_frames = self.tally.frames.saturating_add(1);
        }
        let played = self.position.play_frame(self.tally.frames, wanted, log);
        self.tally.timer_frames = self.tally.timer_frames.saturating_add(1 + charge);
        self.tally.frames = self.tally.frames.saturating_add(played.frames);
        self.tally.shifts += u32::from(played.shifted);
        match played.event {
            Some(EventKind::Drawn) => self.tally.lines_drawn += 1,
            Some(EventKind::Landed | EventKind::GameOver) => self.tally.landings += 1,
            None => {}
        }
    }

    /// Runs passes until nothing matches.
    pub(super) fn settle(&mut self, log: &mut impl Observer) {
        self.tally.frames = self.tally.frames.saturating_add(self.position.settle(log));
    }
}
