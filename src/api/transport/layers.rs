//! The middleware round the router. What it makes is what the reply cache keeps.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::{Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::{
    ACCEPT_ENCODING, ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, ALLOW,
    CACHE_CONTROL, CONTENT_LENGTH, ETAG, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{self, HeaderName, HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http_body_util::BodyExt;
use tower::{ServiceBuilder, ServiceExt};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, Predicate};
use tower_http::cors::{Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use xxhash_rust::xxh3::xxh3_64;

use super::intake;
use crate::api::formats::{NO_STORE, is_never_kept};
use crate::api::problem::{Code, Problem, excerpt};
use crate::api::settings::Settings;
use crate::api::work::Work;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// TCP sends ten packets before it waits for an answer. A reply that fits in them arrives hardly
/// sooner compressed, and compressing it would cost several times as much as making it.
const COMPRESS_ABOVE: u64 = 13 << 10;

pub struct Layers {
    router: Router,
    preflight: CorsLayer,
    /// The `Cache-Control` of a reply that may be kept.
    public: HeaderValue,
}

impl Layers {
    pub fn new(router: Router, settings: &Settings) -> Self {
        let preflight = CorsLayer::new()
            .allow_origin(Any)
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(Any)
            .max_age(Duration::from_secs(86_400))
            .vary([]);
        let public = format!("public, max-age={}", settings.max_age);
        Self { router, preflight, public: HeaderValue::from_static(public.leak()) }
    }

    /// From the outside in. Stacking them for each request costs less than boxing and cloning them.
    pub fn answer<'a>(
        &'a self,
        request: Request,
        work: &'a Work,
    ) -> BoxFuture<'a, http::Response<Bytes>> {
        let caching = |it: &http::Response<Bytes>| {
            Some(if it.headers().contains_key(ETAG) { self.public.clone() } else { NO_STORE })
        };
        let fixed =
            |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
        let service = ServiceBuilder::new()
            .layer(fixed(X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .layer(SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, caching))
            .layer(fixed(ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
            .layer(fixed(ACCESS_CONTROL_EXPOSE_HEADERS, "etag,retry-after,x-request-id"))
            .option_layer((request.method() == Method::OPTIONS).then_some(&self.preflight))
            .and_then(|response| finish(response, work).map(Ok::<_, Infallible>))
            .layer(
                CompressionLayer::new().quality(CompressionLevel::Precise(3)).compress_when(Gains),
            )
            .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
            .service_fn(|request| route(request, &self.router, work).map(Ok::<_, Infallible>));
        service.oneshot(request).map(|Ok(response)| response).boxed()
    }
}

/// Every body is made from memory, so it never has to be waited for.
fn whole(body: impl HttpBody) -> Option<Bytes> {
    Some(body.collect().now_or_never()?.ok()?.to_bytes())
}

/// Marks the reply to a client that refuses some coding, perhaps plain bytes, and keeps its status.
#[derive(Clone)]
struct Choosy(StatusCode);

#[derive(Clone)]
struct Gains;

impl Predicate for Gains {
    fn should_compress<B: HttpBody>(&self, response: &http::Response<B>) -> bool {
        SizeAbove::new(COMPRESS_ABOVE).and(NotForContentType::IMAGES).should_compress(response)
            || response.extensions().get::<Choosy>().is_some()
    }
}

/// Reads the request whole, and has the router answer it.
async fn route(mut request: Request, router: &Router, work: &Work) -> Response {
    let lists = request.headers().get_all(ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    let is_refused = |coding: &str| coding.trim_end_matches([' ', '0', '.']).ends_with('=');
    let is_choosy = lists.flat_map(|list| list.split(',')).any(is_refused);
    let method = request.method().clone();
    request.extensions_mut().insert(work.clone());
    let mut response = match intake::read(request, work).await {
        Ok(request) => router.clone().oneshot(request).await.into_response(),
        // The rest of its body would be taken for the next request.
        Err(problem) => ([(http::header::CONNECTION, intake::CLOSE)], problem).into_response(),
    };
    if response.status() == StatusCode::METHOD_NOT_ALLOWED {
        response = wrong_method(&method, &response);
    }
    if is_choosy {
        let status = response.status();
        response.extensions_mut().insert(Choosy(status));
    }
    response
}

/// The router's 405 tells the path's methods in `Allow`.
fn wrong_method(method: &Method, refusal: &Response) -> Response {
    let allow = refusal.headers().get(ALLOW).and_then(|it| it.to_str().ok()).unwrap_or("GET");
    let methods: Vec<_> = allow.split(',').filter(|it| *it != "HEAD").collect();
    let (method, methods) = (excerpt(method.as_str()), methods.join(" or "));
    let detail = format!("this path does not take {method}; use {methods}");
    ([(ALLOW, allow)], Problem::new(Code::MethodNotAllowed, detail)).into_response()
}

/// Runs the compression, which happens as the body is read, and names the bytes by an `ETag`.
async fn finish(
    response: http::Response<impl HttpBody + Send + 'static>,
    work: &Work,
) -> http::Response<Bytes> {
    let (mut head, body) = response.into_parts();
    // A client that accepts no coding gets plain bytes after all, as RFC 9110 allows, not a 406.
    head.status = head.extensions.get().map_or(head.status, |&Choosy(status)| status);
    let is_large = body.size_hint().upper().is_none_or(|bytes| bytes > COMPRESS_ABOVE);
    let is_success = head.status == StatusCode::OK;
    // The metrics are wanted most when the reply threads are swamped.
    let is_costly = is_large && is_success && !is_never_kept(&head.headers);
    let finish = move || {
        let mut body = whole(body).ok_or_else(Problem::internal)?;
        if is_large && body.is_unique() {
            // Drops the spare room of the buffer that it was written in, which no budget counts.
            body = Vec::from(body).into_boxed_slice().into();
        }
        if is_success {
            let etag = format!("\"{:016x}\"", xxh3_64(&body)).try_into();
            head.headers.insert(ETAG, etag.map_err(|_| Problem::internal())?);
        }
        head.headers.entry(CONTENT_LENGTH).or_insert_with(|| body.len().into());
        Ok(http::Response::from_parts(head, body))
    };
    let refuse = |problem: Problem| problem.into_response().map(|it| whole(it).unwrap_or_default());
    work.costly_if(is_costly, finish).await.unwrap_or_else(refuse)
}
