//! Reads a whole request within its limits, so that no handler waits for a client.

use axum::body::{Body, HttpBody};
use axum::http::{Method, Request, Uri};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::time::{Instant, timeout, timeout_at};

use super::room::{Activity, SMALL_BYTES, Seat};
use crate::api::problem::{Code, Problem};
use crate::api::settings::Settings;

/// A body gets `--body-timeout` again for each stretch of this size that has arrived.
const BYTES_A_TIMEOUT: usize = 256 << 10;

pub fn url(uri: &Uri) -> &str {
    uri.path_and_query().map_or("", |url| url.as_str())
}

/// The request with its body in memory, and the bytes of its URL and body together.
pub async fn read(
    request: Request<Incoming>,
    seat: &Seat,
    settings: &Settings,
) -> Result<(Request<Body>, usize), Problem> {
    let (url_bytes, limit) = (url(request.uri()).len(), settings.max_url_bytes);
    if url_bytes > limit {
        let detail = format!("the URL is over {limit} bytes; shorten it");
        return Err(Problem::new(Code::UrlTooLong, detail));
    }
    if request.method() != Method::POST {
        return Ok((request.map(|_| Body::empty()), url_bytes));
    }
    let (head, body) = request.into_parts();
    seat.enter(Activity::Receiving);
    // Boxed, because hyper moves the future of every request, and most have no body.
    let body = Box::pin(read_body(body, settings.body_limit(head.uri.path()), seat, settings));
    let body = body.await?;
    seat.enter(Activity::Working);
    let bytes = url_bytes + body.len();
    Ok((Request::from_parts(head, body.into()), bytes))
}

async fn read_body(
    mut body: Incoming,
    limit: usize,
    seat: &Seat,
    settings: &Settings,
) -> Result<Vec<u8>, Problem> {
    let too_large =
        || Problem::new(Code::BodyTooLarge, format!("the body is over {limit} bytes; shorten it"));
    let declared = body.size_hint().exact();
    if declared.is_some_and(|bytes| bytes > limit as u64) {
        return Err(too_large());
    }
    let (declared, patience) = (declared.map(|bytes| bytes as usize), settings.body_timeout);
    timeout(patience, seat.hold_body(declared.unwrap_or(limit))).await.map_err(|_| {
        Problem::new(Code::Busy, "too many large bodies are on their way; try again shortly")
    })?;

    let (mut bytes, began) = (Vec::with_capacity(declared.unwrap_or(0)), Instant::now());
    while !body.is_end_stream() {
        let before = bytes.len();
        let allowed = patience * (1 + before / BYTES_A_TIMEOUT) as u32;
        let frame = timeout_at(began + allowed, body.frame()).await.map_err(|_| {
            let detail = format!("the body did not arrive within {allowed:?}; send it at once");
            Problem::new(Code::BodyTimeout, detail)
        })?;
        let Some(frame) = frame else { break };
        let broken = |_| Problem::new(Code::InvalidBody, "the body broke off; send it whole");
        let data = frame.map_err(broken)?.into_data().unwrap_or_default();
        if before + data.len() > limit {
            return Err(too_large());
        }
        bytes.extend_from_slice(&data);
        // A drip of single bytes is no progress.
        if bytes.len() / SMALL_BYTES > before / SMALL_BYTES {
            seat.enter(Activity::Receiving);
        }
    }
    Ok(bytes)
}
