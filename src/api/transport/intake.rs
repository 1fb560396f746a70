//! Reads a whole request within its limits, so that no handler waits for a client.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::HOST;
use axum::http::{HeaderValue, Method, Request, Uri, Version};
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use crate::api::connections::{Activity, Buffer, Connection, SMALL_BYTES};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;

pub const CLOSE: HeaderValue = HeaderValue::from_static("close");
/// A body gets another `--body-timeout` each time that this many bytes have arrived.
const BYTES_PER_TIMEOUT: usize = 256 << 10;

pub fn url(uri: &Uri) -> &str {
    uri.path_and_query().map_or("", |url| url.as_str())
}

/// Whether the request has one well-formed `Host`, or is HTTP/1.0 with none, as RFC 9112 requires.
pub fn has_valid_host<B>(request: &Request<B>) -> bool {
    let fits = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._~%!$&'()*+,;=:[]".contains(byte);
    let mut hosts = request.headers().get_all(HOST).iter();
    match hosts.next() {
        Some(host) => host.as_bytes().iter().all(fits) && hosts.next().is_none(),
        None => request.version() == Version::HTTP_10,
    }
}

/// The request with its body in memory.
pub async fn read(request: Request<Body>) -> Result<Request<Body>, Problem> {
    let work = Work::of(request.extensions());
    let settings = &work.app.settings;
    if !has_valid_host(&request) {
        let detail = "send one Host header, such as Host: localhost, or else use HTTP/1.0";
        return Err(Problem::new(Code::InvalidHost, detail));
    }
    if url(request.uri()).len() > settings.max_url_bytes {
        let detail = format!("the URL is over {} bytes; shorten it", settings.max_url_bytes);
        return Err(Problem::new(Code::UrlTooLong, detail));
    }
    if request.method() != Method::POST {
        return Ok(request.map(|_| Body::empty()));
    }
    let (head, body) = request.into_parts();
    work.connection.enter(Activity::Receiving);
    let body = read_body(body, head.uri.path(), &work).await?;
    work.connection.enter(Activity::Working);
    Ok(Request::from_parts(head, Bytes::from_owner(body).into()))
}

/// A request body that counts against the memory budget until it is dropped.
struct HeldBody {
    bytes: Vec<u8>,
    connection: Arc<Connection>,
}

impl AsRef<[u8]> for HeldBody {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for HeldBody {
    fn drop(&mut self) {
        self.connection.hold(Buffer::Body, 0);
    }
}

async fn read_body(mut body: Body, path: &str, work: &Work) -> Result<HeldBody, Problem> {
    let declared = body.size_hint().exact();
    // Checks the body so far, and gives the most bytes that it may have in the end.
    let check = |bytes: &[u8]| {
        let (limit, advice) = work.app.settings.body_limit(path, bytes);
        if declared.unwrap_or(bytes.len() as u64) > limit as u64 {
            return Err(Problem::new(
                Code::BodyTooLarge,
                format!("the body is over {limit} bytes; {advice}"),
            ));
        }
        Ok(declared.map_or(limit, |bytes| bytes as usize))
    };
    check(&[])?;
    let (connection, timeout) = (&work.connection, work.app.settings.body_timeout);
    let mut held = HeldBody { bytes: Vec::new(), connection: connection.clone() };
    let (bytes, mut began) = (&mut held.bytes, Instant::now());
    while !body.is_end_stream() {
        let before = bytes.len();
        let allowed = timeout * (1 + before / BYTES_PER_TIMEOUT) as u32;
        let frame = timeout_at(began + allowed, body.frame()).await.map_err(|_| {
            let detail = format!("the body did not arrive within {allowed:?}; send it at once");
            Problem::new(Code::BodyTimeout, detail)
        })?;
        let Some(frame) = frame else { break };
        let broken = |_| Problem::new(Code::InvalidBody, "the body was cut short; send all of it");
        bytes.extend_from_slice(&frame.map_err(broken)?.into_data().unwrap_or_default());
        let (after, most) = (bytes.len(), check(bytes)?);
        // Memory for the whole body is reserved at once. Otherwise half-read bodies could fill the
        // budget, and deadlock.
        if before <= SMALL_BYTES && after > SMALL_BYTES {
            let asked = Instant::now();
            connection.hold_body(most, timeout).await?;
            began += asked.elapsed();
            bytes.reserve_exact(most - after);
        }
        // Only a whole block counts as progress, so a client that sends single bytes has stalled.
        if after / SMALL_BYTES > before / SMALL_BYTES {
            connection.enter(Activity::Receiving);
        }
    }
    bytes.shrink_to_fit();
    connection.hold(Buffer::Body, bytes.len());
    Ok(held)
}
