//! `/v1/screen`.

use axum::body::Body;
use axum::http::{HeaderMap, Uri};

use super::chat::Image;
use crate::api::formats::{Reply, json};
use crate::api::input::parameters::{ROUND, optional};
use crate::api::input::picture::read_screen;
use crate::api::input::{Fields, FromFields, Parameter, Params, Spec, read_body, specs};
use crate::api::problem::Problem;
use crate::api::work::Work;
use crate::game::Round;
use crate::replies::screen::ScreenReply;
use crate::replies::words::string_schema;
use crate::screen::Area;

const AREA: Parameter<Area> = optional(
    "area",
    "The `area` of an earlier reply, as `x,y,width,height`. It skips the search, and may be a few \
     pixels off.",
    || string_schema().into(),
    |value, _| value.text().parse().map_err(Problem::invalid),
);
const ROUND_SHOWN: Parameter<Round> =
    ROUND.about("The round in play. From 11 on, a cookie that is not in the gauge may be a shell.");

pub struct ScreenRequest {
    area: Option<Area>,
    has_shells: bool,
}

impl FromFields for ScreenRequest {
    const PARAMETERS: &[&Spec] = specs![AREA, ROUND_SHOWN];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let has_shells = fields.get(&ROUND_SHOWN)?.is_some_and(Round::is_expert);
        Ok(Self { area: fields.get(&AREA)?, has_shells })
    }
}

/// Read a screenshot
///
/// The body is a PNG, JPEG or WebP that shows the one-player play screen anywhere in it, of up to
/// 16 MiB and 20 million pixels. The reader never guesses: any doubt is a 422. The picture is not
/// kept or logged.
#[utoipa::path(
    post, path = "/v1/screen", tag = "deals", operation_id = "read_screen",
    params(Params<ScreenRequest>),
    request_body(content = Image, content_type = "application/octet-stream"),
    responses((status = 200, description = "What the screen shows.", body = ScreenReply)),
)]
pub async fn screen(work: Work, uri: Uri, body: Body) -> Reply {
    let ScreenRequest { area, has_shells } =
        ScreenRequest::of(&uri, &HeaderMap::new(), &[], &work.app.settings)?;
    let reading = read_screen(&work, read_body(body).await?, area, has_shells).await?;
    json(&ScreenReply::new(reading, has_shells))
}
