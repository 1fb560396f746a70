//! Routes, rankings and identifications.

mod following;
mod identification;
mod listing;
mod ranking;
mod route;
mod splits;
mod totals;

pub use following::FollowingReply;
pub use identification::IdentificationReply;
pub use listing::Listing;
pub use ranking::RankingReply;
pub use route::RouteReply;
pub use splits::splits;
pub use totals::StageNumbers;
