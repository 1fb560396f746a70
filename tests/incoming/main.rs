//! Plans through incoming cookies, replayed by the plain rules.

mod cases;
mod progress;
mod requests;
mod stages;
