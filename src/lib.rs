//! Deals, simulates and solves the boards of the NES puzzle game Yoshi's Cookie.
//!
//! [`game`] holds the rules, and is the judge of every plan.

pub mod game;
