//! Human players, and the plans that they can play: a `Person` keeps within limits and never errs,
//! and a `Runner` is simulated with random delays and mistakes.

mod cued;
mod human_play;
mod person;
mod runner;
pub mod simulation;
pub mod slips;

pub use cued::{Cue, CueEvent, CuedPlan};
pub use human_play::HumanPlay;
pub use person::{Person, Timing};
pub use runner::Runner;
