//! The forms that a reply takes: JSON, text, pad input, CSV, splits and pictures.

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::problem::Problem;
use crate::engine::solve::{Answer, ByHand};

/// What every handler returns.
pub type Reply = Result<Response, Problem>;

/// The `format` parameter.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Json,
    Text,
    Fm2,
    Tas,
    Csv,
    Bk2,
    Png,
    Svg,
    Gif,
    Emoji,
    Lss,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["json", "text", "fm2", "tas", "csv", "bk2", "png", "svg", "gif", "emoji", "lss"]
            [self as usize]
    }
}

/// The paths that give pictures. One that ends in `/` stands for every path under it.
const WITH_PICTURES: [&str; 6] =
    ["/v1/solve", "/v1/simulate", "/v1/deal", "/v1/read", "/v1/boards/", "/v1/patterns/"];

/// Splits a path such as `/v1/solve.gif` into its endpoint's path and its picture's format.
pub fn split_extension(path: &str) -> Option<(&str, Format)> {
    let (path, extension) = path.rsplit_once('.')?;
    let mut formats = [Format::Png, Format::Svg, Format::Gif].into_iter();
    let format = formats.find(|it| it.name().eq_ignore_ascii_case(extension))?;
    let is_under = |it: &str| it == path || it.ends_with('/') && path.starts_with(it);
    WITH_PICTURES.into_iter().any(is_under).then_some((path, format))
}

pub const TEXT: &str = "text/plain; charset=utf-8";
pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

pub fn is_no_store(headers: &HeaderMap) -> bool {
    headers.get(CACHE_CONTROL) == Some(&NO_STORE)
}

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Reserves room for the headers that the layers add.
    response.headers_mut().reserve(12);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

/// A reply that a browser saves as a file named `name`.
pub fn download(content_type: &'static str, name: &str, body: String) -> Response {
    let disposition = [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))];
    (disposition, typed(content_type, body)).into_response()
}

pub fn json(reply: &impl Serialize) -> Reply {
    // Enough for the outcome of a usual plan on the largest dealt board.
    let mut body = Vec::with_capacity(4096);
    serde_json::to_writer(&mut body, reply).map_err(|_| Problem::internal())?;
    Ok(typed("application/json", body))
}

pub fn verdict_line(Answer { best, by_hand, .. }: &Answer) -> Response {
    let plan = match by_hand {
        Some(ByHand::Found(found)) => found.cued.to_string(),
        _ => best.plan.as_ref().map_or_else(|| "-".to_owned(), ToString::to_string),
    };
    typed(TEXT, format!("{} {plan}\n", best.verdict.name()))
}

/// A CSV reply. Every cell is a number or in our own notation, so none can be read as a formula.
pub fn csv((header, mut rows): (&[&str], impl Iterator<Item = impl Serialize>)) -> Reply {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written =
        writer.write_record(header).and_then(|()| rows.try_for_each(|it| writer.serialize(it)));
    let body =
        written.ok().and_then(|()| writer.into_inner().ok()).ok_or_else(Problem::internal)?;
    Ok(typed("text/csv; charset=utf-8", body))
}
