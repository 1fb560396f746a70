//! `/healthz`, `/metrics` and the panic drill.

use axum::http::header::CACHE_CONTROL;
use axum::response::Response;

use super::State;
use crate::api::formats::{NO_STORE, Reply, json, typed};
use crate::api::problem::Problem;
use crate::replies::health::Health;

fn no_store(mut response: Response) -> Response {
    response.headers_mut().insert(CACHE_CONTROL, NO_STORE);
    response
}

/// Is the service up?
///
/// It needs no search, so it answers under overload too.
#[utoipa::path(
    get, path = "/healthz", tag = "operations", operation_id = "get_health",
    responses((status = 200, description = "It is.", body = Health)),
)]
pub async fn health(app: State) -> Reply {
    json(&Health::new(&app.settings.odds(), &app.odds_digest)).map(no_store)
}

/// Metrics for Prometheus
///
/// Requests, searches, caches and connections of this instance.
#[utoipa::path(
    get, path = "/metrics", tag = "operations", operation_id = "get_metrics",
    responses((status = 200, description = "The metrics.", body = String, content_type = "text/plain")),
)]
pub async fn metrics(app: State) -> Reply {
    let page = app.metrics.encode().map_err(|_| Problem::internal())?;
    Ok(no_store(typed("text/plain; version=0.0.4; charset=utf-8", page)))
}

pub async fn panic_drill() -> Reply {
    panic!("this panic is a drill")
}

pub async fn search_panic_drill(app: State) -> Result<(), Problem> {
    app.searches.drill().await
}
