//! `/v1/boards`, `/v1/deal` and `/v1/game`.

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use utoipa::IntoParams;
use utoipa::openapi::Required;
use utoipa::openapi::path::{Parameter, ParameterIn};

use super::chat::{self, Image};
use crate::api::formats::{Format, Reply, json};
use crate::api::input::parameters::{
    BOARD_FORMAT, COLUMN_SLOTS, MENU_COUNT, OBJECTIVE, RNG, ROUND, ROUND_SECONDS, SPEED, STAGE,
    WILD_SLOT,
};
use crate::api::input::start::round_and_speed;
use crate::api::input::{Fields, FromFields, Params, Spec, specs, values};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::engine::solve::Verified;
use crate::game::{Carry, Deal, Odds, Round, Speed, Stage};
use crate::replies::boards::BoardsReply;
use crate::replies::constants::{self, GameReply};
use crate::replies::deal::{DealReply, SetupReply};
use crate::solver::{Control, Objective};

pub struct MenuChoice(Round, Speed, Odds);

impl MenuChoice {
    fn read(fields: &Fields) -> Result<Self, Problem> {
        round_and_speed(fields).map(|(round, speed)| Self(round, speed, fields.odds()))
    }

    fn deal(&self, menu_count: u8) -> Deal {
        Carry::from_menu(menu_count, self.0, self.1).with_odds(self.2).deal()
    }
}

pub struct BoardRequest(MenuChoice, Format);

impl FromFields for BoardRequest {
    const PARAMETERS: &[&Spec] = specs![ROUND, SPEED, BOARD_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(MenuChoice::read(fields)?, fields.or_default(&BOARD_FORMAT)?))
    }
}

/// Describes the path's parameter. A Rust integer type would give it an upper limit, and it has none.
struct CountInPath;

impl IntoParams for CountInPath {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let described = MENU_COUNT.spec.describe().parameter_in(ParameterIn::Path);
        vec![described.required(Required::True).build()]
    }
}

/// The board of a menu count
///
/// The first stage of a round, dealt after this many frames in the setup menu from power-on.
#[utoipa::path(
    get, path = "/v1/boards/{menu_count}", tag = "deals", operation_id = "get_board",
    params(CountInPath, Params<BoardRequest>),
    responses((status = 200, description = "The deal, or its board's emoji or picture.",
        content((DealReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml")))),
)]
pub async fn board(
    work: Work,
    count: Result<Path<String>, PathRejection>,
    Params(BoardRequest(choice, format)): Params<BoardRequest>,
) -> Reply {
    let count = values::menu_count(&values::in_path(count));
    let count = count.map_err(|problem| problem.about(MENU_COUNT.spec.name))?;
    let deal = choice.deal(count);
    match format {
        Format::Json => json(&DealReply::new(&deal, Some(count))),
        _ => chat::board(&work, (*deal.board()).into(), format).await,
    }
}

pub struct Table(MenuChoice, Objective);

impl FromFields for Table {
    const PARAMETERS: &[&Spec] = specs![ROUND, SPEED, OBJECTIVE];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(MenuChoice::read(fields)?, fields.or_default(&OBJECTIVE)?))
    }
}

/// All 256 first boards of a round
///
/// The deals of menu counts 0 to 255, each with the plan that `solve` gives it.
#[utoipa::path(
    get, path = "/v1/boards", tag = "deals", operation_id = "list_boards",
    params(Params<Table>),
    responses((status = 200, description = "The table.", body = BoardsReply)),
)]
pub async fn boards(work: Work, Params(Table(choice, objective)): Params<Table>) -> Reply {
    let table = move || {
        let solved = (0..=u8::MAX).map(|count| {
            let deal = choice.deal(count);
            Verified::of_deal(&deal, objective, &Control::default()).map(|best| (deal, best))
        });
        json(&BoardsReply::new(choice.0, solved.collect::<Result<_, _>>()?))
    };
    work.costly(table).await
}

pub struct Setup {
    carry: Carry,
    assumed: Vec<&'static str>,
    format: Format,
}

impl FromFields for Setup {
    const PARAMETERS: &[&Spec] =
        specs![RNG, ROUND, STAGE, SPEED, COLUMN_SLOTS, WILD_SLOT, ROUND_SECONDS, BOARD_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (round, speed) = round_and_speed(fields)?;
        let stage = fields.get(&STAGE)?.and_then(|number| Stage::new(round, number));
        let carry = Carry {
            column_slots: fields.or_default(&COLUMN_SLOTS)?,
            wild_slot_set: fields.or_default(&WILD_SLOT)?,
            round_seconds: fields.or_default(&ROUND_SECONDS)?,
            ..Carry::new(stage.unwrap_or(round.first_stage()), speed, fields.require(&RNG)?)
        };
        let memory = [&COLUMN_SLOTS.spec, &WILD_SLOT.spec, &ROUND_SECONDS.spec];
        let assumed = memory.into_iter().filter(|spec| !fields.has(spec)).map(|spec| spec.name);
        Ok(Self {
            carry: carry.with_odds(fields.odds()),
            assumed: assumed.collect(),
            format: fields.or_default(&BOARD_FORMAT)?,
        })
    }
}

/// The deal of one setup
///
/// For someone with a savestate. `rng`, `round` and `stage` fix the board; `column_slots`,
/// `wild_slot` and `round_seconds` fix the boards after it.
#[utoipa::path(
    get, path = "/v1/deal", tag = "deals", operation_id = "deal",
    params(Params<Setup>),
    responses((status = 200, description = "The deal, or its board's emoji or picture.",
        content((SetupReply = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml")))),
)]
pub async fn deal(work: Work, Params(Setup { carry, assumed, format }): Params<Setup>) -> Reply {
    match format {
        Format::Json => json(&SetupReply { deal: carry.into(), assumed }),
        _ => chat::board(&work, (*carry.deal().board()).into(), format).await,
    }
}

impl FromFields for Odds {
    const PARAMETERS: &[&Spec] = &[];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(fields.odds())
    }
}

/// The game's constants
///
/// The generator and its seeds, each stage's size, kinds and timers, and the cookies' names.
#[utoipa::path(
    get, path = "/v1/game", tag = "deals", operation_id = "get_game",
    responses((status = 200, description = "The constants.", body = GameReply)),
)]
pub async fn game(work: Work, Params(odds): Params<Odds>) -> Reply {
    work.costly(move || json(&constants::game(odds))).await
}
