//! The best plan for a start: from the book or a search, then replayed on the real stage.

mod alternatives;
mod answer;
pub mod bare;
mod question;
mod verified;

pub use answer::Answer;
pub use question::{IncomingPolicy, Question};
pub use verified::{Clearing, Obstacle, Verified};
