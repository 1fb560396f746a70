//! Routes, rankings and identifications.

mod identify;
mod routes;
mod steering;
