//! The questions that the service answers, on plain types: no HTTP, and no replies.

pub mod cartridge;
pub mod catalogue;
mod hint;
pub mod moves;
pub mod practice;
mod refusal;
pub mod remedy;
pub mod review;
pub mod runs;
pub mod search;
pub mod solve;
pub mod start;

pub use refusal::Refusal;
