//! Finished replies: their `ETag` and `Cache-Control`, and the cache that keeps them.
//!
//! A reply to `GET` depends only on the URL and `Accept-Encoding`, so those are its key, and a
//! kept reply is the very one that would be made again.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE, ETAG,
};
use axum::http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use prometheus_client::metrics::counter::Counter;
use tower::ServiceExt;
use xxhash_rust::xxh3::xxh3_64;

use super::layers::Layered;
use crate::api::App;
use crate::api::store::Store;

pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");
/// What a kept reply's headers take.
const HEADER_BYTES: usize = 1536;

pub struct Replies {
    service: Layered,
    kept: Store<Vec<u8>, Arc<(HeaderMap, Bytes)>>,
    hits: Counter,
    cache_control: HeaderValue,
}

fn cache_key(request: &Request<Incoming>) -> Vec<u8> {
    let url = request.uri().path_and_query().map_or("", |url| url.as_str());
    let mut key = Vec::with_capacity(url.len() + 32);
    key.extend_from_slice(url.as_bytes());
    for encodings in request.headers().get_all(ACCEPT_ENCODING) {
        key.push(b'\n');
        key.extend_from_slice(encodings.as_bytes());
    }
    key
}

/// Compression happens as the body is read, so other requests get a turn between its pieces.
async fn read_whole(mut body: Body) -> Result<Bytes, axum::Error> {
    let mut pieces = Vec::new();
    while let Some(frame) = body.frame().await {
        if !pieces.is_empty() {
            tokio::task::yield_now().await;
        }
        pieces.extend(frame?.into_data());
    }
    Ok(if pieces.len() == 1 { pieces.swap_remove(0) } else { pieces.concat().into() })
}

fn etag_of(body: &[u8]) -> HeaderValue {
    HeaderValue::try_from(format!("\"{:016x}\"", xxh3_64(body))).expect("hex digits fit a header")
}

fn apply(condition: &IfNoneMatch, response: &mut Response<Bytes>) {
    let etag = response.headers().typed_get::<ETag>();
    if etag.is_some_and(|etag| !condition.precondition_passes(&etag)) {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        *response.body_mut() = Bytes::new();
        response.headers_mut().remove(CONTENT_TYPE);
        response.headers_mut().remove(CONTENT_ENCODING);
    }
}

impl Replies {
    pub fn new(service: Layered, app: &App) -> Self {
        let App { settings, metrics, .. } = app;
        let cache_control = format!("public, max-age={}", settings.max_age);
        Self {
            service,
            kept: Store::new(settings.reply_cache_bytes, metrics.reply_cache_bytes.clone()),
            hits: metrics.reply_cache_hits.clone(),
            cache_control: cache_control.try_into().expect("digits fit a header"),
        }
    }

    pub async fn answer(&self, mut request: Request<Incoming>) -> Response<Bytes> {
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            return self.make(request).await;
        }
        // HEAD needs the ETag of the body, which hyper then leaves out.
        *request.method_mut() = Method::GET;
        let condition = request.headers().typed_get::<IfNoneMatch>();
        let key = cache_key(&request);
        let mut response = match self.kept.get(&key) {
            Some(kept) => {
                self.hits.inc();
                let mut response = Response::new(kept.1.clone());
                response.headers_mut().clone_from(&kept.0);
                response
            }
            None => {
                let response = self.make(request).await;
                self.keep(key, &response);
                response
            }
        };
        if let Some(condition) = condition {
            apply(&condition, &mut response);
        }
        response
    }

    fn keep(&self, key: Vec<u8>, response: &Response<Bytes>) {
        if response.headers().get(CACHE_CONTROL).is_some_and(|it| it != NO_STORE) {
            let bytes = key.capacity() + response.body().len() + HEADER_BYTES;
            // The copy drops the spare room of the buffer that the body was written in.
            let copy = || (response.headers().clone(), Bytes::copy_from_slice(response.body()));
            self.kept.keep(key, || (Arc::new(copy()), bytes));
        }
    }

    async fn make(&self, request: Request<Incoming>) -> Response<Bytes> {
        let Ok(response) = self.service.clone().oneshot(request).await;
        let (mut head, body) = response.into_parts();
        let body = read_whole(body).await.unwrap_or_else(|_| {
            head.status = StatusCode::INTERNAL_SERVER_ERROR;
            Bytes::new()
        });
        head.headers.remove(CONTENT_LENGTH);
        if head.status == StatusCode::OK {
            head.headers.insert(ETAG, etag_of(&body));
            head.headers.entry(CACHE_CONTROL).or_insert_with(|| self.cache_control.clone());
        } else {
            head.headers.insert(CACHE_CONTROL, NO_STORE);
        }
        Response::from_parts(head, body)
    }
}
