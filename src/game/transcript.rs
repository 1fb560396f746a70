//! The record of a plan: enough to animate it, or to press it on a pad.

use super::pad::{self, PadRead};
use super::supply::LineCookies;
use super::{Action, Axis, Board, Buttons, Command, Cookie, Cursor, Lines, Plan, Play, PlayError};

/// One pass, or a cross clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The board before the clear.
    pub board: Board,
    /// The lines that clear.
    pub lines: Lines,
    /// In a cross clear, the lines of the other axis that clear with the landed one.
    pub crossing: Option<Lines>,
    /// The frames that the clear takes.
    pub frames: u32,
}

/// What an incoming line did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// The line appeared, and the game picked its cookies.
    Drawn,
    /// The line landed: it joined the board.
    Landed,
    /// The line found no room, which ends the game.
    GameOver,
}

impl EventKind {
    /// `drawn`, `landed` or `game_over`.
    pub fn name(self) -> &'static str {
        ["drawn", "landed", "game_over"][self as usize]
    }
}

/// Something that an incoming line did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The event's frame, counted like [`Play::frames`].
    pub frame: u32,
    /// Whether the line is the row or the column.
    pub axis: Axis,
    /// What the line did.
    pub kind: EventKind,
    line: LineCookies,
    length: usize,
}

impl Event {
    pub(super) fn new(
        frame: u32,
        axis: Axis,
        kind: EventKind,
        mut line: LineCookies,
        length: usize,
    ) -> Self {
        if axis == Axis::Column {
            line[..length].reverse();
        }
        line[length..].fill(Cookie::Heart);
        Self { frame, axis, kind, line, length }
    }

    /// The line's cookies: a row's from the left, a column's from the top.
    pub fn cookies(&self) -> &[Cookie] {
        &self.line[..self.length]
    }
}

/// One action, as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The action that was played.
    pub action: Action,
    /// The action's first frame.
    pub frame: u32,
    /// The frames that the action took, including its clears.
    pub frames: u32,
    /// The board after the action.
    pub board: Board,
    /// The cursor after the action, or `None` if the board is empty.
    pub cursor: Option<Cursor>,
    /// The passes that the action set off.
    pub clears: Vec<Clear>,
}

/// Callbacks for what happens in play. Searches pass `()`, which ignores everything.
pub(crate) trait Observer {
    fn pad(&mut self, _: PadRead) {}
    fn clear(&mut self, _: Clear) {}
    fn event(&mut self, _: Event) {}
}

impl Observer for () {}

#[derive(Default)]
struct Recorder {
    presses: Vec<PadRead>,
    clears: Vec<Clear>,
    events: Vec<Event>,
}

impl Observer for Recorder {
    fn pad(&mut self, read: PadRead) {
        if read.command.is_some() || read.hurry {
            self.presses.push(read);
        }
    }

    fn clear(&mut self, clear: Clear) {
        self.clears.push(clear);
    }

    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}

/// All that happened while a plan was played.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The stage before anything happened.
    pub start: Play,
    /// The passes of a bare board whose lines already matched.
    pub opening: Vec<Clear>,
    /// One step for each action.
    pub steps: Vec<Step>,
    /// What the incoming lines did.
    pub events: Vec<Event>,
    /// The stage after the last action.
    pub end: Play,
    presses: Vec<PadRead>,
}

impl Play {
    /// Plays a whole plan and records it.
    pub fn transcribe(&self, plan: &Plan) -> Result<Transcript, PlayError> {
        let (mut play, mut recorder) = (*self, Recorder::default());
        play.settle(&mut recorder);
        let opening = std::mem::take(&mut recorder.clears);
        let mut steps = Vec::with_capacity(plan.actions().len());
        for &action in plan.actions() {
            let frame = play.frames();
            play.act(action, &mut recorder)?;
            steps.push(Step {
                action,
                frame,
                frames: play.frames() - frame,
                board: *play.board(),
                cursor: play.cursor(),
                clears: std::mem::take(&mut recorder.clears),
            });
        }
        let Recorder { presses, events, .. } = recorder;
        Ok(Transcript { start: *self, opening, steps, events, end: play, presses })
    }
}

impl Transcript {
    /// The buttons to hold on each real frame, from that of [`Self::start`] on.
    pub fn buttons(&self) -> Vec<Buttons> {
        pad::buttons(&self.presses, self.start.frames()..self.end.frames())
    }

    /// The plan that was played.
    pub fn plan(&self) -> Plan {
        self.steps.iter().map(|step| step.action).collect()
    }

    /// The number of cursor moves in each of [`Self::steps`].
    pub(super) fn walks(&self) -> impl Iterator<Item = u32> {
        let is_move = |read: &&PadRead| matches!(read.command, Some(Command::Move(_)));
        let mut moves = self.presses.iter().filter(is_move).peekable();
        self.steps.iter().map(move |step| {
            let end = step.frame + step.frames;
            std::iter::from_fn(|| moves.next_if(|read| read.frame < end)).count() as u32
        })
    }
}
