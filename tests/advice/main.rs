//! Move costs, alternatives, known plans, and advice that holds from shift to shift.

mod alternatives;
mod brute_force;
mod following;
mod moves;
mod reuse;
#[allow(dead_code, reason = "the solver's own tests use the rest")]
#[path = "../solver/support.rs"]
mod support;
