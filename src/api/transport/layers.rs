//! The middleware round the router. What it makes is what the reply cache keeps.

use std::any::Any;
use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::header::{ETAG, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Method, Request};
use axum::response::{IntoResponse, Response};
use hyper::body::Incoming;
use tower::ServiceBuilder;
use tower::util::BoxCloneSyncService;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, Predicate, SizeAbove};
use tower_http::cors::{self, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::validate_request::ValidateRequestHeaderLayer;

use super::front::REQUEST_ID;
use crate::api::Settings;
use crate::api::problem::{Code, Problem};

/// Smaller replies fit in a packet or two as they are.
const COMPRESS_ABOVE: u64 = 2048;

pub type Layered = BoxCloneSyncService<Request<Incoming>, Response, Infallible>;

pub fn wrap(router: Router, settings: &Settings) -> Layered {
    let cors = CorsLayer::new()
        .allow_origin(cors::Any)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(cors::Any)
        .expose_headers([ETAG, RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_secs(86_400));
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Precise(3))
        .compress_when(DefaultPredicate::new().and(SizeAbove::new(COMPRESS_ABOVE)));
    let limit = settings.max_url_bytes;
    #[allow(clippy::result_large_err, reason = "the layer asks for this signature")]
    let check_url = move |request: &mut Request<Incoming>| {
        if request.uri().path_and_query().is_none_or(|url| url.as_str().len() <= limit) {
            return Ok(());
        }
        let detail = format!("the URL is over {limit} bytes; shorten it");
        Err(Problem::new(Code::UrlTooLong, detail).into_response())
    };
    let nosniff = HeaderValue::from_static("nosniff");
    let service = ServiceBuilder::new()
        .map_response(|response: Response<_>| response.map(Body::new))
        .layer(cors)
        .layer(SetResponseHeaderLayer::overriding(X_CONTENT_TYPE_OPTIONS, nosniff))
        .layer(compression)
        .layer(CatchPanicLayer::custom(|_: Box<dyn Any + Send>| {
            Problem::internal().into_response()
        }))
        .layer(ValidateRequestHeaderLayer::custom(check_url))
        .service(router);
    BoxCloneSyncService::new(service)
}
