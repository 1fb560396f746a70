//! Deals, simulates and solves the boards of the NES puzzle game Yoshi's Cookie.
//!
//! [`game`] holds the rules, and is the judge of every plan. [`solver`] finds and proves plans,
//! and [`book`] holds its results for every board that the game can deal.

mod api;
pub mod book;
pub mod cli;
mod engine;
pub mod game;
pub mod solver;
mod steer;
