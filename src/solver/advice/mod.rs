//! More than one best plan: the worth of every move, and other ways to clear a board.
//! `docs/advice.md` explains the methods.

mod alternatives;
mod graph;
mod moves;
mod nearby;

pub use alternatives::{Alternatives, MAX_ALTERNATIVES, alternatives, variants};
pub use moves::{Move, moves};
