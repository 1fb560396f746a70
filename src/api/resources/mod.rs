//! The paths and their handlers. A handler's comment is its description in the OpenAPI document.

mod chat;
mod deals;
mod follow;
mod hint;
mod memory;
mod moves;
mod pad_input;
mod pages;
mod patterns;
mod plans;
mod practice;
mod previews;
mod reading;
mod review;
pub mod route;
mod run_review;
mod runs;
mod screen;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;
use super::settings::Settings;

type State = axum::extract::State<Arc<App>>;

/// The paths that the OpenAPI document describes.
pub fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(deals::board))
        .routes(routes!(deals::boards))
        .routes(routes!(deals::deal))
        .routes(routes!(patterns::patterns))
        .routes(routes!(patterns::pattern))
        .routes(routes!(memory::memory, memory::memory_body))
        .routes(routes!(screen::screen))
        .routes(routes!(deals::game))
        .routes(routes!(plans::simulate, plans::simulate_body))
        .routes(routes!(plans::solve, plans::solve_body))
        .routes(routes!(moves::moves, moves::moves_body))
        .routes(routes!(hint::hint))
        .routes(routes!(review::review))
        .routes(routes!(run_review::review_run))
        .routes(routes!(practice::practice))
        .routes(routes!(reading::read))
        .routes(routes!(route::route, route::route_body))
        .routes(routes!(runs::routes))
        .routes(routes!(follow::follow))
        .routes(routes!(runs::identify))
        .routes(routes!(status::health))
        .routes(routes!(status::metrics))
}

/// Adds the document itself, its viewer and the site.
pub fn with_pages(mut router: Router<Arc<App>>, settings: &Settings) -> Router<Arc<App>> {
    if settings.panic_drill {
        router = router
            .route("/drill/panic", get(status::panic_drill))
            .route("/drill/search-panic", get(status::search_panic_drill));
    }
    router
        .route("/openapi.json", get(pages::openapi))
        .route("/docs", get(pages::docs))
        .route("/docs/", get(pages::docs))
        .route("/docs/{file}", get(pages::docs))
        .fallback(pages::site)
}
