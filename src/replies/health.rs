//! The reply of `/healthz`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::book::Book;
use crate::game::Odds;

/// The service is up.
#[derive(Serialize, ToSchema)]
pub struct Health<'a> {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
    /// The digest of the book of solved boards. Replicas agree when this, `version` and `odds` do.
    book: &'static str,
    /// The digest of the odds that the service deals with.
    odds: &'a str,
    /// Whether the odds were read from the operator's own cartridge.
    cartridge: bool,
}

impl<'a> Health<'a> {
    pub fn new(odds: &Odds, digest: &'a str) -> Self {
        let (version, book) = (env!("CARGO_PKG_VERSION"), Book::shipped().digest());
        Self { status: "ok", version, book, odds: digest, cartridge: odds.is_from_cartridge() }
    }
}
