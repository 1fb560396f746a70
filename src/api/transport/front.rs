//! What every request gets: an id, a line in the log and a place in the metrics.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Method, Request, Response, StatusCode, Uri};
use http_body_util::Full;
use hyper::body::Incoming;

use super::cache::ReplyCache;
use super::intake::{CLOSE, url};
use super::layers::REQUEST_ID;
use crate::api::app::App;
use crate::api::connections::{Activity, Buffer, Connection};
use crate::api::work::Work;

const MAX_ID_BYTES: usize = 64;
const MAX_LOGGED_URL_BYTES: usize = 512;
/// The status of a request whose connection ended before its reply was made, as nginx has it.
const HUNG_UP: u16 = 499;

pub struct Front {
    app: Arc<App>,
    cache: ReplyCache,
    /// Starts at random, so that instances and restarts do not share ids.
    next_id: AtomicU64,
}

fn is_plain_id(id: &&HeaderValue) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(is_plain)
}

impl Front {
    pub fn new(app: Arc<App>, router: Router) -> Self {
        let cache = ReplyCache::new(&app, router);
        Self { app, cache, next_id: RandomState::new().hash_one(()).into() }
    }

    /// The request is on record from this call, even if its reply is never awaited.
    pub fn handle<'a>(
        &'a self,
        request: Request<Incoming>,
        connection: &'a Arc<Connection>,
    ) -> impl Future<Output = Response<Full<Bytes>>> + 'a {
        let given_id = request.headers().get(REQUEST_ID).filter(is_plain_id).cloned();
        let mut record = Record {
            app: &self.app,
            id: given_id.unwrap_or_else(|| self.next_id.fetch_add(1, Ordering::Relaxed).into()),
            method: request.method().clone(),
            uri: request.uri().clone(),
            started: Instant::now(),
            status: HUNG_UP,
            bytes: 0,
        };
        async move {
            let leaves_body = record.method != Method::POST && !request.body().is_end_stream();
            let work = Work::new(&self.app, connection, record.uri.path());
            let mut response = self.cache.answer(request, &work).await;
            (record.status, record.bytes) = (response.status().as_u16(), response.body().len());
            // Counted before `work` ends, which lets the next costly reply begin.
            connection.hold(Buffer::Reply, record.bytes);
            connection.enter(Activity::Sending);
            response.headers_mut().insert(REQUEST_ID, record.id.clone());
            response.headers_mut().extend(leaves_body.then_some((CONNECTION, CLOSE)));
            response.map(Full::new)
        }
    }
}

/// A request, which is logged and counted when this is dropped.
struct Record<'a> {
    app: &'a App,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    started: Instant,
    status: u16,
    bytes: usize,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let took = self.started.elapsed();
        self.app.metrics.record(self.uri.path(), self.status, took);
        macro_rules! log {
            ($level:ident, $message:literal) => {
                tracing::$level!(
                    request_id = self.id.to_str().unwrap_or_default(),
                    method = cut(self.method.as_str()),
                    url = cut(url(&self.uri)),
                    status = self.status,
                    bytes = self.bytes,
                    micros = took.as_micros() as u64,
                    $message
                )
            };
        }
        if self.status == StatusCode::INTERNAL_SERVER_ERROR {
            log!(error, "request failed");
        } else {
            log!(info, "request");
        }
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LOGGED_URL_BYTES)]
}
