//! The middleware around the router. It is built once, and all requests share it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{
    ALLOW, CACHE_CONTROL, CONNECTION, ETAG, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{self, HeaderValue, Method, StatusCode};

use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use tower::util::BoxCloneSyncService;
use tower::{ServiceBuilder, ServiceExt};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{Any, CorsLayer};

use tower_http::request_id::{PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::trace::TraceLayer;

use super::cache::{self, ReplyCache};
use super::request_log::{self, REQUEST_ID, RandomIds};
use super::{encoding, error_page, extension, intake};
use crate::api::app::App;
use crate::api::formats::NO_STORE;
use crate::api::problem::{Code, Problem, excerpt};

/// The router inside its layers. Each request must have a `Work` among its extensions.
pub type Layered = BoxCloneSyncService<Request, Response, Infallible>;

pub fn around(router: Router, app: &Arc<App>) -> Layered {
    let public =
        HeaderValue::from_static(format!("public, max-age={}", app.settings.max_age).leak());
    let cache_control = move |response: &http::Response<_>| {
        Some(if response.headers().contains_key(ETAG) { public.clone() } else { NO_STORE })
    };
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(Any)
        .expose_headers([ETAG, RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_secs(86_400))
        .vary([]);
    let trace = TraceLayer::new_for_http().make_span_with(request_log::span);
    let trace = trace.on_request(()).on_response(()).on_eos(()).on_failure(());
    let uncached = ServiceBuilder::new()
        .layer(encoding::compression())
        .layer_fn(error_page::for_browsers)
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .service_fn(move |request| route(request, router.clone()));
    let cache = Arc::new(ReplyCache::new(app));
    let service = ServiceBuilder::new()
        .map_response(|response: http::Response<_>| response.map(Body::new))
        .map_request(request_log::remove_unsafe_id)
        .layer(SetRequestIdLayer::new(REQUEST_ID, RandomIds))
        .layer(PropagateRequestIdLayer::new(REQUEST_ID))
        .layer(trace)
        .layer_fn(|inner| request_log::logged(app.clone(), inner))
        .layer(SetResponseHeaderLayer::overriding(
            X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        .layer(SetResponseHeaderLayer::if_not_present(CACHE_CONTROL, cache_control))
        .layer(cors)
        // Boxed, or each layer above would copy this large future.
        .service_fn(move |request| cache::answer(cache.clone(), request, uncached.clone()).boxed());
    BoxCloneSyncService::new(service)
}

/// Reads the whole request, and has the router answer it.
async fn route(request: Request, router: Router) -> Result<Response, Infallible> {
    let (method, refuses_a_coding) =
        (request.method().clone(), encoding::refuses_a_coding(&request));
    let mut response = match intake::read(request).await.map(extension::as_format) {
        Ok(Ok(request)) => router.oneshot(request).await?,
        Ok(Err(problem)) => problem.into_response(),
        // The connection is closed, or the rest of the body would be read as the next request.
        Err(problem) => ([(CONNECTION, intake::CLOSE)], problem).into_response(),
    };
    if response.status() == StatusCode::METHOD_NOT_ALLOWED {
        response = wrong_method(&method, &response);
    }
    Ok(if refuses_a_coding { encoding::compress_at_any_size(response) } else { response })
}

/// Turns the router's bare 405, which lists the path's methods in `Allow`, into a problem.
fn wrong_method(method: &Method, refusal: &Response) -> Response {
    let allow = refusal.headers().get(ALLOW).and_then(|it| it.to_str().ok()).unwrap_or("GET");
    let methods: Vec<_> = allow.split(',').filter(|it| *it != "HEAD").collect();
    let (method, methods) = (excerpt(method.as_str()), methods.join(" or "));
    let detail = format!("this path does not take {method}; use {methods}");
    ([(ALLOW, allow)], Problem::new(Code::MethodNotAllowed, detail)).into_response()
}
