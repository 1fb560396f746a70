//! The best plan for a start: from the book or a search, then replayed on the real stage.

mod alternatives;
mod answer;
pub mod bare;
mod by_hand;
mod last_press;
mod obstacle;
mod question;
mod until;
mod verified;

pub use answer::Answer;
pub use by_hand::ByHand;
pub use last_press::LastPressCache;
pub use obstacle::{Cause, Obstacle};
pub use question::{IncomingPolicy, Question};
pub use until::Until;
pub use verified::Verified;
