//! Deals, and the table of the 256 that each round's menu gives.

use std::sync::OnceLock;

use serde::Serialize;
use utoipa::ToSchema;

use super::words::{BoardText, EvidenceWord, SpeedWord, StateText};
use crate::game::{Axis, Board, Carry, Cursor, Deal, Generator, Round, Speed};

/// The start of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub carry: Carry,
    /// The wait in the menu that led here, if this is a run's first stage.
    pub menu_count: Option<u8>,
}

impl Origin {
    pub fn from_menu(menu_count: u8, round: Round, speed: Speed) -> Self {
        let carry = menu_table(round, speed)[usize::from(menu_count)].state.0;
        Self { carry, menu_count: Some(menu_count) }
    }
}

impl From<Carry> for Origin {
    fn from(carry: Carry) -> Self {
        Self { carry, menu_count: None }
    }
}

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
    /// After the menu; null when the board was not dealt from the menu.
    menu: Option<u8>,
    /// After the board was filled.
    fill: u8,
    /// After the whole setup.
    setup: u8,
}

/// The play frames until each incoming line first fires.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Timers {
    row: u16,
    column: u16,
}

impl Timers {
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
    /// Whether its counts of each kind cannot be cut into whole lines, so no shifts empty it.
    dead: bool,
    rng: Rng,
    timers: Timers,
    /// The frame on which an idle player's first new cookies are drawn, as the published
    /// measurement counts: 2 more than this API's frame number.
    published_first_batch: u32,
    pub state: StateText,
    pub evidence: EvidenceWord,
}

impl DealReply {
    /// Describes `origin`, from the table if it is there.
    pub fn of(origin: Origin) -> Self {
        let Origin { carry, menu_count } = origin;
        match menu_count {
            Some(count) => menu_table(carry.stage.round(), carry.speed)[usize::from(count)].clone(),
            None => Self::new(&carry.deal(), None),
        }
    }

    fn new(deal: &Deal, menu_count: Option<u8>) -> Self {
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
            timers: Timers::of(deal),
            published_first_batch: deal.published_first_batch(),
            state: StateText(carry),
            evidence: EvidenceWord(carry.evidence),
        }
    }
}

/// The deals of menu counts 0 to 255, worked out once.
pub fn menu_table(round: Round, speed: Speed) -> &'static [DealReply] {
    type Tables = [OnceLock<Vec<DealReply>>; Speed::ALL.len()];
    static BY_ROUND: [Tables; 99] = [const { [const { OnceLock::new() }; _] }; _];
    BY_ROUND[usize::from(round.number()) - 1][speed as usize].get_or_init(|| {
        let deal = |count| Carry::from_menu(count, round, speed).deal();
        (0..=u8::MAX).map(|count| DealReply::new(&deal(count), Some(count))).collect()
    })
}

/// Fills the tables of the rounds that the menu offers, so that no request waits for one.
pub fn fill_menu_tables() {
    for round in (1..=Round::LAST_NORMAL.number()).filter_map(Round::new) {
        for speed in Speed::ALL {
            menu_table(round, speed);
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
