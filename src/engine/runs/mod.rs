//! Questions about several stages.

mod departure;
mod hypotheses;
pub mod identify;
pub mod ranking;
pub mod route;
mod router;
pub mod stage;
mod style;
pub mod survey;
pub mod windows;

pub use departure::Departure;
pub use style::{Steer, Style};
