//! A stage as it is set up.

use serde::Serialize;
use utoipa::ToSchema;

use super::words::{BoardText, EvidenceWord, SpeedWord, StateText};
use crate::game::{Axis, Board, Carry, Cursor, Deal, Generator};

/// The cursor's cell.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = Cursor)]
pub struct Cell {
    /// From the top, from 0.
    pub row: u8,
    /// From the left, from 0.
    pub column: u8,
}

impl Cell {
    pub fn of(cursor: Cursor, board: &Board) -> Self {
        Self { row: cursor.row(board) as u8, column: cursor.column() as u8 }
    }
}

/// The generator's byte at three points of a deal.
#[derive(Clone, Debug, Serialize, ToSchema)]
struct Rng {
    /// The byte after the menu; null when the board was not dealt from the menu.
    menu: Option<u8>,
    /// The byte after the board was filled.
    fill: u8,
    /// The byte after the whole setup.
    setup: u8,
}

/// The play frames until each incoming line next fires.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Timers)]
pub struct TimersReply {
    pub row: u16,
    pub column: u16,
}

impl TimersReply {
    pub fn of(deal: &Deal) -> Self {
        Self { row: deal.timer(Axis::Row), column: deal.timer(Axis::Column) }
    }
}

/// A stage as it is set up.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Deal)]
pub struct DealReply {
    /// The frames spent in the menu, mod 256; null when the board was not dealt from the menu.
    pub menu_count: Option<u8>,
    /// From 1 to 99.
    pub round: u8,
    /// From 1 to 10.
    pub stage: u8,
    speed: SpeedWord,
    pub board: BoardText,
    width: u8,
    height: u8,
    cursor: Cell,
    /// Whether the counts of each kind cannot be split into whole lines, so no shifts clear the board.
    dead: bool,
    rng: Rng,
    timers: TimersReply,
    /// The frame on which an idle player's first line appears, as the published
    /// measurement counts: 2 more than this API's frame number.
    published_first_batch: u32,
    pub state: StateText,
    pub evidence: EvidenceWord,
    /// The board with its kinds renamed as in the book. A plan works on all boards of one pattern.
    pattern: BoardText,
}

impl From<Carry> for DealReply {
    fn from(carry: Carry) -> Self {
        Self::new(&carry.deal(), None)
    }
}

impl DealReply {
    pub fn new(deal: &Deal, menu_count: Option<u8>) -> Self {
        let (carry, board) = (*deal.carry(), *deal.board());
        Self {
            menu_count,
            round: carry.stage.round().number(),
            stage: carry.stage.number(),
            speed: SpeedWord(carry.speed),
            board: BoardText(board),
            width: board.width() as u8,
            height: board.height() as u8,
            cursor: Cell::of(Cursor::start(&board), &board),
            dead: board.is_dead(),
            rng: Rng {
                menu: menu_count.map(|count| Generator::after_menu(count).0),
                fill: deal.after_fill().0,
                setup: deal.after_setup().0,
            },
            timers: TimersReply::of(deal),
            published_first_batch: deal.published_first_batch(),
            state: StateText(carry),
            evidence: EvidenceWord(carry.evidence),
            pattern: BoardText(board.canonical()),
        }
    }
}

/// The deal of one setup, with what was assumed about the game's memory.
#[derive(Serialize, ToSchema)]
#[schema(as = Setup)]
pub struct SetupReply {
    #[serde(flatten)]
    pub deal: DealReply,
    /// Which of `column_slots`, `wild_slot` and `round_seconds` were left out. They do not change
    /// this board, but may change those after it.
    pub assumed: Vec<&'static str>,
}
