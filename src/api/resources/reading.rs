//! `/v1/read`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::formats::{Reply, json};
use crate::api::input::parameters::BOARD_TYPED;
use crate::api::input::{Ask, Fields, Question, Spec};
use crate::api::problem::Problem;

/// A board as replies write it.
#[derive(Serialize, ToSchema)]
pub struct Reading {
    /// Rows from the top, joined by `/`, with `.` for a cookie that is not known.
    #[schema(examples("HF./FH."))]
    board: String,
}

impl Question for Reading {
    const PARAMETERS: &[&Spec] = &[&BOARD_TYPED.spec];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self { board: fields.require(&BOARD_TYPED)?.to_string() })
    }
}

/// Read a typed board
///
/// How the service reads a board that was typed or pasted, so that an editor needs no reader of
/// its own.
#[utoipa::path(
    get, path = "/v1/read", tag = "plans", operation_id = "read_board",
    params(Ask<Reading>),
    responses((status = 200, description = "The board.", body = Reading)),
)]
pub async fn read(Ask(reading): Ask<Reading>) -> Reply {
    json(&reading)
}
