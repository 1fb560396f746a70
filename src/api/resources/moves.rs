//! `/v1/moves`.

use crate::api::formats::{Reply, json};
use crate::api::input::parameters::{EFFORT, OBJECTIVE};
use crate::api::input::{Fields, FromFields, Params, Spec, json_body, start};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::book::Book;
use crate::engine::moves::MovesQuestion;
use crate::replies::moves::MovesReply;

pub struct MovesRequest(MovesQuestion);

json_body!(MovesRequest);

impl FromFields for MovesRequest {
    const PARAMETERS: &[&Spec] = start::start_and![OBJECTIVE, EFFORT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(MovesQuestion {
            position: start::start(fields)?.position,
            objective: fields.or_default(&OBJECTIVE)?,
            effort: fields.or_default(&EFFORT)?,
        }))
    }
}

/// Rate every move
///
/// Give one start (`menu_count`, `state` or `board`), and get each first shift with the best plan
/// that begins with it, and what it loses.
#[utoipa::path(
    get, path = "/v1/moves", tag = "plans", operation_id = "rate_moves",
    params(Params<MovesRequest>),
    responses((status = 200, description = "The moves, best first.", body = MovesReply)),
)]
pub async fn moves(work: Work, Params(MovesRequest(question)): Params<MovesRequest>) -> Reply {
    let moves = work.search(question, ()).await?;
    let book = Some(Book::shipped());
    work.costly(move || json(&MovesReply::new(question.objective, book, &moves))).await
}

/// Rate every move of a board given in JSON
///
/// Like `GET`, but a board may also be an array of rows.
#[utoipa::path(
    post, path = "/v1/moves", tag = "plans", operation_id = "rate_moves_json",
    request_body(content = MovesRequest, example = json!({"board": ["HFD", "FDH", "DHF"]})),
    responses((status = 200, description = "The moves, best first.", body = MovesReply)),
)]
pub async fn moves_body(work: Work, request: Params<MovesRequest>) -> Reply {
    moves(work, request).await
}
