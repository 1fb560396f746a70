//! How the engine's answers are written in JSON, for the service and the commands.
//!
//! Comments on these types become the descriptions in the OpenAPI document.

pub mod boards;
pub mod constants;
pub mod deal;
pub mod moment;
pub mod moves;
pub mod outcome;
pub mod review;
pub mod solution;
pub mod words;
