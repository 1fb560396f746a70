//! The HTTP service.
//!
//! A request comes in through `transport`, which knows nothing of the game, is read by `input`,
//! and is answered by a handler in `resources`. A handler gives its slow parts to `work`, which runs
//! them on the reply `threads` or as `searches`. `connections` limits what clients can hold.

mod app;
mod byte_cache;
mod connections;
mod examples;
mod formats;
mod html;
mod input;
mod lane;
mod metrics;
mod openapi;
mod problem;
mod resources;
mod searches;
mod settings;
mod threads;
mod transport;
mod work;

use std::error::Error;
use std::sync::{Arc, LazyLock};

use tokio::net::TcpListener;

use crate::book::Book;
use crate::engine::cartridge;
use crate::steer::safe::CostTableKey;
use app::App;
use connections::Connections;
pub use input::values::{read_board, read_cell, read_menu_count};
pub use input::{FromFields, read_body};
use metrics::{CountReader, Metrics};
pub use openapi::document;
pub use problem::Problem;
pub use resources::route::RouteRequest;
use searches::Searches;
pub use settings::{Settings, cores};
use threads::ReplyThreads;

/// Loads the book, so that no request waits for it.
pub fn warm_up() {
    Book::shipped().digest();
}

/// Serves until `stop` resolves, then finishes the requests in flight.
pub async fn serve(
    listener: TcpListener,
    settings: Settings,
    dropped_log_lines: CountReader,
    stop: impl Future<Output = ()>,
) -> Result<(), Box<dyn Error>> {
    let (router, description) = resources::router().split_for_parts();
    let metrics = Metrics::new(description.paths.paths.into_keys(), dropped_log_lines);
    let public_url = settings.public_url.clone();
    let app = Arc::new(App {
        connections: Arc::new(Connections::new(&settings, metrics.connections.clone())),
        reply_threads: ReplyThreads::new(settings.reply_threads)?,
        searches: Searches::new(&settings, metrics.searches.clone())?,
        odds_digest: cartridge::digest(&settings.odds()),
        document: LazyLock::new(Box::new(move || document(public_url.as_deref()))),
        settings,
        metrics,
    });
    if !app.settings.no_warm_up && app.settings.table_cache_bytes > 0 {
        app.searches.prepare(CostTableKey::of_default_runner(app.settings.odds()));
    }
    let router = resources::with_pages(router, &app.settings).with_state(app.clone());
    transport::serve(listener, app, router, stop).await;
    Ok(())
}
