//! The reply cache. A reply to `GET` depends only on the URL and `Accept-Encoding`, so those are its
//! key, and a cached reply is exactly the one that would be made again.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, Method, Response, StatusCode};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use http_body_util::Full;
use tower::{Service, ServiceExt};

use super::{encoding, intake};
use crate::api::app::App;
use crate::api::byte_cache::ByteCache;
use crate::api::connections::SMALL_BYTES;
use crate::api::formats::is_no_store;
use crate::api::work::Work;

/// Roughly the memory that a cached reply's headers take.
const HEADER_BYTES: usize = 1536;

pub struct ReplyCache(ByteCache<Vec<u8>, Arc<(HeaderMap, Bytes)>>);

impl ReplyCache {
    pub fn new(App { settings, metrics, .. }: &App) -> Self {
        Self(ByteCache::new(settings.reply_cache_bytes, 4, metrics.reply_cache_bytes.clone()))
    }

    fn insert(&self, key: Vec<u8>, response: &Response<Bytes>) {
        let (headers, body) = (response.headers(), response.body());
        if response.status() == StatusCode::OK && !is_no_store(headers) {
            let bytes = key.capacity() + body.len() + HEADER_BYTES;
            // Copying a small body frees its spare capacity. A large one has none.
            let body = if body.len() > SMALL_BYTES { body.clone() } else { body.to_vec().into() };
            self.0.insert(key, Arc::new((headers.clone(), body)), bytes);
        }
    }
}

fn key_of(request: &Request) -> Vec<u8> {
    let mut key = intake::url(request.uri()).as_bytes().to_vec();
    for codings in request.headers().get_all(ACCEPT_ENCODING) {
        key.push(b'\n');
        key.extend(codings.as_bytes());
    }
    key
}

/// Answers from the cache or else from `next`, and then applies `If-None-Match`.
pub async fn answer<B: HttpBody + Send + 'static>(
    cache: Arc<ReplyCache>,
    mut request: Request,
    next: impl Service<Request, Response = Response<B>, Error = Infallible>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let work = Work::of(request.extensions());
    let (mut key, mut condition) = (None, None);
    if matches!(*request.method(), Method::GET | Method::HEAD) {
        // HEAD needs the body for its ETag. hyper then leaves the body out.
        *request.method_mut() = Method::GET;
        condition = request.headers().typed_get::<IfNoneMatch>();
        key = (cache.0.is_enabled() && intake::has_valid_host(&request)).then(|| key_of(&request));
    }
    let mut response = if let Some(cached) = key.as_ref().and_then(|key| cache.0.get(key)) {
        work.app.metrics.reply_cache_hits.inc();
        let mut response = Response::new(cached.1.clone());
        response.headers_mut().clone_from(&cached.0);
        response
    } else {
        let response = encoding::finish(next.oneshot(request).await?, &work).await;
        key.into_iter().for_each(|key| cache.insert(key, &response));
        response
    };
    if let Some(condition) = condition
        && let Some(etag) = response.headers().typed_get::<ETag>()
        && !condition.precondition_passes(&etag)
    {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        *response.body_mut() = Bytes::new();
        for name in [CONTENT_TYPE, CONTENT_ENCODING, CONTENT_LENGTH] {
            response.headers_mut().remove(name);
        }
    }
    Ok(response.map(Full::new))
}
