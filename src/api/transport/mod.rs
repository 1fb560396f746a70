//! Carries requests to the router and replies back, knowing nothing of the game.
//!
//! From the outside in: `connections`, `front` (request ids, logs and metrics), `replies` (ETags
//! and the reply cache), then `layers` (CORS, compression, the URL limit and panics).

mod connections;
mod front;
mod layers;
mod replies;

pub(super) use connections::serve;
pub(super) use replies::NO_STORE;
