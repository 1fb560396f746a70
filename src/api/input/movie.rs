//! A movie in a request: the `inputs` parameter, or a file as the whole body.

use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, Uri};
use utoipa::ToSchema;

use super::parameters::optional;
use super::values::Value;
use super::{FromFields, Parameter};
use crate::api::problem::{Code, Problem};
use crate::api::settings::Settings;
use crate::game::notation::{is_blank, unfenced};
use crate::movie::{LineFault, Movie, MovieError};
use crate::replies::words::string_schema;

pub const INPUTS: Parameter<Movie> = optional(
    "inputs",
    "Pad lines as `fm2`, `bk2` or `tas`, or a whole text `.fm2`.",
    || string_schema().min_length(Some(1)).examples(["|0|R......A|||"]).into(),
    |value, _| read_inputs(value),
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

/// An FCEUX, BizHawk or Mesen movie, or pad lines as `fm2`, `bk2` or `tas`.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body in the OpenAPI document")]
pub struct MovieFile(Bytes);

/// Whether a body is a movie, not JSON or a form. `curl` labels all of them as forms, so the bytes decide.
fn is_movie(body: &[u8]) -> bool {
    let text = body.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let is_text = text.len() == body.len();
    let text = unfenced(text).trim_start_matches(is_blank);
    let after_name = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
    let is_json = text.starts_with(['{', '[']) && !text.starts_with("[Input]");
    !(is_json || after_name.starts_with('=') || is_text && text.is_empty())
}

/// A request's parameters and its movie. `inputs` gives the request's parameter of that name.
pub fn with_movie<Q: FromFields>(
    (uri, headers, body): (&Uri, &HeaderMap, &[u8]),
    settings: &Settings,
    inputs: fn(&mut Q) -> &mut Option<Movie>,
) -> Result<(Q, Movie), Problem> {
    // A multipart body would be misread as a movie's header, and its parameters ignored.
    if headers.get(CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
        let detail = "send the movie itself as the body, not in a multipart form";
        return Err(Problem::new(Code::InvalidBody, detail));
    }
    let (file, parameters) = if is_movie(body) { (Some(body), &[][..]) } else { (None, body) };
    let mut request = Q::of(uri, headers, parameters, settings)?;
    let movie = match (inputs(&mut request).take(), file) {
        (Some(movie), None) => Ok(movie),
        (None, Some(file)) => read_file(file, settings.max_movie_bytes),
        (Some(_), Some(_)) => {
            let detail = "inputs is given both in the query and as the body; give it once";
            Err(Problem::new(Code::DuplicateParameter, detail))
        }
        (None, None) => {
            Err(Problem::new(Code::MissingParameter, format!("give inputs. {}", INPUTS.spec.about)))
        }
    };
    Ok((request, movie.map_err(|problem| problem.about(INPUTS.spec.name))?))
}
