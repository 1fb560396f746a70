//! `/v1/review`.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequest, Request};
use axum::http::header::CONTENT_TYPE;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::State;
use crate::api::app::App;
use crate::api::formats::{self, Reply};
use crate::api::input::parameters::{EFFORT, INCOMING, integer, optional};
use crate::api::input::values::{self, Value};
use crate::api::input::{Ask, Fields, Parameter, Question, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::engine::review::{Playback, PlaybackError, ReviewQuestion};
use crate::engine::solve::IncomingPolicy;
use crate::engine::start::Start;
use crate::game::notation::{is_blank, unfenced};
use crate::movie::{LineFault, Movie, MovieError};
use crate::replies::review::ReviewReply;
use crate::replies::words::string_schema;
use crate::solver::Effort;

const INPUTS: Parameter<Movie> = optional(
    "inputs",
    "Pad lines as `fm2`, `bk2` or `tas`, or a whole text `.fm2`.",
    || string_schema().min_length(Some(1)).examples(["|0|R......A|||"]).into(),
    |value, _| read_inputs(value),
);

const FIRST_FRAME: Parameter<usize> = optional(
    "first_frame",
    "The frame of `inputs`, from 0, that is the start's first play frame; 0 by default.",
    || integer(0, Some(Movie::MAX_FRAMES as u32 - 1)).into(),
    |value, _| values::number(value, 0..=Movie::MAX_FRAMES - 1),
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

/// A zip may unpack to no more than a plain body may hold.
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
    first_frame: usize,
    effort: Effort,
    incoming: IncomingPolicy,
}

impl Question for ReviewRequest {
    const PARAMETERS: &[&Spec] = start::start_and![INPUTS, FIRST_FRAME, EFFORT, INCOMING];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        Ok(Self {
            start: start::start(fields)?,
            inputs: fields.get(&INPUTS)?,
            first_frame: fields.or_default(&FIRST_FRAME)?,
            effort: fields.or_default(&EFFORT)?,
            incoming: fields.or_default(&INCOMING)?,
        })
    }
}

impl ToSchema for ReviewRequest {}

impl PartialSchema for ReviewRequest {
    fn schema() -> RefOr<Schema> {
        Self::body_schema()
    }
}

impl From<PlaybackError> for Problem {
    fn from(error: PlaybackError) -> Self {
        let (code, parameter) = match error {
            PlaybackError::PastEnd { .. } => (Code::InvalidParameter, FIRST_FRAME.spec),
            PlaybackError::Restart { .. } => (Code::ResetInStage, INPUTS.spec),
            PlaybackError::TooManyShifts { .. } => (Code::PlanTooLong, INPUTS.spec),
        };
        Self::new(code, error).about(parameter.name)
    }
}

/// Whether a body is a movie, not JSON or a form. `curl` calls them all forms, so the bytes decide.
fn is_movie(body: &[u8]) -> bool {
    let text = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_text = text.len() == body.len();
    let text = unfenced(text).trim_start_matches(is_blank);
    let after_name = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let is_json = text.starts_with(['{', '[']) && !text.starts_with("[Input]");
    !(is_json || after_name.starts_with('=') || is_text && text.is_empty())
}

pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new().routes(routes!(review))
}

/// Review your own buttons
///
/// Give one start (`menu_count`, `state` or `board`) and `inputs`. The buttons are played until
/// the stage or the lines end, and compared with the best plan by frames.
///
/// The body may instead be a whole `.fm2` or `.bk2` file, with the other parameters in the query.
#[utoipa::path(
    post, path = "/v1/review", tag = "plans", operation_id = "review",
    request_body(content = ReviewRequest,
        example = json!({"menu_count": 1, "inputs": "TAS 12\n\nRA\n\n\n\n\n\n\n\nD\nDS\nRA\n"})),
    responses((status = 200, description = "The review.", body = ReviewReply)),
)]
async fn review(app: State, request: Request) -> Reply {
    let (head, body) = request.into_parts();
    // Its parts would pass for a movie's header, and any parameters among them be ignored.
    if head.headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
        let detail = "send the movie itself as the body, not in a multipart form";
        return Err(Problem::new(Code::InvalidBody, detail));
    }
    // The transport has read the body whole, within its limit.
    let body = axum::body::to_bytes(body, usize::MAX).await.map_err(|_| Problem::internal())?;
    let (file, parameters) =
        if is_movie(&body) { (Some(body), Body::empty()) } else { (None, body.into()) };
    let Ask(request) = Ask::from_request(Request::from_parts(head, parameters), &app).await?;
    let ReviewRequest { start, inputs, first_frame, effort, incoming } = request;
    let movie = match (inputs, file) {
        (Some(movie), None) => Ok(movie),
        (None, Some(file)) => read_file(&file, app.settings.max_movie_bytes),
        (Some(_), Some(_)) => {
            let detail = "inputs is given both in the query and as the body; give it once";
            Err(Problem::new(Code::DuplicateParameter, detail))
        }
        (None, None) => {
            Err(Problem::new(Code::MissingParameter, format!("give inputs. {}", INPUTS.spec.about)))
        }
    };
    let movie = movie.map_err(|problem| problem.about(INPUTS.spec.name))?;
    let playback = Playback::new(*start.play().position(), movie.frames(), first_frame)?;
    drop(movie);
    let review = app.searches.ask(ReviewQuestion { playback, effort, incoming }).await?;
    formats::json(&ReviewReply::new(&start, first_frame, &review))
}
