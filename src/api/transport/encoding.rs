//! Decides which replies are compressed, and gives each finished reply its `ETag`.

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_LENGTH, ETAG};
use axum::http::{Response, StatusCode};
use axum::response::IntoResponse;
use futures_util::FutureExt;
use http_body_util::BodyExt;
use tower_http::CompressionLevel;
use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, Predicate};
use xxhash_rust::xxh3::xxh3_64;

use crate::api::formats::is_no_store;
use crate::api::problem::Problem;
use crate::api::work::Work;

/// TCP sends ten packets before it waits for an answer. A reply that fits in them arrives hardly
/// sooner compressed, and compressing it would cost several times as much as making it.
const COMPRESS_ABOVE: u64 = 13 << 10;

/// Marks a reply that is compressed at any size. It saves the reply's status, because the compression
/// layer makes that a 406 for a client that accepts no coding at all.
#[derive(Clone)]
struct AnySize(StatusCode);

#[derive(Clone)]
struct ShouldCompress;

impl Predicate for ShouldCompress {
    fn should_compress<B: HttpBody>(&self, response: &Response<B>) -> bool {
        SizeAbove::new(COMPRESS_ABOVE).and(NotForContentType::IMAGES).should_compress(response)
            || response.extensions().get::<AnySize>().is_some()
    }
}

pub fn compression() -> CompressionLayer<impl Predicate> {
    CompressionLayer::new().quality(CompressionLevel::Precise(3)).compress_when(ShouldCompress)
}

/// Whether `Accept-Encoding` has `q=0` for some coding, which may be the uncompressed one.
pub fn refuses_a_coding(request: &Request) -> bool {
    let lists = request.headers().get_all(ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    let is_refused = |coding: &str| coding.trim_end_matches([' ', '0', '.']).ends_with('=');
    lists.flat_map(|list| list.split(',')).any(is_refused)
}

pub fn compress_at_any_size(mut response: Response<Body>) -> Response<Body> {
    let status = response.status();
    response.extensions_mut().insert(AnySize(status));
    response
}

/// A body's bytes. Every body is made from memory, so none has to be waited for.
pub fn collect(body: impl HttpBody) -> Option<Bytes> {
    Some(body.collect().now_or_never()?.ok()?.to_bytes())
}

/// Reads the reply's body, which runs any compression, and sets its `ETag` and length.
pub async fn finish(
    response: Response<impl HttpBody + Send + 'static>,
    work: &Work,
) -> Response<Bytes> {
    let (mut head, body) = response.into_parts();
    // A client that accepts no coding gets uncompressed bytes, as RFC 9110 allows, and not a 406.
    head.status = head.extensions.get().map_or(head.status, |&AnySize(status)| status);
    let is_large = body.size_hint().upper().is_none_or(|bytes| bytes > COMPRESS_ABOVE);
    let is_success = head.status == StatusCode::OK;
    // `/metrics` is no-store, and must not wait when the reply threads are overloaded.
    let is_costly = is_large && is_success && !is_no_store(&head.headers);
    let finish = move || {
        let mut body = collect(body).ok_or_else(Problem::internal)?;
        if is_large && body.is_unique() {
            // Frees the buffer's spare capacity, which no budget counts.
            body = Vec::from(body).into_boxed_slice().into();
        }
        if is_success {
            let etag = format!("\"{:016x}\"", xxh3_64(&body)).try_into();
            head.headers.insert(ETAG, etag.map_err(|_| Problem::internal())?);
        }
        head.headers.entry(CONTENT_LENGTH).or_insert_with(|| body.len().into());
        Ok(Response::from_parts(head, body))
    };
    let refuse =
        |problem: Problem| problem.into_response().map(|it| collect(it).unwrap_or_default());
    work.costly_if(is_costly, finish).await.unwrap_or_else(refuse)
}
