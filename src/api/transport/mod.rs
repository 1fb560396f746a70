//! Carries requests to the router and replies back. It knows nothing of the game.
//!
//! | file | job |
//! |---|---|
//! | `server` | Accepts, serves and drains connections |
//! | `socket` | Meters a connection's reads and writes |
//! | `layers` | The middleware around the router, from the outside in |
//! | `request_log` | Request ids, and each request's line in the log and place in the metrics |
//! | `cache` | The reply cache and `If-None-Match` |
//! | `encoding` | Which replies are compressed, and their `ETag` |
//! | `error_page` | An error as a page, for a browser |
//! | `intake` | Reads a whole request, within its limits |
//! | `extension` | Reads a picture's `format` from the end of its path |

mod cache;
mod encoding;
mod error_page;
mod extension;
mod intake;
mod layers;
mod request_log;
mod server;
mod socket;

pub(super) use server::serve;
