//! `/v1/moves`.

use crate::api::formats::{Format, Reply, TEXT, json, typed};
use crate::api::input::parameters::{EFFORT, OBJECTIVE, TEXT_FORMAT};
use crate::api::input::{Fields, FromFields, Params, Spec, json_body, start};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::book::Book;
use crate::engine::moves::MovesQuestion;
use crate::replies::moves::{MovesReply, lines};

pub struct MovesRequest(MovesQuestion, Format);

json_body!(MovesRequest);

impl FromFields for MovesRequest {
    const PARAMETERS: &[&Spec] = start::start_and![OBJECTIVE, EFFORT, TEXT_FORMAT];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let question = MovesQuestion {
            position: start::start(fields)?.position,
            objective: fields.or_default(&OBJECTIVE)?,
            effort: fields.or_default(&EFFORT)?,
        };
        Ok(Self(question, fields.or_default(&TEXT_FORMAT)?))
    }
}

/// Rate every move
///
/// Give one start (`menu_count`, `state` or `board`), and get each first shift with the best plan
/// that begins with it, and what it loses.
#[utoipa::path(
    get, path = "/v1/moves", tag = "plans", operation_id = "rate_moves",
    params(Params<MovesRequest>),
    responses((status = 200, description = "The moves, best first; in text, a line for each.",
        content((MovesReply = "application/json"), (String = "text/plain")))),
)]
pub async fn moves(work: Work, Params(request): Params<MovesRequest>) -> Reply {
    let MovesRequest(question, format) = request;
    let moves = work.search(question, ()).await?;
    let book = Some(Book::shipped());
    let write = move || match format {
        Format::Text => Ok(typed(TEXT, lines(&moves))),
        _ => json(&MovesReply::new(question.objective, book, &moves)),
    };
    work.costly(write).await
}

/// Rate every move of a board given in JSON
///
/// Like `GET`, but a board may also be an array of rows.
#[utoipa::path(
    post, path = "/v1/moves", tag = "plans", operation_id = "rate_moves_json",
    request_body(content = MovesRequest, example = json!({"board": ["HFD", "FDH", "DHF"]})),
    responses((status = 200, description = "The moves, best first; in text, a line for each.",
        content((MovesReply = "application/json"), (String = "text/plain")))),
)]
pub async fn moves_body(work: Work, request: Params<MovesRequest>) -> Reply {
    moves(work, request).await
}
