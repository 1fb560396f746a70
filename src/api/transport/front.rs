//! What every request gets: an id, a line in the log and a place in the metrics.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::body::Incoming;

use super::replies::Replies;
use super::room::{Activity, Buffer, Room, Seat};
use crate::api::app::App;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 64;
const MAX_LOGGED_URL_BYTES: usize = 512;

pub struct Front {
    app: Arc<App>,
    replies: Replies,
    /// Starts at random, so that instances and restarts do not share ids.
    next_id: AtomicU64,
}

fn is_plain_id(id: &&HeaderValue) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(is_plain)
}

impl Front {
    pub fn new(app: Arc<App>, router: Router, room: Arc<Room>) -> Result<Self, Box<dyn Error>> {
        let replies = Replies::new(app.clone(), router, room)?;
        Ok(Self { app, replies, next_id: RandomState::new().hash_one(()).into() })
    }

    /// The id that a proxy gave the request, or a new one.
    fn request_id(&self, headers: &HeaderMap) -> HeaderValue {
        let given = headers.get(REQUEST_ID).filter(is_plain_id).cloned();
        given.unwrap_or_else(|| self.next_id.fetch_add(1, Ordering::Relaxed).into())
    }

    pub async fn handle(&self, request: Request<Incoming>, seat: &Seat) -> Response<Full<Bytes>> {
        let started = Instant::now();
        let id = self.request_id(request.headers());
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let mut response = self.replies.answer(request, seat).await;
        seat.hold(Buffer::Body, 0);
        seat.hold(Buffer::Reply, response.body().len());
        seat.enter(Activity::Sending);
        let (status, took) = (response.status(), started.elapsed());
        self.app.metrics.record(uri.path(), status, took);

        macro_rules! log {
            ($level:ident, $message:literal) => {
                tracing::$level!(
                    target: "request",
                    request_id = id.to_str().unwrap_or_default(),
                    method = cut(method.as_str()),
                    url = cut(uri.path_and_query().map_or("", |url| url.as_str())),
                    status = status.as_u16(),
                    bytes = response.body().len(),
                    micros = took.as_micros() as u64,
                    $message
                )
            };
        }
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            log!(error, "request failed");
        } else {
            log!(info, "request");
        }
        response.headers_mut().insert(REQUEST_ID, id);
        response.map(Full::new)
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LOGGED_URL_BYTES)]
}
