//! Gives each request an id, a line in the log and a place in the metrics.

use std::sync::Arc;
use std::time::Instant;

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::{self, HeaderName, HeaderValue, Method, Response, StatusCode, Uri};
use futures_util::TryFutureExt;
use tower::{Service, service_fn};
use tower_http::request_id::{MakeRequestId, RequestId};
use tracing::Span;

use super::intake::url;
use crate::api::app::App;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 64;
const MAX_LOGGED_BYTES: usize = 512;
/// The status that is logged if the client hangs up before its reply is made, as in nginx.
const HUNG_UP: u16 = 499;

/// Makes random ids, so that instances and restarts do not share any.
#[derive(Clone)]
pub struct RandomIds;

impl MakeRequestId for RandomIds {
    fn make_request_id<B>(&mut self, _: &http::Request<B>) -> Option<RequestId> {
        Some(HeaderValue::from(fastrand::u64(..)).into())
    }
}

/// Removes a proxy's request id unless it is short and plain, so that a new one is made.
pub fn remove_unsafe_id(mut request: Request) -> Request {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let is_safe = |id: &HeaderValue| {
        (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(is_plain)
    };
    if request.headers().get(REQUEST_ID).is_some_and(|id| !is_safe(id)) {
        request.headers_mut().remove(REQUEST_ID);
    }
    request
}

/// The span that adds the request's id to the log's other lines, at level `debug`.
pub fn span(request: &Request) -> Span {
    tracing::debug_span!("request", request_id = ?request.headers()[REQUEST_ID])
}

/// Wraps `inner` so that every request gets a line in the log and a place in the metrics.
///
/// The trace layer's `on_response` cannot do this. It does not see the request, and fields that a
/// span held would be neither top-level keys in JSON nor logged for a failure at every level.
pub fn logged<S, B: HttpBody>(
    app: Arc<App>,
    mut inner: S,
) -> impl Service<Request, Response = Response<B>, Error = S::Error, Future: Send> + Clone
where
    S: Service<Request, Response = Response<B>, Future: Send> + Clone,
{
    service_fn(move |request: Request| {
        let mut line = LogLine {
            app: app.clone(),
            id: request.headers()[REQUEST_ID].clone(),
            method: request.method().clone(),
            uri: request.uri().clone(),
            started: Instant::now(),
            reply: None,
        };
        inner.call(request).inspect_ok(move |response| line.answered(response))
    })
}

/// A request's line, which is written when it is dropped, so that a hang-up is logged too.
struct LogLine {
    app: Arc<App>,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    started: Instant,
    /// The status and the body's length.
    reply: Option<(u16, u64)>,
}

impl LogLine {
    fn answered(&mut self, response: &Response<impl HttpBody>) {
        self.reply = Some((response.status().as_u16(), response.body().size_hint().lower()));
    }
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let ((status, bytes), took) = (self.reply.unwrap_or((HUNG_UP, 0)), self.started.elapsed());
        self.app.metrics.record(self.uri.path(), status, took);
        let (request_id, micros) = (self.id.to_str().unwrap_or_default(), took.as_micros() as u64);
        let [method, url] = [self.method.as_str(), url(&self.uri)]
            .map(|it| &it[..it.floor_char_boundary(MAX_LOGGED_BYTES)]);
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(request_id, method, url, status, bytes, micros, "request failed");
        } else {
            tracing::info!(request_id, method, url, status, bytes, micros, "request");
        }
    }
}
