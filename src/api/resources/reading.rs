//! `/v1/read`.

use super::chat::{self, Image};
use crate::api::formats::{Format, Reply, json};
use crate::api::input::parameters::{BOARD_FORMAT, BOARD_TYPED};
use crate::api::input::{Fields, FromFields, Params, Spec, specs};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::game::Glimpse;
use crate::replies::boards::Reading;

pub struct ReadRequest(Glimpse, Format);

impl FromFields for ReadRequest {
    const PARAMETERS: &[&Spec] = specs![BOARD_TYPED, BOARD_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(fields.require(&BOARD_TYPED)?, fields.or_default(&BOARD_FORMAT)?))
    }
}

/// Read a typed board
///
/// How the service reads a board that was typed or pasted, so that an editor needs no reader of
/// its own.
#[utoipa::path(
    get, path = "/v1/read", tag = "plans", operation_id = "read_board",
    params(Params<ReadRequest>),
    responses((status = 200, description = "The board, or its emoji or picture.",
        content((Reading = "application/json"), (String = "text/plain"),
            (Image = "image/png"), (String = "image/svg+xml")))),
)]
pub async fn read(work: Work, Params(ReadRequest(board, format)): Params<ReadRequest>) -> Reply {
    match format {
        Format::Json => json(&Reading { board: board.to_string() }),
        _ => chat::board(&work, board, format).await,
    }
}
