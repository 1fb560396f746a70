//! `/healthz`, `/metrics` and the panic drill.

use axum::http::header::CACHE_CONTROL;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::State;
use crate::api::formats::{Reply, json, typed};
use crate::api::problem::Problem;
use crate::api::transport::NO_STORE;
use crate::book::Book;

fn never_kept(mut response: Response) -> Response {
    response.headers_mut().insert(CACHE_CONTROL, NO_STORE);
    response
}

/// The service is up.
#[derive(Serialize, ToSchema)]
struct Health<'a> {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
    /// The digest of the book of solved boards. Replicas agree when this, `version` and `odds` do.
    book: &'static str,
    /// The digest of the odds that the service deals with.
    odds: &'a str,
    /// Whether those odds were read from its owner's cartridge.
    cartridge: bool,
}

/// Is the service up?
///
/// It needs no search, so it answers under overload too.
#[utoipa::path(
    get, path = "/healthz", tag = "operations", operation_id = "get_health",
    responses((status = 200, description = "It is.", body = Health)),
)]
pub async fn health(app: State) -> Reply {
    let (version, book) = (env!("CARGO_PKG_VERSION"), Book::shipped().digest());
    let (odds, cartridge) = (&app.odds_digest, app.settings.odds().is_from_cartridge());
    json(&Health { status: "ok", version, book, odds, cartridge }).map(never_kept)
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
    Ok(never_kept(typed("text/plain; version=0.0.4; charset=utf-8", page)))
}

pub async fn panic_drill() -> Reply {
    panic!("this panic is a drill")
}

pub async fn search_panic_drill(app: State) -> Result<(), Problem> {
    app.searches.drill().await
}
