//! Plans through incoming cookies, replayed with the rules.

mod cases;
mod progress;
mod requests;
mod stages;
