//! `/v1/hint`.

use crate::api::formats::{Format, Reply, TEXT, json, typed};
use crate::api::input::parameters::{
    BOARD, CURSOR, KNOWN, ROUND, SPEED, STAGE, TEXT_FORMAT, optional, whole_number,
};
use crate::api::input::player::runner;
use crate::api::input::runs::{THINK, WALK};
use crate::api::input::{Fields, FromFields, Occurs, Parameter, Params, Spec, specs, values};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::start::Start;
use crate::game::{Axis, Board, Cookie, Round, Stage};
use crate::hint::{LineError, Request, Screen};
use crate::people::{CuedPlan, Runner};
use crate::replies::hint::{HintReply, line};
use crate::replies::words::string_schema;

/// The furthest that a line comes without landing, which is on a board one cookie thick.
const LAST_POSITION: u8 = 13;

const BOARD_IN_PLAY: Parameter<Board> = BOARD
    .about("The board on the screen: up to 7x7, in letters (`HF/FH`), digits or emoji.")
    .occurs(Occurs::Required);
const ROUND_IN_PLAY: Parameter<Round> =
    ROUND.about("The round in play. By default 10, whose lines come soonest.");
const STAGE_IN_PLAY: Parameter<u8> =
    STAGE.about("The stage of the round. By default 10, whose lines come soonest.");
const LAST_HINT: Parameter<CuedPlan> = KNOWN.about(
    "The rest of the last hint. It is kept unless another plan is clearly better, and ignored if \
     it does not fit the board.",
);

const INCOMING_ROW: Parameter<Vec<Option<Cookie>>> = optional(
    "incoming_row",
    "The incoming row from the left, with `.` for a hidden cookie. It needs `row_position`.",
    || string_schema().into(),
    |value, _| values::incoming_line(value),
);
const INCOMING_COLUMN: Parameter<Vec<Option<Cookie>>> = optional(
    "incoming_column",
    "The incoming column from the top, with `.` for a hidden cookie. It needs `column_position`.",
    || string_schema().into(),
    |value, _| values::incoming_line(value),
);
const ROW_POSITION: Parameter<u8> = whole_number!(
    "row_position",
    0..=LAST_POSITION,
    "How far the row has come, in half cells. 0, the default, is out of sight."
);
const COLUMN_POSITION: Parameter<u8> = whole_number!(
    "column_position",
    0..=LAST_POSITION,
    "How far the column has come, in half cells. 0, the default, is out of sight."
);

pub struct HintRequest(pub Request, Format);

fn screen(fields: &Fields) -> Result<Screen, Problem> {
    let board = fields.require(&BOARD_IN_PLAY)?;
    let cursor = Start::bare(board, fields.get(&CURSOR)?)?.position.cursor();
    let mut screen = Screen::new(board, cursor.ok_or_else(Problem::internal)?);
    for (axis, line, place) in
        [(Axis::Row, INCOMING_ROW, ROW_POSITION), (Axis::Column, INCOMING_COLUMN, COLUMN_POSITION)]
    {
        let (cookies, position) = (fields.get(&line)?, fields.get(&place)?);
        let (line, place) = (line.spec.name, place.spec.name);
        if cookies.is_some() && position.is_none() {
            let detail = format!("{line} needs {place}, to say how far the line has come");
            return Err(Problem::new(Code::MissingParameter, detail).about(place));
        }
        let cookies = cookies.unwrap_or_else(|| vec![None; board.line_length(axis)]);
        screen = screen.with_line(axis, position.unwrap_or(0), &cookies).map_err(|error| {
            let is_length = matches!(error, LineError::Length { .. });
            Problem::new(Code::OffBoard, error).about(if is_length { line } else { place })
        })?;
    }
    Ok(screen)
}

impl FromFields for HintRequest {
    const PARAMETERS: &[&Spec] = specs![
        BOARD_IN_PLAY,
        CURSOR,
        INCOMING_ROW,
        ROW_POSITION,
        INCOMING_COLUMN,
        COLUMN_POSITION,
        ROUND_IN_PLAY,
        STAGE_IN_PLAY,
        SPEED,
        THINK,
        WALK,
        LAST_HINT,
        TEXT_FORMAT
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let default = Request::new(screen(fields)?);
        let round = fields.get(&ROUND_IN_PLAY)?.unwrap_or(default.stage.round());
        let number = fields.get(&STAGE_IN_PLAY)?.unwrap_or(default.stage.number());
        let Runner { think, walk, .. } = runner(fields)?;
        let request = Request {
            stage: Stage::new(round, number).ok_or_else(Problem::internal)?,
            speed: fields.or_default(&SPEED)?,
            think,
            walk,
            known: fields.get(&LAST_HINT)?.map(|known| known.plan).unwrap_or_default(),
            ..default
        };
        Ok(Self(request, fields.or_default(&TEXT_FORMAT)?))
    }
}

/// Get a hint
///
/// What to play now, from only what is on the screen: the board, the cursor and the incoming lines
/// in sight. The shifts are chosen for the best chance of finishing the stage soon.
#[utoipa::path(
    get, path = "/v1/hint", tag = "plans", operation_id = "hint",
    params(Params<HintRequest>),
    responses((
        status = 200, description = "The shifts, and what follows them.",
        content((HintReply = "application/json"), (String = "text/plain")),
    )),
)]
pub async fn hint(work: Work, Params(HintRequest(request, format)): Params<HintRequest>) -> Reply {
    let hint = work.search(request, ()).await?;
    match format {
        Format::Text => Ok(typed(TEXT, line(&hint))),
        _ => json(&HintReply::from(&*hint)),
    }
}
