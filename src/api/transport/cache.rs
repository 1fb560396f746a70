//! Answers from the reply cache, or has the reply made.
//!
//! A reply to `GET` depends only on the URL and `Accept-Encoding`, so those are its key, and a kept
//! reply is the very one that would be made again.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, Method, Request, Response, StatusCode};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use hyper::body::Incoming;

use super::intake;
use super::layers::Layers;
use crate::api::app::App;
use crate::api::connections::SMALL_BYTES;
use crate::api::formats::is_never_kept;
use crate::api::store::Store;
use crate::api::work::Work;

/// What a kept reply's headers take.
const HEADER_BYTES: usize = 1536;

pub struct ReplyCache {
    layers: Layers,
    kept: Store<Vec<u8>, Arc<(HeaderMap, Bytes)>>,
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

fn key_of(request: &Request<Incoming>) -> Vec<u8> {
    let mut key = intake::url(request.uri()).as_bytes().to_vec();
    for codings in request.headers().get_all(ACCEPT_ENCODING) {
        key.push(b'\n');
        key.extend(codings.as_bytes());
    }
    key
}

impl ReplyCache {
    pub fn new(App { settings, metrics, .. }: &App, router: Router) -> Self {
        let kept = Store::new(settings.reply_cache_bytes, 4, metrics.reply_cache_bytes.clone());
        Self { layers: Layers::new(router, settings), kept }
    }

    pub async fn answer(&self, mut request: Request<Incoming>, work: &Work) -> Response<Bytes> {
        let (mut key, mut condition) = (None, None);
        if matches!(*request.method(), Method::GET | Method::HEAD) {
            // HEAD needs the ETag of the body, which hyper then leaves out.
            *request.method_mut() = Method::GET;
            condition = request.headers().typed_get::<IfNoneMatch>();
            key = (self.kept.has_room() && intake::names_host(&request)).then(|| key_of(&request));
        }
        let mut response = match key.as_ref().and_then(|key| self.kept.get(key)) {
            Some(kept) => {
                work.app.metrics.reply_cache_hits.inc();
                let mut response = Response::new(kept.1.clone());
                response.headers_mut().clone_from(&kept.0);
                response
            }
            None => self.keep(key, self.layers.answer(request.map(Body::new), work).await),
        };
        if let Some(condition) = condition {
            apply(&condition, &mut response);
        }
        response
    }

    fn keep(&self, key: Option<Vec<u8>>, response: Response<Bytes>) -> Response<Bytes> {
        let (headers, body) = (response.headers(), response.body());
        if let Some(key) = key.filter(|_| !is_never_kept(headers)) {
            let bytes = key.capacity() + body.len() + HEADER_BYTES;
            // A copy drops a small buffer's spare room. A large one has been trimmed.
            let body = if body.len() > SMALL_BYTES { body.clone() } else { body.to_vec().into() };
            self.kept.keep(key, || (Arc::new((headers.clone(), body)), bytes));
        }
        response
    }
}
