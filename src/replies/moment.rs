//! A stage in the middle of play.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::{Cell, TimersReply};
use super::words::{BoardText, EvidenceWord, MomentText, SpeedWord};
use crate::game::{Axis, Board, Cookie, Parts, State};

/// The row that comes from the top, or the column that comes from the right.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = IncomingLine)]
struct LineReply {
    /// How far the line has come; 0 is out of sight. Each firing adds 1, and each cleared line
    /// takes 2.
    position: u8,
    /// The position at which the line lands on the current board, or ends the game.
    lands_at: u8,
    /// False if the board is full, so that the line would end the game.
    has_room: bool,
    /// A row's letters from the left, a column's from the top; null until the line appears.
    #[schema(examples("HFDH"))]
    cookies: Option<String>,
}

/// Both incoming lines.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = IncomingLines)]
pub struct LinesReply {
    row: LineReply,
    column: LineReply,
}

/// The timers, the incoming lines and the Yoshi counters.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Live)]
pub struct LiveReply {
    timers: TimersReply,
    lines: LinesReply,
    /// The cleared hearts, flowers, diamonds, checks and circles; 15 of one buy a Yoshi cookie.
    #[schema(value_type = Vec<u32>)]
    counters: [u16; 5],
}

impl From<&Parts> for LinesReply {
    fn from(parts: &Parts) -> Self {
        let [row, column] = Axis::ALL.map(|axis| LineReply {
            position: parts.lines[axis as usize].position,
            lands_at: parts.lands_at(axis),
            has_room: parts.board.line_count(axis) < Board::MAX_SIDE,
            cookies: parts.cookies(axis).map(|cookies| cookies.map(Cookie::letter).collect()),
        });
        Self { row, column }
    }
}

impl From<&Parts> for LiveReply {
    fn from(parts: &Parts) -> Self {
        Self {
            timers: TimersReply { row: parts.lines[0].timer, column: parts.lines[1].timer },
            lines: parts.into(),
            counters: parts.counters,
        }
    }
}

/// A moment of a stage.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Moment)]
pub struct MomentReply {
    /// From 1 to 99.
    round: u8,
    /// From 1 to 10.
    stage: u8,
    speed: SpeedWord,
    /// The board. Any lines on it that already match will clear next.
    board: BoardText,
    pattern: BoardText,
    width: u8,
    height: u8,
    cursor: Cell,
    /// Whether no shifts can clear the board, once any matching lines have gone.
    dead: bool,
    live: LiveReply,
    state: MomentText,
    evidence: EvidenceWord,
}

impl MomentReply {
    pub fn of(state: State) -> Self {
        let play = state.play();
        let parts = play.position().parts().expect("a state is of a stage that goes on");
        let board = parts.board;
        Self {
            round: parts.stage.round().number(),
            stage: parts.stage.number(),
            speed: SpeedWord(parts.speed),
            board: BoardText(board),
            pattern: BoardText(board.canonical()),
            width: board.width() as u8,
            height: board.height() as u8,
            cursor: Cell::of(parts.cursor, &board),
            dead: play.settled().board().is_dead(),
            live: LiveReply::from(&parts),
            state: MomentText(state),
            evidence: EvidenceWord(parts.evidence),
        }
    }
}

/// What the console's memory holds.
#[derive(Serialize, ToSchema)]
#[schema(as = Memory)]
pub struct MemoryReply {
    /// False while the game waits for a press: the rest is then the coming stage's start.
    playing: bool,
    #[serde(flatten)]
    moment: MomentReply,
}

impl From<State> for MemoryReply {
    fn from(state: State) -> Self {
        Self { playing: matches!(state, State::Moment(_)), moment: MomentReply::of(state) }
    }
}
