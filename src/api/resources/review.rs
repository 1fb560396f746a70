//! `/v1/review`.

use axum::body::Body;
use axum::http::{HeaderMap, Uri};

use crate::api::formats::{self, Reply};
use crate::api::input::movie::{INPUTS, MovieFile, with_movie};
use crate::api::input::parameters::{EFFORT, INCOMING, UNTIL, whole_number};
use crate::api::input::{
    Fields, FromFields, Parameter, Spec, beside_file, json_body, read_body, specs, start,
};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::review::{Playback, PlaybackError, ReviewQuestion, Warning};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::engine::start::Start;
use crate::movie::Movie;
use crate::replies::review::ReviewReply;
use crate::solver::Effort;

const FIRST_FRAME: Parameter<usize> = whole_number!(
    "first_frame",
    0..=Movie::MAX_FRAMES - 1,
    "The frame of `inputs` that is the start's first play frame; by default, the first. Frames \
     count from 0, unless the lines have their own numbers."
);

pub struct ReviewRequest {
    start: Start,
    inputs: Option<Movie>,
    first_frame: Option<usize>,
    effort: Effort,
    incoming: IncomingPolicy,
    until: Until,
}

impl FromFields for ReviewRequest {
    const PARAMETERS: &[&Spec] = start::start_and![INPUTS, FIRST_FRAME, EFFORT, INCOMING, UNTIL];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self {
            start: start::start(fields)?,
            inputs: fields.get(&INPUTS)?,
            first_frame: fields.get(&FIRST_FRAME)?,
            effort: fields.or_default(&EFFORT)?,
            incoming: fields.or_default(&INCOMING)?,
            until: fields.or_default(&UNTIL)?,
        })
    }
}

json_body!(ReviewRequest);
beside_file!(InQuery: ReviewRequest, except specs![INPUTS]);

impl From<PlaybackError> for Problem {
    fn from(error: PlaybackError) -> Self {
        let (code, parameter) = match error {
            PlaybackError::Outside { .. } | PlaybackError::Unordered => {
                (Code::InvalidParameter, FIRST_FRAME.spec)
            }
            PlaybackError::Restart { .. } => (Code::ResetInStage, INPUTS.spec),
            PlaybackError::TooManyShifts { .. } => (Code::PlanTooLong, INPUTS.spec),
        };
        Self::new(code, error).about(parameter.name)
    }
}

/// Review your own buttons
///
/// Give one start (`menu_count`, `state` or `board`), and send an `.fm2`, `.bk2` or `.mmo` file as the
/// body. The buttons are played until the stage or the lines end, and compared with the best plan by
/// frames. `/v1/review/run` reviews every stage of a movie.
///
/// The body may instead be JSON, with the buttons as `inputs`. Each other parameter may then be in
/// the body or in the query.
#[utoipa::path(
    post, path = "/v1/review", tag = "plans", operation_id = "review",
    params(InQuery),
    request_body(content(
        (MovieFile = "application/octet-stream"),
        (ReviewRequest = "application/json",
            example = json!({"inputs": "TAS 12\n\nRA\n\n\n\n\n\n\n\nD\nDS\nRA\n"})),
    )),
    responses((status = 200, description = "The review.", body = ReviewReply)),
)]
pub async fn review(work: Work, uri: Uri, headers: HeaderMap, body: Body) -> Reply {
    let (app, body) = (work.app.clone(), read_body(body).await?);
    let read = move || {
        let (ReviewRequest { start, first_frame, effort, incoming, until, .. }, movie) =
            with_movie((&uri, &headers, &body), &app.settings, |it: &mut ReviewRequest| {
                &mut it.inputs
            })?;
        let playback = Playback::new(start.position, &movie, first_frame, until)?;
        let warnings = Warning::all(&playback, &movie);
        Ok((
            start,
            warnings,
            ReviewQuestion { playback, effort, incoming, until, searches_steps: true },
        ))
    };
    let (start, warnings, question) = work.costly(read).await?;
    let review = work.search(question, ()).await?;
    work.costly(move || formats::json(&ReviewReply::new(&start, &review, &warnings))).await
}
