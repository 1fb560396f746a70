//! Carries requests to the router and replies back, knowing nothing of the game.
//!
//! From the outside in:
//!
//! | file | job |
//! |---|---|
//! | `server` | Accepts, serves and drains connections |
//! | `wire` | Shares the connections' threads fairly among large transfers |
//! | `front` | Request ids, the log and the metrics |
//! | `cache` | The reply cache and `If-None-Match` |
//! | `layers` | The middleware round the router: CORS, headers, compression and panics |
//! | `intake` | Reads a whole request, within its limits |

mod cache;
mod front;
mod intake;
mod layers;
mod server;
mod wire;

pub(super) use server::serve;
