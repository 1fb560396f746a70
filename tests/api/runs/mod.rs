//! Routes, rankings and identifications.

mod by_hand;
mod checks;
mod cues;
mod follow;
mod hurry;
mod identify;
mod incoming;
mod last_press;
mod player;
mod routes;
mod runner;
mod safe;
mod sitting;
mod starts;
mod windows;
