//! Turns a handler's response into the bytes and headers that are sent, and that the cache keeps.

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE, ALLOW, CACHE_CONTROL, CONTENT_ENCODING,
    CONTENT_LENGTH, ETAG, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, Method, Request, Response, StatusCode};
use axum::response::IntoResponse;
use http_body_util::BodyExt;
use tower::Service;
use xxhash_rust::xxh3::xxh3_64;

use super::gzip::{self, Gzip, WORTHWHILE_BYTES};
use super::room::SMALL_BYTES;
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::work;

pub const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

/// The whole reply to a request. A success that names no `Cache-Control` gets `caching`.
pub async fn reply(
    mut router: Router,
    request: Request<Body>,
    gzip: Gzip,
    caching: HeaderValue,
) -> Response<Bytes> {
    let method = request.method().clone();
    if method == Method::OPTIONS {
        return unkept(preflight()).await;
    }
    let Ok(response) = router.call(request).await;
    match response.status() {
        StatusCode::OK => {}
        StatusCode::METHOD_NOT_ALLOWED => return unkept(wrong_method(&method, &response)).await,
        _ => return unkept(response).await,
    }
    let mut response = whole(response).await;
    if response.body().len() > WORTHWHILE_BYTES || gzip == Gzip::Required {
        work::aside().await;
        encode(&mut response, gzip);
    }
    let etag = etag_of(response.body());
    response.headers_mut().insert(ETAG, etag);
    response.headers_mut().entry(CACHE_CONTROL).or_insert(caching);
    response
}

/// A whole reply that no cache may keep.
pub async fn unkept(response: impl IntoResponse) -> Response<Bytes> {
    let mut response = whole(response.into_response()).await;
    response.headers_mut().insert(CACHE_CONTROL, NO_STORE);
    response
}

/// Reads the body, and adds the headers that every reply has. Any site may call the API.
async fn whole(response: Response<Body>) -> Response<Bytes> {
    let (mut head, mut body) = response.into_parts();
    // Every handler's body is one piece in memory.
    let piece = body.frame().await.and_then(|frame| frame.ok()?.into_data().ok());
    debug_assert!(body.is_end_stream());
    let headers = &mut head.headers;
    headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, const { HeaderValue::from_static("*") });
    let exposed = const { HeaderValue::from_static("etag,retry-after,x-request-id") };
    headers.insert(ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
    Response::from_parts(head, piece.unwrap_or_default())
}

fn preflight() -> impl IntoResponse {
    [
        (ACCESS_CONTROL_ALLOW_METHODS, "GET,POST"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "*"),
        (ACCESS_CONTROL_MAX_AGE, "86400"),
    ]
}

/// The router's 405 tells the path's methods in `Allow`.
fn wrong_method(method: &Method, refusal: &Response<Body>) -> Response<Body> {
    let allow = refusal.headers().get(ALLOW).and_then(|it| it.to_str().ok()).unwrap_or("GET");
    let methods: Vec<_> = allow.split(',').filter(|it| *it != "HEAD").collect();
    let (method, methods) = (excerpt(method.as_str()), methods.join(" or "));
    let detail = format!("this path does not take {method}; use {methods}");
    ([(ALLOW, allow)], Problem::new(Code::MethodNotAllowed, detail)).into_response()
}

fn encode(response: &mut Response<Bytes>, gzip: Gzip) {
    response.headers_mut().insert(VARY, HeaderValue::from_static("accept-encoding"));
    let plain = std::mem::take(response.body_mut());
    let packed = (gzip != Gzip::Unwanted).then(|| gzip::compress(&plain)).flatten();
    let packed = packed.filter(|it| gzip == Gzip::Required || it.len() < plain.len() / 10 * 9);
    if packed.is_some() {
        response.headers_mut().insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    let body = packed.map_or(plain, Bytes::from);
    response.headers_mut().insert(CONTENT_LENGTH, body.len().into());
    *response.body_mut() = if body.len() > SMALL_BYTES { trimmed(body) } else { body };
}

/// Drops the spare room of the buffer that a body was written in, which no budget counts.
fn trimmed(body: Bytes) -> Bytes {
    if body.is_unique() { Vec::from(body).into_boxed_slice().into() } else { body }
}

fn etag_of(body: &[u8]) -> HeaderValue {
    let (hash, mut etag) = (xxh3_64(body), [b'"'; 18]);
    for (place, digit) in etag[1..17].iter_mut().rev().enumerate() {
        *digit = b"0123456789abcdef"[(hash >> (4 * place)) as usize & 15];
    }
    HeaderValue::from_bytes(&etag).expect("hex digits fit a header")
}
