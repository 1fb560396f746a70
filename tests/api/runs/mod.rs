//! Routes, rankings and identifications.

mod checks;
mod cues;
mod hurry;
mod identify;
mod incoming;
mod player;
mod routes;
mod windows;
