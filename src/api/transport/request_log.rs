//! Gives each request an id, a line in the log and a place in the metrics.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::{self, HeaderName, HeaderValue, Method, StatusCode, Uri};
use axum::response::Response;
use futures_util::TryFutureExt;
use tower::{Service, service_fn};
use tower_http::request_id::{MakeRequestId, RequestId};
use tower_http::trace::OnResponse;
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

/// What the log says of a request. These are the line's own fields and not a span's, so that they
/// are top-level keys in JSON, and are logged for a failure at any level.
#[derive(Clone)]
struct RequestLine(HeaderValue, Method, Uri);

impl RequestLine {
    fn of(request: &Request) -> Self {
        Self(request.headers()[REQUEST_ID].clone(), request.method().clone(), request.uri().clone())
    }
}

/// Wraps `inner` so that each request's line is put on its response, where [`RequestLog`] finds it.
pub fn attach_request_line<S>(
    mut inner: S,
) -> impl Service<Request, Response = Response, Error = S::Error, Future: Send> + Clone
where
    S: Service<Request, Response = Response, Future: Send> + Clone,
{
    service_fn(move |request| {
        let line = RequestLine::of(&request);
        inner.call(request).map_ok(|mut response| {
            response.extensions_mut().insert(line);
            response
        })
    })
}

#[derive(Clone)]
pub struct RequestLog(pub Arc<App>);

impl RequestLog {
    /// What to do if `request` is dropped before it has a reply.
    pub fn on_hang_up(&self, request: &Request) -> impl FnOnce() + use<> {
        let (log, line, started) = (self.clone(), RequestLine::of(request), Instant::now());
        move || log.record(&line, HUNG_UP, 0, started.elapsed())
    }

    fn record(&self, line: &RequestLine, status: u16, bytes: u64, took: Duration) {
        let RequestLine(id, method, uri) = line;
        self.0.metrics.record(uri.path(), status, took);
        let (request_id, micros) = (id.to_str().unwrap_or_default(), took.as_micros() as u64);
        let [method, url] =
            [method.as_str(), url(uri)].map(|it| &it[..it.floor_char_boundary(MAX_LOGGED_BYTES)]);
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(request_id, method, url, status, bytes, micros, "request failed");
        } else {
            tracing::info!(request_id, method, url, status, bytes, micros, "request");
        }
    }
}

impl<B: HttpBody> OnResponse<B> for RequestLog {
    fn on_response(self, response: &http::Response<B>, took: Duration, _: &Span) {
        let (status, bytes) = (response.status().as_u16(), response.body().size_hint().lower());
        if let Some(line) = response.extensions().get() {
            self.record(line, status, bytes, took);
        }
    }
}
