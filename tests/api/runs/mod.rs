//! Routes, rankings and identifications.

mod by_hand;
mod checks;
mod command;
mod cues;
mod departure;
mod effort;
mod follow;
mod hurry;
mod identify;
mod incoming;
mod last_press;
mod margin;
mod player;
mod routes;
mod runner;
mod safe;
mod sheet;
mod sitting;
mod slow_players;
mod splits;
mod starts;
mod windows;
