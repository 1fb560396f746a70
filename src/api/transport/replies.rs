//! Answers from the reply cache, or has the reply made.
//!
//! A reply to `GET` depends only on the URL and on whether it may be gzipped, so those are its key,
//! and a kept reply is the very one that would be made again.

use std::error::Error;
use std::sync::Arc;
use std::task::{Poll, Waker};

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use hyper::body::Incoming;

use super::finish::{self, NO_STORE};
use super::gzip::Gzip;
use super::intake;
use super::room::{Room, SMALL_BYTES, Seat};
use super::workshop::{Job, Workshop};
use crate::api::app::App;
use crate::api::problem::Problem;
use crate::api::store::Store;
use crate::api::work;

/// What a kept reply's headers take.
const HEADER_BYTES: usize = 1536;

pub struct Replies {
    app: Arc<App>,
    router: Router,
    workshop: Workshop,
    kept: Store<Vec<u8>, Arc<(HeaderMap, Bytes)>>,
    caching: HeaderValue,
}

fn apply(condition: &IfNoneMatch, response: &mut Response<Bytes>) {
    let etag = response.headers().typed_get::<ETag>();
    if etag.is_some_and(|etag| !condition.precondition_passes(&etag)) {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        *response.body_mut() = Bytes::new();
        for name in [CONTENT_TYPE, CONTENT_ENCODING, CONTENT_LENGTH] {
            response.headers_mut().remove(name);
        }
    }
}

impl Replies {
    pub fn new(app: Arc<App>, router: Router, room: Arc<Room>) -> Result<Self, Box<dyn Error>> {
        let App { settings, metrics, .. } = &*app;
        Ok(Self {
            router,
            workshop: Workshop::new(app.clone(), room)?,
            kept: Store::new(settings.reply_cache_bytes, metrics.reply_cache_bytes.clone()),
            // Static, so that threads share it with no count to fight over.
            caching: HeaderValue::from_static(
                format!("public, max-age={}", settings.max_age).leak(),
            ),
            app,
        })
    }

    pub async fn answer(&self, mut request: Request<Incoming>, seat: &Seat) -> Response<Bytes> {
        let gzip = Gzip::asked_by(request.headers());
        let (mut key, mut condition) = (None, None);
        if matches!(*request.method(), Method::GET | Method::HEAD) {
            // HEAD needs the ETag of the body, which hyper then leaves out.
            *request.method_mut() = Method::GET;
            condition = request.headers().typed_get::<IfNoneMatch>();
            let url = intake::url(request.uri()).as_bytes();
            key = self.kept.has_room().then(|| [url, &[gzip as u8]].concat());
        }
        let mut response = match key.as_ref().and_then(|key| self.recall(key)) {
            Some(response) => response,
            None => match self.make(request, gzip, seat).await {
                Ok(response) => self.keep(key, response),
                Err(problem) => finish::unkept(problem).await,
            },
        };
        if let Some(condition) = condition {
            apply(&condition, &mut response);
        }
        response
    }

    fn recall(&self, key: &Vec<u8>) -> Option<Response<Bytes>> {
        let kept = self.kept.get(key)?;
        self.app.metrics.reply_cache_hits.inc();
        let mut response = Response::new(kept.1.clone());
        response.headers_mut().clone_from(&kept.0);
        Some(response)
    }

    fn keep(&self, key: Option<Vec<u8>>, response: Response<Bytes>) -> Response<Bytes> {
        let (headers, body) = (response.headers(), response.body());
        if let Some(key) = key.filter(|_| headers.get(CACHE_CONTROL) != Some(&NO_STORE)) {
            let bytes = key.capacity() + body.len() + HEADER_BYTES;
            // A copy drops a small buffer's spare room. A large one has been trimmed.
            let body = if body.len() > SMALL_BYTES { body.clone() } else { body.to_vec().into() };
            self.kept.keep(key, || (Arc::new((headers.clone(), body)), bytes));
        }
        response
    }

    async fn make(
        &self,
        request: Request<Incoming>,
        gzip: Gzip,
        seat: &Seat,
    ) -> Result<Response<Bytes>, Problem> {
        let (request, bytes) = intake::read(request, seat, &self.app.settings).await?;
        let path = request.uri().path();
        let (route, is_quick) = (self.app.metrics.route(path), work::is_quick(path, bytes));
        let mut job =
            Job::new(finish::reply(self.router.clone(), request, gzip, self.caching.clone()));
        if is_quick && let Poll::Ready(result) = job.advance(Waker::noop()) {
            return result;
        }
        Box::pin(self.workshop.finish(route, job)).await
    }
}
