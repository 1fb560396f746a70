//! Deals, simulates and solves the boards of the NES puzzle game Yoshi's Cookie.
//!
//! [`game`] holds the rules, and is the judge of every plan. [`solver`] finds and proves plans,
//! and [`book`] holds its results for every board that the game can deal. [`incoming`] finds plans
//! that let new cookies land, and [`hint`] advises a player who sees only the screen. [`movie`]
//! reads emulators' movies, and [`trail`] holds a run that is being followed.

// Many private items serve only the program. The default build still finds any that are unused.
#![cfg_attr(any(test, not(feature = "program")), allow(dead_code, unused_imports))]

// The modules marked `not(test)` are tested from `tests/`. Leaving them out of the unit tests saves
// over half of that build.
#[cfg(all(feature = "program", not(test)))]
mod api;
pub mod book;
#[cfg(all(feature = "program", not(test)))]
pub mod cli;
#[cfg(feature = "program")]
mod engine;
pub mod game;
pub mod hint;
pub mod incoming;
pub mod movie;
mod people;
#[cfg(all(feature = "program", not(test)))]
mod pictures;
#[cfg(all(feature = "program", not(test)))]
mod replies;
#[cfg(all(feature = "program", not(test)))]
pub mod screen;
pub mod solver;
#[cfg(feature = "program")]
mod steer;
pub mod trail;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
