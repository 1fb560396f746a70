//! Advice beyond the best plan: the cost of every move, and other plans for a board.
//! `docs/methods/advice.md` explains the methods.

mod alternatives;
mod graph;
mod moves;
mod nearby;

pub use alternatives::{Alternatives, MAX_ALTERNATIVES, alternatives, variants};
pub use moves::{Move, moves};
