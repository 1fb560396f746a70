//! What a plan does.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::deal::{Cell, DealReply};
use super::moment::{LiveReply, MomentReply};
use super::words::{ActionText, AxisWord, BoardText, EventWord, MomentText, OutcomeWord};
use crate::engine::start::Start;
use crate::game::{Axis, Clear, Cursor, Event, Lines, Step, Transcript};

/// Lines as a plan counts them: rows from the `top` one, and columns from the left.
struct LineNumbers {
    lines: Lines,
    top: usize,
}

impl Serialize for LineNumbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.lines.axis {
            Axis::Row => serializer.collect_seq(self.lines.indices().rev().map(|y| self.top - y)),
            Axis::Column => serializer.collect_seq(self.lines.indices()),
        }
    }
}

/// One pass, which removes all its matched lines together.
#[derive(Serialize, ToSchema)]
#[schema(as = Clear)]
pub struct ClearReply {
    /// The board before the pass.
    board: BoardText,
    axis: AxisWord,
    /// The rows from the top, or the columns from the left.
    #[schema(value_type = Vec<u32>)]
    lines: LineNumbers,
    /// In a cross clear, the lines of the other axis that go with the one that landed.
    #[schema(value_type = Option<Vec<u32>>)]
    crossing: Option<LineNumbers>,
    frames: u32,
}

impl From<&Clear> for ClearReply {
    fn from(clear: &Clear) -> Self {
        let as_written = |lines| LineNumbers { lines, top: clear.board.height() - 1 };
        Self {
            board: BoardText(clear.board),
            axis: AxisWord(clear.lines.axis),
            lines: as_written(clear.lines),
            crossing: clear.crossing.map(as_written),
            frames: clear.frames,
        }
    }
}

/// One action, as it was played.
#[derive(Serialize, ToSchema)]
#[schema(as = Step)]
struct StepReply {
    action: ActionText,
    /// The action's first frame, counted from the start.
    frame: u32,
    /// The action's frames, including its clears.
    frames: u32,
    /// The board after the action.
    board: BoardText,
    /// The cursor after the action; null on an empty board.
    cursor: Option<Cell>,
    /// The passes that the action caused.
    clears: Vec<ClearReply>,
}

impl From<&Step> for StepReply {
    fn from(step: &Step) -> Self {
        Self {
            action: ActionText(step.action),
            frame: step.frame,
            frames: step.frames,
            board: BoardText(step.board),
            cursor: step.cursor.map(|cursor| Cell::of(cursor, &step.board)),
            clears: step.clears.iter().map(Into::into).collect(),
        }
    }
}

/// Something that an incoming line did. A line that comes back into view is not an event.
#[derive(Serialize, ToSchema)]
#[schema(as = Event)]
pub struct EventReply {
    frame: u32,
    axis: AxisWord,
    event: EventWord,
    /// The line's letters: a row's from the left, a column's from the top.
    #[schema(examples("HFDH"))]
    cookies: String,
}

impl From<&Event> for EventReply {
    fn from(event: &Event) -> Self {
        Self {
            frame: event.frame,
            axis: AxisWord(event.axis),
            event: EventWord(event.kind),
            cookies: event.cookies().iter().map(|cookie| cookie.letter()).collect(),
        }
    }
}

/// A board with no timers, as it was given.
#[derive(Serialize, ToSchema)]
pub struct BareBoard {
    board: BoardText,
    cursor: Cell,
    /// The passes of lines that already matched.
    clears: Vec<ClearReply>,
}

/// A moment in the middle of a stage.
#[derive(Serialize, ToSchema)]
pub struct MidStage {
    #[serde(flatten)]
    moment: MomentReply,
    /// The passes of lines that already matched.
    clears: Vec<ClearReply>,
}

/// Where play starts. A deal has the keys of `Deal`, a moment in mid-stage those of `Moment` and
/// `clears`, and a bare board only `board`, `cursor` and `clears`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Start)]
pub enum StartReply {
    Stage(DealReply),
    Moment(Box<MidStage>),
    Bare(BareBoard),
}

impl StartReply {
    pub fn new(start: &Start, transcript: &Transcript) -> Self {
        let clears = transcript.opening.iter().map(Into::into).collect();
        if let Some(deal) = &start.deal {
            return Self::Stage(DealReply::new(deal, start.menu_count));
        }
        if let Some(state) = start.state() {
            return Self::Moment(Box::new(MidStage { moment: MomentReply::of(state), clears }));
        }
        let (play, board) = (&transcript.start, transcript.start.board());
        let cursor = Cell::of(play.cursor().unwrap_or(Cursor::start(board)), board);
        Self::Bare(BareBoard { board: BoardText(*board), cursor, clears })
    }
}

/// What a plan does, in enough detail to animate it without knowing the rules.
#[derive(Serialize, ToSchema)]
#[schema(as = Outcome)]
pub struct OutcomeReply {
    start: StartReply,
    outcome: OutcomeWord,
    /// The board after the last action.
    board: BoardText,
    /// The cursor after the last action; null on an empty board.
    cursor: Option<Cell>,
    /// Whether no shifts can empty the board that is left.
    dead: bool,
    shifts: u32,
    /// Real frames, from the start to the end of the last pass.
    frames: u32,
    /// The frame, from 0, on which a button is last down; null if none is.
    last_press: Option<u32>,
    /// How far the timers counted down: 1 for each play frame, and 6 more for each slide.
    timer_frames: u32,
    steps: Vec<StepReply>,
    /// What the incoming lines did; null for a bare board.
    incoming: Option<Vec<EventReply>>,
    /// Whether the board was cleared before any line appeared; null for a bare board.
    beats_batch: Option<bool>,
    /// If `beats_batch`: the lower of the two timers at the end.
    spare_frames: Option<u32>,
    /// If `beats_batch`: the time that a person has to think, as the most idle play frames before
    /// every shift with which no line appears. Each step of the cursor also takes `tap` frames.
    /// Null if the steps alone are too slow.
    max_pace: Option<u32>,
    /// The generator afterwards; null for a bare board.
    rng_after: Option<u8>,
    /// The next stage, if this one was cleared and the game goes on.
    next: Option<DealReply>,
    /// The moment after the last action; null for a bare board, or once the stage has ended.
    state: Option<MomentText>,
    /// The timers, the incoming lines and the Yoshi counters at that moment.
    live: Option<LiveReply>,
}

impl OutcomeReply {
    /// `tap` is the play frames that `max_pace` allows for each step of the cursor.
    pub fn new(start: &Start, transcript: &Transcript, tap: u32) -> Self {
        let (end, position) = (&transcript.end, transcript.end.position());
        let incoming = position.stage().map(|_| transcript.events.iter().map(Into::into).collect());
        Self {
            start: StartReply::new(start, transcript),
            outcome: OutcomeWord(end.outcome()),
            board: BoardText(*end.board()),
            cursor: end.cursor().map(|cursor| Cell::of(cursor, end.board())),
            dead: end.board().is_dead(),
            shifts: end.shifts(),
            frames: end.frames(),
            last_press: end.last_press(),
            timer_frames: end.timer_frames(),
            steps: transcript.steps.iter().map(Into::into).collect(),
            incoming,
            beats_batch: end.beats_batch(),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace_with_tap(tap),
            rng_after: end.generator().map(|generator| generator.0),
            next: end.next().map(Into::into),
            state: position.state().map(MomentText),
            live: position.parts().as_ref().map(Into::into),
        }
    }
}
