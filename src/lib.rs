//! Deals, simulates and solves the boards of the NES puzzle game Yoshi's Cookie.
//!
//! [`game`] holds the rules, and is the judge of every plan. [`solver`] finds and proves plans,
//! and [`book`] holds its results for every board that the game can deal. [`incoming`] finds plans
//! that let new cookies land, and [`hint`] advises a player who sees only the screen. [`movie`]
//! reads emulators' movies, and [`trail`] holds a run that is being followed.

// Many private items serve only the program. The default build still finds any that are unused.
#![cfg_attr(not(feature = "program"), allow(dead_code, unused_imports))]

#[cfg(feature = "program")]
mod api;
pub mod book;
#[cfg(feature = "program")]
pub mod cli;
#[cfg(feature = "program")]
mod engine;
pub mod game;
pub mod hint;
pub mod incoming;
pub mod movie;
mod people;
#[cfg(feature = "program")]
mod pictures;
#[cfg(feature = "program")]
mod replies;
#[cfg(feature = "program")]
pub mod screen;
pub mod solver;
#[cfg(feature = "program")]
mod steer;
pub mod trail;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
