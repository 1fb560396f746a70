//! `/v1/review`.

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, Uri};
use utoipa::ToSchema;

use crate::api::formats::{self, Reply};
use crate::api::input::parameters::{EFFORT, INCOMING, UNTIL, optional, whole_number};
use crate::api::input::values::Value;
use crate::api::input::{
    Fields, FromFields, Parameter, Spec, beside_file, json_body, read_body, specs, start,
};
use crate::api::problem::{Code, Problem};
use crate::api::settings::Settings;
use crate::api::work::Work;
use crate::engine::review::{Playback, PlaybackError, ReviewQuestion};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::engine::start::Start;
use crate::game::notation::{is_blank, unfenced};
use crate::movie::{LineFault, Movie, MovieError};
use crate::replies::review::ReviewReply;
use crate::replies::words::string_schema;
use crate::solver::Effort;

pub const INPUTS: Parameter<Movie> = optional(
    "inputs",
    "Pad lines as `fm2`, `bk2` or `tas`, or a whole text `.fm2`.",
    || string_schema().min_length(Some(1)).examples(["|0|R......A|||"]).into(),
    |value, _| read_inputs(value),
);

const FIRST_FRAME: Parameter<usize> = whole_number!(
    "first_frame",
    0..=Movie::MAX_FRAMES - 1,
    "The frame of `inputs` that is the start's first play frame; by default, the first. Frames \
     count from 0, unless the lines have their own numbers."
);

fn read_inputs(value: &Value) -> Result<Movie, Problem> {
    match value {
        Value::Text(text) => text.parse().map_err(Problem::invalid),
        Value::Json(json) => {
            let lines: Vec<String> = serde_json::from_str(json)
                .map_err(|_| Problem::invalid("give a string, or an array of lines"))?;
            lines.join("\n").parse().map_err(Problem::invalid)
        }
    }
}

/// Reads a movie file. A zip may unpack to at most `limit` bytes, the limit on a plain body.
fn read_file(file: &[u8], limit: usize) -> Result<Movie, Problem> {
    Movie::read_within(file, limit).map_err(|error| match error {
        MovieError::TooLarge { .. } => Problem::new(Code::BodyTooLarge, error),
        MovieError::Line { fault: LineFault::SeveralFrames, .. } => {
            Problem::invalid(format!("{error} (curl -d drops line ends; use --data-binary)"))
        }
        _ => Problem::invalid(error),
    })
}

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

/// An FCEUX or BizHawk movie, or pad lines as `fm2`, `bk2` or `tas`.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body in the OpenAPI document")]
struct MovieFile(Bytes);

impl From<PlaybackError> for Problem {
    fn from(error: PlaybackError) -> Self {
        let (code, parameter) = match error {
            PlaybackError::Outside { .. } => (Code::InvalidParameter, FIRST_FRAME.spec),
            PlaybackError::Restart { .. } => (Code::ResetInStage, INPUTS.spec),
            PlaybackError::TooManyShifts { .. } => (Code::PlanTooLong, INPUTS.spec),
        };
        Self::new(code, error).about(parameter.name)
    }
}

/// Whether a body is a movie, not JSON or a form. `curl` labels all of them as forms, so the bytes decide.
fn is_movie(body: &[u8]) -> bool {
    let text = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_text = text.len() == body.len();
    let text = unfenced(text).trim_start_matches(is_blank);
    let after_name = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let is_json = text.starts_with(['{', '[']) && !text.starts_with("[Input]");
    !(is_json || after_name.starts_with('=') || is_text && text.is_empty())
}

/// Review your own buttons
///
/// Give one start (`menu_count`, `state` or `board`), and send a whole `.fm2` or `.bk2` file as the
/// body. The buttons are played until the stage or the lines end, and compared with the best plan by
/// frames.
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
    // A multipart body would be misread as a movie's header, and its parameters ignored.
    if headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
        let detail = "send the movie itself as the body, not in a multipart form";
        return Err(Problem::new(Code::InvalidBody, detail));
    }
    let (app, body) = (work.app.clone(), read_body(body).await?);
    let (start, question) = work.costly(move || read(&uri, &headers, body, &app.settings)).await?;
    let review = work.search(question, ()).await?;
    work.costly(move || formats::json(&ReviewReply::new(&start, &review))).await
}

/// The start, and what the buttons did from there.
fn read(
    uri: &Uri,
    headers: &HeaderMap,
    body: Bytes,
    settings: &Settings,
) -> Result<(Start, ReviewQuestion), Problem> {
    let (file, parameters) =
        if is_movie(&body) { (Some(body), Bytes::new()) } else { (None, body) };
    let ReviewRequest { start, inputs, first_frame, effort, incoming, until } =
        ReviewRequest::of(uri, headers, &parameters, settings)?;
    let movie = match (inputs, file) {
        (Some(movie), None) => Ok(movie),
        (None, Some(file)) => read_file(&file, settings.max_movie_bytes),
        (Some(_), Some(_)) => {
            let detail = "inputs is given both in the query and as the body; give it once";
            Err(Problem::new(Code::DuplicateParameter, detail))
        }
        (None, None) => {
            Err(Problem::new(Code::MissingParameter, format!("give inputs. {}", INPUTS.spec.about)))
        }
    };
    let movie = movie.map_err(|problem| problem.about(INPUTS.spec.name))?;
    let playback = Playback::new(start.position, &movie, first_frame)?;
    Ok((start, ReviewQuestion { playback, effort, incoming, until }))
}
