//! `/v1/memory`.

use axum::body::Body;
use axum::http::{HeaderMap, Uri};

use crate::api::formats::{Reply, json};
use crate::api::input::parameters::RAM;
use crate::api::input::{Fields, FromFields, Params, Spec, ram, read_body, specs};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::game::{self, MEMORY_BYTES, Odds};
use crate::replies::moment::MemoryReply;

fn describe(ram: &[u8; MEMORY_BYTES], odds: Odds) -> Reply {
    json(&MemoryReply::from(game::State::from_memory(ram)?.with_odds(odds)))
}

pub struct Dump(Box<[u8; MEMORY_BYTES]>, Odds);

impl FromFields for Dump {
    const PARAMETERS: &[&Spec] = specs![RAM];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self(fields.require(&RAM)?, fields.odds()))
    }
}

/// The position in the console's memory
///
/// For a bot in any emulator: send the RAM as it is between two frames, and get a `state` to solve
/// from. In mode `$14`, while the game waits for a press, it is the coming stage's start.
#[utoipa::path(
    get, path = "/v1/memory", tag = "deals", operation_id = "read_memory",
    params(Params<Dump>),
    responses((status = 200, description = "The position.", body = MemoryReply)),
)]
pub async fn memory(Params(Dump(ram, odds)): Params<Dump>) -> Reply {
    describe(&ram, odds).map_err(|problem| problem.about(RAM.spec.name))
}

/// The position in a dump of the console's memory
///
/// Like `GET`, but the body is the 2,048 bytes themselves, as an emulator dumps them.
#[utoipa::path(
    post, path = "/v1/memory", tag = "deals", operation_id = "read_memory_dump",
    request_body(content = ram::RawDump, content_type = "application/octet-stream"),
    responses((status = 200, description = "The position.", body = MemoryReply)),
)]
pub async fn memory_body(work: Work, uri: Uri, body: Body) -> Reply {
    let odds = Odds::of(&uri, &HeaderMap::new(), &[], &work.app.settings)?;
    let body = read_body(body).await?;
    work.costly(move || describe(&*ram::from_body(&body)?, odds)).await
}
