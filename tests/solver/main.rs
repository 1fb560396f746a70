//! The solver, against brute force on the plain rules and against the vectors.

mod brute_force;
mod cases;
mod exactness;
mod reproducible;
mod support;
