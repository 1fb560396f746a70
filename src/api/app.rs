//! The state of a running service.

use std::sync::{Arc, LazyLock};

use super::connections::Connections;
use super::metrics::Metrics;
use super::searches::Searches;
use super::settings::Settings;
use super::threads::ReplyThreads;

/// What the handlers share.
pub struct App {
    pub settings: Settings,
    pub connections: Arc<Connections>,
    pub reply_threads: ReplyThreads,
    pub searches: Searches,
    pub metrics: Metrics,
    /// The digest of the odds that the service deals with.
    pub odds_digest: String,
    /// The OpenAPI document.
    pub document: LazyLock<String, Box<dyn FnOnce() -> String + Send>>,
}
