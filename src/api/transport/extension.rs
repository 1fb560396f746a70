//! Lets a picture's address end in `.png`, `.svg` or `.gif` in place of `format`, because some chats
//! show only such addresses.

use axum::extract::Request;

use crate::api::formats::split_extension;
use crate::api::problem::{Code, Problem};

/// Rewrites `/v1/solve.gif?…` as `/v1/solve?…&format=gif`.
pub fn as_format(mut request: Request) -> Result<Request, Problem> {
    let Some((path, format)) = split_extension(request.uri().path()) else { return Ok(request) };
    let (query, format) = (request.uri().query().unwrap_or_default(), format.name());
    let url = match form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "format") {
        None => format!("{path}?{query}&format={format}"),
        Some((_, given)) if given.eq_ignore_ascii_case(format) => format!("{path}?{query}"),
        Some(_) => {
            let detail = format!("the address ends in .{format}, which sets format; remove one");
            return Err(Problem::new(Code::ConflictingParameters, detail).about("format"));
        }
    };
    *request.uri_mut() = url.parse().map_err(|error| Problem::new(Code::UrlTooLong, error))?;
    Ok(request)
}
