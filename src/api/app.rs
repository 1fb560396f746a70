//! The state of a running service.

use std::sync::LazyLock;

use super::metrics::Metrics;
use super::searches::Searches;
use super::settings::Settings;

/// What the handlers share.
pub struct App {
    pub settings: Settings,
    pub searches: Searches,
    pub metrics: Metrics,
    /// Of the settings' odds.
    pub odds_digest: String,
    /// The OpenAPI document.
    pub document: LazyLock<String>,
}
