//! A stage that a person is playing now.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::{Cell, DealReply};
use super::moment::LinesReply;
use super::outcome::{ClearReply, EventReply};
use super::words::{ActionText, BoardText, MomentText, OutcomeWord};
use crate::engine::practice::{Grade, GradedShift, Motion, Practice, Scene};
use crate::game::{Action, frames};

/// What the screen shows from one frame until the next scene's, or the stage's end.
#[derive(Serialize, ToSchema)]
#[schema(as = Scene)]
struct SceneReply {
    frame: u32,
    /// The board before the scene's slide or clear, if it has one.
    board: BoardText,
    /// The cursor; null during a clear.
    cursor: Option<Cell>,
    /// The line that is sliding.
    shift: Option<ActionText>,
    /// The lines that are being cleared. With neither this nor `shift`, the pad is read.
    clear: Option<ClearReply>,
    lines: LinesReply,
    /// Whether a move of the cursor or a shift began the scene.
    commanded: bool,
}

impl SceneReply {
    /// `None` if the stage has ended.
    fn of(scene @ Scene { frame, motion, position, is_commanded }: &Scene) -> Option<Self> {
        let parts = &position.parts()?;
        let (shift, clear) = match motion {
            Motion::Still => (None, None),
            Motion::Slide(shift) => (Some(*shift), None),
            Motion::Clear(clear) => (None, Some(clear)),
        };
        Some(Self {
            frame: *frame,
            board: BoardText(*scene.board()),
            cursor: clear.is_none().then(|| Cell::of(parts.cursor, &parts.board)),
            shift: shift.map(|shift| ActionText(Action::Shift(shift))),
            clear: clear.map(Into::into),
            lines: parts.into(),
            commanded: *is_commanded,
        })
    }
}

/// One shift that the buttons made.
#[derive(Serialize, ToSchema)]
#[schema(as = PractisedShift)]
struct ShiftReply {
    action: ActionText,
    frame: u32,
    /// `planned`; a `slip` in place of the planned shift; the `undo` of a wrong one; or `astray`.
    grade: &'static str,
    /// How many of the plan's shifts came before this one.
    place: usize,
    /// The play frames since the previous shift, without slides and clears.
    play_frames: u32,
    /// For each move of the cursor, the play frames from it to the next move or the shift.
    step_frames: Vec<u32>,
    /// The cursor moves that a plan needs to reach the shift's line.
    needed_steps: u32,
}

impl From<&GradedShift> for ShiftReply {
    fn from(graded: &GradedShift) -> Self {
        Self {
            action: ActionText(Action::Shift(graded.shift)),
            frame: graded.frame,
            grade: match graded.grade {
                Grade::Planned => "planned",
                Grade::Slip => "slip",
                Grade::Undo => "undo",
                Grade::Astray => "astray",
            },
            place: graded.place,
            play_frames: graded.play_frames,
            step_frames: graded.step_frames.clone(),
            needed_steps: graded.needed_steps,
        }
    }
}

/// What the buttons so far have done.
#[derive(Serialize, ToSchema)]
#[schema(as = Practice)]
pub struct PracticeReply {
    /// The outcome once the last slide and clears are over.
    outcome: OutcomeWord,
    /// Real frames until the last slide and clears are over, with any pauses.
    frames: u32,
    /// The scenes of the last 600 frames of `inputs`, and of the slide and clears that follow.
    scenes: Vec<SceneReply>,
    /// How long any shift's slide lasts.
    slide_frames: u32,
    shifts: Vec<ShiftReply>,
    /// What the incoming lines did. Their frames leave out pauses.
    incoming: Vec<EventReply>,
    /// The moment at the end; null once the stage has ended.
    state: Option<MomentText>,
    /// The next stage, if this one was cleared and the game goes on.
    next: Option<DealReply>,
}

impl From<&Practice> for PracticeReply {
    fn from(Practice { end, paused_frames, scenes, shifts, events }: &Practice) -> Self {
        Self {
            outcome: OutcomeWord(end.outcome()),
            frames: end.frames() + paused_frames,
            scenes: scenes.iter().filter_map(SceneReply::of).collect(),
            slide_frames: frames::SHIFT,
            shifts: shifts.iter().map(Into::into).collect(),
            incoming: events.iter().map(Into::into).collect(),
            state: end.position().state().map(MomentText),
            next: end.next().map(Into::into),
        }
    }
}
