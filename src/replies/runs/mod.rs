//! Routes, rankings and identifications.

mod following;
mod identification;
mod ranking;
mod route;
mod totals;

pub use following::FollowingReply;
pub use identification::IdentificationReply;
pub use ranking::RankingReply;
pub use route::RouteReply;
