//! Questions about several stages.

pub mod identify;
pub mod ranking;
pub mod route;
pub mod searches;
pub mod survey;
