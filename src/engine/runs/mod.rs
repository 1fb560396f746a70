//! Questions about several stages.

pub mod chances;
pub mod follow;
mod hypotheses;
pub mod identify;
pub mod ranking;
pub mod route;
mod router;
pub mod stage;
mod style;
pub mod survey;
pub mod windows;

pub use style::{Steer, Style};
