//! Carries requests to the router and replies back, knowing nothing of the game.
//!
//! From the outside in:
//!
//! | file | job |
//! |---|---|
//! | `connections` | Accepts, serves and drains connections |
//! | `room` | Bounds their number and their memory, by closing those that stall |
//! | `wire` | Shares the connections' threads fairly among large transfers |
//! | `front` | Request ids, the log and the metrics |
//! | `replies` | The reply cache and `If-None-Match` |
//! | `intake` | Reads a whole request, within its limits |
//! | `workshop` | The threads that make costly replies |
//! | `finish` | Calls the router, and adds the `ETag` and the other headers |
//! | `gzip` | Compression |

mod connections;
mod finish;
mod front;
mod gzip;
mod intake;
mod replies;
mod room;
mod wire;
mod workshop;

pub(super) use connections::serve;
pub(super) use finish::NO_STORE;
