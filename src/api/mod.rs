//! The HTTP service.
//!
//! A request comes in through `transport`, which knows nothing of the game, is read by `input`,
//! and is answered by a handler in `resources`. `work` says on which thread, and slow questions
//! wait their turn in `searches`.

mod app;
mod examples;
mod formats;
mod input;
mod json;
mod metrics;
mod openapi;
mod problem;
mod resources;
mod searches;
mod settings;
mod store;
mod transport;
mod work;

use std::error::Error;
use std::sync::{Arc, LazyLock};

use prometheus_client::metrics::counter::Counter;
use tokio::net::TcpListener;

use crate::book::Book;
use crate::engine::cartridge;
use app::App;
pub use input::values::read_cell;
use metrics::Metrics;
pub use openapi::document;
use searches::Searches;
pub use settings::{Settings, cores};

/// Loads the book, so that no request waits for it.
pub fn warm_up() {
    Book::shipped().digest();
}

/// Serves until `stop` resolves, then finishes the requests in flight.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    dropped_log_lines: Counter,
    stop: impl Future<Output = ()>,
) -> Result<(), Box<dyn Error>> {
    let (router, description) = resources::router().split_for_parts();
    let metrics = Metrics::new(description.paths.paths.into_keys(), dropped_log_lines);
    let searches = Searches::new(&settings, metrics.searches.clone());
    let odds_digest = cartridge::digest(&settings.odds());
    let document = LazyLock::new(document as fn() -> String);
    let app = Arc::new(App { settings, searches, metrics, odds_digest, document });
    let router = resources::with_pages(router, &app.settings).with_state(app.clone());
    transport::serve(listener, app, router, stop).await
}
