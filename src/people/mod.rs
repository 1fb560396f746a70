//! Two models of a person at the pad, and the plans that they can play.

#[cfg(feature = "program")]
mod cued;
#[cfg(feature = "program")]
pub mod erring;
#[cfg(feature = "program")]
mod performance;
#[cfg(feature = "program")]
mod person;
mod runner;
pub mod slips;

pub use runner::Runner;
#[cfg(feature = "program")]
pub use {
    cued::{Cue, CuedPlan, Sight},
    performance::Performance,
    person::{Person, Timing},
};
