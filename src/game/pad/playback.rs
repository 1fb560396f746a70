//! Plays a stage from raw buttons, one real frame at a time.

use super::buttons::Buttons;
use crate::game::{Axis, Clear, Command, Event, Observer, Outcome, Play, Shift, frames};

/// The repeat counter's value after the game accepts the pad.
const REPEAT_DELAY: u8 = 11;
/// With A held, the game accepts the pad again once the counter is under this.
const QUICK_REPEAT: u8 = 6;

/// What the game is doing on a real frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A play frame that reads the pad.
    Play,
    /// A play frame that reads no pad, but runs a command that a firing line deferred.
    KeptCommand,
    /// A shifted line is sliding.
    Slide,
    /// Matched lines are clearing.
    Clear,
    /// From a press of Start to the next, both included. Only the stage's clock counts the first.
    Pause,
    /// The stage is over.
    Ended,
}

impl Phase {
    /// `play`, `kept_command`, `slide`, `clear`, `pause` or `ended`.
    pub fn name(self) -> &'static str {
        ["play", "kept_command", "slide", "clear", "pause", "ended"][self as usize]
    }
}

/// The result of one real frame's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PadFrame {
    /// What the game was doing.
    pub phase: Phase,
    /// The buttons that were newly pressed, but not read.
    pub lost: Buttons,
    /// Whether B acted on a timer.
    pub hurried: bool,
    /// The command that ran. A command deferred by a firing line is reported on the frame it runs.
    pub command: Option<Command>,
    /// The shift that the command began, if any, as a plan names it.
    pub shift: Option<Shift>,
    /// What an incoming line did.
    pub event: Option<Event>,
}

impl PadFrame {
    fn of(phase: Phase, lost: Buttons) -> Self {
        Self { phase, lost, hurried: false, command: None, shift: None, event: None }
    }
}

impl<F: FnMut(Clear)> Observer for (&mut PadFrame, F) {
    fn clear(&mut self, clear: Clear) {
        self.1(clear);
    }

    fn event(&mut self, event: Event) {
        self.0.event = Some(event);
    }
}

/// A stage that is played by buttons instead of by a plan.
///
/// ```
/// use yoshis_cookie::game::{Buttons, Carry, PadPlay, Phase, Speed, Stage};
///
/// let start = Carry::from_menu(1, Stage::FIRST.round(), Speed::Medium).deal().play();
/// let mut pad = PadPlay::new(start, Buttons::NONE);
/// assert!(pad.frame(Buttons::RIGHT | Buttons::A).shift.is_some());
///
/// let too_soon = pad.frame(Buttons::UP);
/// assert_eq!((too_soon.phase, too_soon.lost), (Phase::Slide, Buttons::UP));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PadPlay {
    play: Play,
    held: Buttons,
    repeat: u8,
    paused: bool,
    /// The frames of the slide and of the clears that `play` has counted, but that are still to
    /// come.
    slide_left: u32,
    clear_left: u32,
}

impl PadPlay {
    /// `held_before` is the previous frame's buttons, which do not count as new presses. A [`Play`]
    /// does not hold the repeat counter, so it starts at 0, as in a new stage.
    pub fn new(start: Play, held_before: Buttons) -> Self {
        let play = start.settled();
        let clear_left = play.frames() - start.frames();
        Self { play, held: held_before, repeat: 0, paused: false, slide_left: 0, clear_left }
    }

    /// The stage once any slide and clears under way have ended. Its frames leave out pauses.
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Whether Start has paused the game, and not yet ended that pause.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Runs one real frame on which these buttons are held.
    pub fn frame(&mut self, held: Buttons) -> PadFrame {
        self.frame_with_clears(held, |_| {})
    }

    /// [`Self::frame`], which also calls `clears` with each pass that the frame sets off.
    pub(crate) fn frame_with_clears(
        &mut self,
        held: Buttons,
        clears: impl FnMut(Clear),
    ) -> PadFrame {
        let pressed = held - std::mem::replace(&mut self.held, held);
        if self.slide_left + self.clear_left == 0 && self.play.outcome() != Outcome::Unfinished {
            PadFrame::of(Phase::Ended, Buttons::NONE)
        } else if pressed.contains(Buttons::START) {
            self.paused = !self.paused;
            self.play.position.spend(self.paused.into());
            PadFrame::of(Phase::Pause, pressed - Buttons::START)
        } else if self.paused {
            PadFrame::of(Phase::Pause, pressed)
        } else if self.slide_left > 0 {
            self.slide_left -= 1;
            PadFrame::of(Phase::Slide, pressed)
        } else if self.clear_left > 0 {
            self.clear_left -= 1;
            PadFrame::of(Phase::Clear, pressed)
        } else if let Some(kept) = self.play.position.kept {
            self.repeat = self.repeat.saturating_sub(1);
            self.run(Some(kept), PadFrame::of(Phase::KeptCommand, pressed), clears)
        } else {
            self.read_pad(held, pressed, clears)
        }
    }

    /// Runs up to `most` more frames with the same buttons at once, as long as only counters change on
    /// them. Returns how many.
    pub(crate) fn skip(&mut self, most: u32) -> u32 {
        if self.paused {
            return most;
        }
        if self.slide_left + self.clear_left > 0 {
            let slide = most.min(self.slide_left);
            let clear = (most - slide).min(self.clear_left);
            (self.slide_left, self.clear_left) = (self.slide_left - slide, self.clear_left - clear);
            return slide + clear;
        }
        let quiet = match self.held {
            _ if self.play.outcome() != Outcome::Unfinished => 0,
            held if held.contains(Buttons::B) && !self.play.position.is_hurried() => 0,
            held if held.contains(Buttons::A) => {
                self.repeat.saturating_sub(QUICK_REPEAT - 1).into()
            }
            held if held.direction().is_some() => self.repeat.into(),
            _ => most,
        };
        let (frames, cycle) = (self.play.skip(most.min(quiet)), u32::from(REPEAT_DELAY) + 1);
        self.repeat = ((u32::from(self.repeat) + cycle - frames % cycle) % cycle) as u8;
        frames
    }

    fn read_pad(&mut self, held: Buttons, pressed: Buttons, clears: impl FnMut(Clear)) -> PadFrame {
        let mut frame = PadFrame::of(Phase::Play, Buttons::NONE);
        if held.contains(Buttons::B) {
            let position = &mut self.play.position;
            frame.hurried = position.incoming.is_some_and(|incoming| {
                let mut timers = incoming.timers;
                timers.hurry();
                timers != incoming.timers
            });
            position.hurry_due = true;
        }
        let holds_a = held.contains(Buttons::A);
        let repeats = self.repeat == 0 || holds_a && self.repeat < QUICK_REPEAT;
        if pressed == Buttons::NONE && !repeats {
            self.repeat -= 1;
            return self.run(None, frame, clears);
        }
        self.repeat = REPEAT_DELAY;
        let command = match held.direction() {
            Some(direction) if holds_a => Some(Command::Shift(direction)),
            Some(direction) => Some(Command::Move(direction)),
            None => holds_a.then_some(Command::Nothing),
        };
        self.run(command, frame, clears)
    }

    fn run(
        &mut self,
        command: Option<Command>,
        mut frame: PadFrame,
        clears: impl FnMut(Clear),
    ) -> PadFrame {
        let Self { play, .. } = self;
        let (board, cursor, frames_before) = (*play.board(), play.position.cursor, play.frames());
        play.play_frame(command, &mut (&mut frame, clears));
        frame.command = command.filter(|_| play.position.kept.is_none());
        if let Some(Command::Shift(direction)) = frame.command {
            let line = match direction.axis() {
                Axis::Row => cursor.row(&board),
                Axis::Column => cursor.column(),
            };
            frame.shift = Some(Shift { direction, line: line as u8 });
            self.slide_left = frames::SHIFT - 1;
        }
        self.clear_left = self.play.frames() - frames_before - 1 - self.slide_left;
        frame
    }
}
