//! How the engine's answers are written in JSON, for the service and the commands.
//!
//! Comments on these types become the descriptions in the OpenAPI document.

pub mod boards;
pub mod constants;
pub mod cues;
pub mod deal;
pub mod health;
pub mod hint;
pub mod moment;
pub mod moves;
pub mod outcome;
pub mod patterns;
pub mod practice;
pub mod review;
pub mod run_review;
pub mod runs;
pub mod screen;
pub mod solution;
pub mod words;
